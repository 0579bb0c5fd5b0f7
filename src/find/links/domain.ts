import { isTopLevelDomain } from "../../meaning/sites/top-level-domain.js";
import { isAscii, matchEnd, trimEnd } from "../../syntax/core/text.js";
import { UNSPACED } from "./unspaced.js";

// Near enough to what UTS #46 allows; the URL parser has the last word. U+0F0B divides Tibetan syllables.
export const LABEL = "\\p{XID_Continue}\\u0F0B\\-";
const WIDE_DOTS = "。．｡";
// DNS allows 253 characters. The rest is room for the prose that an unspaced script puts in the same run.
const WINDOW = 512;

const NAME = new RegExp(`[${LABEL}.]{0,${WINDOW}}`, "uy");
const WIDE_NAME = new RegExp(`[${LABEL}.${WIDE_DOTS}]{0,${WINDOW}}`, "uy");
const NAME_BEFORE = new RegExp(`(?<=([${LABEL}.]{0,${WINDOW}}))`, "uy");
/** A dash typed as two hyphens, or the scheme of the next link, after a top-level domain. */
const RUN_ON = /\.([a-z]{2,24})--[a-z-]{0,63}$|\.([a-z]{2,24}?)https?:\/\/$/i;
const DOTS = `.${WIDE_DOTS}`;
const UNSOUND_LABEL = new RegExp(`(?:^|[${DOTS}])(?:[${DOTS}-]|$|[^${DOTS}]{64})|-(?:[${DOTS}]|$)`);
const ASCII_THEN_UNSPACED = new RegExp(`(?:^|\\.)([a-z\\d-]+)(?=[${UNSPACED}])`, "giu");

/** Where the run of labels and dots starts that ends at `index`, but not before `floor`. */
export function nameStart(text: string, index: number, floor: number): number {
  const before = text.slice(floor, index);
  NAME_BEFORE.lastIndex = before.length;
  return index - (NAME_BEFORE.exec(before)?.[1]?.length ?? 0);
}

/** Where the run of labels and dots that holds `index` ends, however long it is. */
export function runEnd(text: string, index: number): number {
  let end = index;
  for (let next = matchEnd(NAME, text, end); next > end; next = matchEnd(NAME, text, end)) end = next;
  return end;
}

/** The name that starts at `start`, without the punctuation of the sentence after it. It may not be a valid one. */
export function nameAt(text: string, start: number, isTailored: boolean): string {
  const plain = text.slice(start, matchEnd(NAME, text, start));
  const hasSlashes = text.startsWith("://", start + plain.length);
  const runOn = hasSlashes || plain.includes("--") ? RUN_ON.exec(hasSlashes ? `${plain}://` : plain) : null;
  const last = runOn?.[1] ?? runOn?.[2] ?? "";
  if (runOn && isTopLevelDomain(last.toLowerCase())) return plain.slice(0, runOn.index + 1 + last.length);
  const goesOn = start + plain.length < text.length && WIDE_DOTS.includes(text.charAt(start + plain.length));
  // Under the tailoring a wide dot ends a sentence, unless the name has no other and needs it.
  if (goesOn && !(isTailored && plain.includes("."))) {
    const wide = trimEnd(text.slice(start, matchEnd(WIDE_NAME, text, start)), `.-_${WIDE_DOTS}`);
    if (hasTopLevelDomain(wide)) return wide;
  }
  return trimEnd(isTailored && !isAscii(plain) ? untilProse(plain) : plain, ".-_\u200C\u200D");
}

/** An ASCII top-level domain ends at the first character of an unspaced script. */
function untilProse(name: string): string {
  for (const { 0: match, 1: ascii = "", index } of name.matchAll(ASCII_THEN_UNSPACED)) {
    const end = index + match.length;
    const isLastLabel = !/\.[^.]/.test(name.slice(end));
    const isTopLevel = match !== ascii && !/^www$/i.test(name.slice(0, index)) && isTopLevelDomain(ascii.toLowerCase());
    if (isLastLabel || isTopLevel) return name.slice(0, end);
  }
  return name;
}

export function hasTopLevelDomain(name: string): boolean {
  let dot = name.length - 1;
  while (dot >= 0 && !DOTS.includes(name.charAt(dot))) dot--;
  const last = name.slice(dot + 1);
  return dot >= 0 && isTopLevelDomain((isAscii(last) ? last : last.normalize("NFKC")).toLowerCase());
}

/** No label is empty, too long, or has a hyphen at an end. */
export function hasSoundLabels(name: string): boolean {
  return name.length <= 253 && !UNSOUND_LABEL.test(name);
}
