import type { CharSet } from "../core/char-set.js";
import { errorIn, requireString } from "../core/error.js";
import { matchEnd } from "../core/text.js";
import { regexPerSet, runOf } from "./runs.js";

const HEX = "0123456789ABCDEF";
const dataRunOf = /* @__PURE__ */ regexPerSet((set) => `[${set}]{0,4096}`);
const nonAsciiOutside = /* @__PURE__ */ regexPerSet((set) => `[^${set}\\0-\\x7F]{0,4096}`);

/** RFC 3986 §2.1, with the upper-case digits that it recommends. */
export function escapeByte(byte: number): string {
  return `%${HEX[byte >> 4]}${HEX[byte & 15]}`;
}

/** Escapes one ASCII character, or a run of others as UTF-8. A lone surrogate becomes U+FFFD. */
export function escapeUnit(text: string): string {
  return text < "\x80" ? escapeByte(text.charCodeAt(0)) : encodeURIComponent(text.toWellFormed());
}

function escapeBetween(kept: RegExp, text: string, literals: CharSet): string {
  let escaped = "";
  for (let start = 0; ; ) {
    const stop = matchEnd(kept, text, start);
    if (stop === text.length) return escaped + text.slice(start);
    const isAscii = text.charCodeAt(stop) < 0x80;
    // The run may have stopped at its bound and not at something to escape.
    const end = stop - start >= 1024 ? stop : isAscii ? stop + 1 : matchEnd(nonAsciiOutside(literals), text, stop);
    escaped += text.slice(start, stop) + (end > stop ? escapeUnit(text.slice(stop, end)) : "");
    start = end;
  }
}

/** Escapes what is outside `literals`, taking the text as data: `%41` becomes `%2541`. */
export function escapeData(text: string, literals: CharSet): string {
  requireString(text);
  return escapeBetween(dataRunOf(literals), wellFormed(text), literals);
}

/** Escapes what is outside `literals`, but leaves the escapes that the text already has. */
export function escapeText(text: string, literals: CharSet): string {
  return escapeBetween(runOf(literals), text, literals);
}

/** Refuses text that UTF-8 cannot hold. */
export function wellFormed(text: string): string {
  if (text.isWellFormed()) return text;
  const start = text.search(/\p{Cs}/u);
  throw errorIn(text, "lone-surrogate", "half of a surrogate pair is not a character", start, start + 1);
}
