import type { CharSet } from "../../syntax/core/char-set.js";
import { matchEnd, trimEnd } from "../../syntax/core/text.js";
import { isAt } from "./candidate.js";
import { hasTopLevelDomain, LABEL, nameAt } from "./domain.js";
import { UNSPACED } from "./unspaced.js";

// A host may hold emoji and other symbols, as in "i❤u.example", and prose may put one right beside a link.
// Either half of such a name is someone else's host, so where both readings are possible there is no link.

/** U+20E3 makes a keycap of a digit. */
const SYMBOLS: CharSet = "\\p{S}\\p{No}\\p{Extended_Pictographic}\\u20E3";
/** ASCII, its wide forms, and what stands for an embedded object. */
const NOT_SIGNS = "(?![\\0-\\x7F\\uFF01-\\uFF5E\\uFFFC])";
const SYMBOL = `${NOT_SIGNS}[${SYMBOLS}]`;
/** A symbol, or what changes or joins emoji: a variation selector, a joiner, or a tag of a flag. */
const PIECE = `${NOT_SIGNS}[${SYMBOLS}\\uFE0F\\u200D\\u{E0020}-\\u{E007F}]`;
/** Arrows, pointing hands and the lines of a table stand between words. */
const DIVIDER = /[←-⇿─-▟▶-►☚-☟➔➘-➾⟵-⟿⬅-⬇👆-👉]/u;

const IS_SYMBOL = new RegExp(SYMBOL, "u");
const SYMBOL_RUN = new RegExp(`[._-]{0,2}${SYMBOL}(?:${PIECE}){0,63}`, "uy");
const SYMBOL_NAME = new RegExp(`(?:(?![${UNSPACED}])[${LABEL}.]|${PIECE}){0,253}`, "uy");
/** Within a label, or at its edge, and after more of a name. The digit of a keycap is part of the emoji. */
const NAME_THEN_GAP = new RegExp(
  `(?<=([\\p{L}\\p{Nd}])(?!\\uFE0F?\\u20E3)\\p{M}{0,4}[._-]{0,2}((?:\\d\\uFE0F?\\u20E3|${PIECE}){1,63})[._-]{0,2})`,
  "uy",
);
const SYMBOL_THEN_DOT = new RegExp(`(?<=${SYMBOL}\\uFE0F?\\.)`, "uy");
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const LAST_HOST = /(?:^:\/\/|@)([^/?#@:]+)$/;
const WWW = /www\./iy;

/** Whether the symbols that end at `next` plainly stand between two things. */
function divides(symbols: string, text: string, next: number): boolean {
  return isAt(WWW, text, next) || (DIVIDER.test(symbols) && text[next] !== ".");
}

/** Whether the name at `start` may be the end of one that holds a symbol. */
export function isAfterSymbol(text: string, start: number): boolean {
  if (isAt(SYMBOL_THEN_DOT, text, start)) return true;
  NAME_THEN_GAP.lastIndex = start;
  const [, letter = "", symbols = ""] = NAME_THEN_GAP.exec(text) ?? [];
  // A change of script marks the edge of a link anyway.
  const changesScript = IS_UNSPACED.test(letter) && text.charCodeAt(start) < 0x80;
  return IS_SYMBOL.test(symbols) && !changesScript && !divides(symbols, text, start);
}

/** If the name that ends at `end` goes on in symbols: where those end, and all the rest of the name. */
function restAt(text: string, end: number): { next: number; rest: string; isDivided: boolean } | undefined {
  const next = matchEnd(SYMBOL_RUN, text, end);
  if (next === end) return undefined;
  const rest = trimEnd(text.slice(end, matchEnd(SYMBOL_NAME, text, next)), ".-_");
  return { next, rest, isDivided: divides(text.slice(end, next), text, next) };
}

/** Whether `name`, which ends at `end`, may be the start of one that holds a symbol. */
export function isBeforeSymbol(text: string, name: string, end: number): boolean {
  const found = restAt(text, end);
  if (found === undefined) return false;
  const { next, rest, isDivided } = found;
  // Only a top-level domain or an IP address shows that a host is complete.
  if (!hasTopLevelDomain(name) && !/\.\d+$|\]$/.test(name) && /[\p{L}\d]/u.test(text.charAt(next))) return true;
  return hasTopLevelDomain(rest) && !isDivided;
}

/** Whether a URL, from its scheme's colon to `end`, stops at a symbol in its host or in the domain of an address. */
export function cutsHost(text: string, colon: number, end: number): boolean {
  const host = LAST_HOST.exec(text.slice(colon, end))?.[1];
  return host !== undefined && isBeforeSymbol(text, host, end);
}

/** Where a name ends that goes on in symbols at `end`. */
export function symbolNameEnd(text: string, end: number): number {
  return end + (restAt(text, end)?.rest.length ?? 0);
}

/** The name that starts at `start` after a scheme, where it is taken with its symbols. */
export function hostAt(text: string, start: number, isTailored: boolean): string {
  const name = nameAt(text, start, isTailored);
  const found = restAt(text, start + name.length);
  if (found === undefined) return name;
  const { next, rest, isDivided } = found;
  const isWhole = hasTopLevelDomain(name)
    ? text[next] === "." && hasTopLevelDomain(rest) && !/[A-Z]/.test(rest)
    : /\.\p{L}{2,63}$/u.test(rest) && (name === "" || !isDivided);
  return isWhole ? name + rest : name;
}
