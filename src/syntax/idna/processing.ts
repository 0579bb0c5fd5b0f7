import { isAscii } from "../core/text.js";
import { flagsOf, mappingOf } from "./code-points.js";
import { hasValidJoiners, meetsBidiRule } from "./context.js";
import { AN, COMPOSES, DISALLOWED, MAPPED, MARK, NEUTRAL, R } from "./flags.js";
import { decodePunycode, writePunycode } from "./punycode.js";

// UTS #46 §4 as the URL Standard §3.3 calls it: CheckBidi and CheckJoiners, and no transitional processing.

const PREFIX = "xn--";
const DOT = 0x2e;
/** Text without these is in NFC as it stands. */
const UNSETTLED = MAPPED | DISALLOWED | MARK | COMPOSES;
const NEEDS_CONTEXT = /xn--|\u200C|\u200D/;

/** The sum of all flags that a code point of the text has. */
function flagsIn(text: string): number {
  let flags = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) as number;
    if (code > 0xffff) index++;
    flags |= flagsOf(code);
  }
  return flags;
}

function map(domain: string): string {
  let mapped = "";
  for (const character of domain) {
    const code = character.codePointAt(0) as number;
    mapped += flagsOf(code) === MAPPED ? mappingOf(code) : character;
  }
  return mapped;
}

/** Step 4.1, and the criteria of §4.1 that only a decoded label can fail. */
function decodeLabel(label: string): string | null {
  const decoded = isAscii(label) ? decodePunycode(label.slice(PREFIX.length)) : null;
  if (decoded === null || isAscii(decoded) || decoded.startsWith(PREFIX)) return null;
  return decoded.normalize() === decoded ? decoded : null;
}

/** The labels in Unicode. Null is failure. */
export function unicodeLabelsOf(domain: string): string[] | null {
  const found = flagsIn(domain);
  const text = found & UNSETTLED ? (found & MAPPED ? map(domain) : domain).normalize() : domain;
  const labels: string[] = [];
  let all = 0;
  for (let start = 0; start <= text.length; ) {
    const dot = text.indexOf(".", start);
    const written = text.slice(start, dot < 0 ? text.length : dot);
    const label = written.startsWith(PREFIX) ? decodeLabel(written) : written;
    if (label === null || flagsOf(label.codePointAt(0) ?? 0) & MARK) return null;
    const flags = flagsIn(label);
    // The joiners are among the neutrals.
    if (flags & (DISALLOWED | MAPPED) || (flags & NEUTRAL && !hasValidJoiners(label))) return null;
    all |= flags;
    labels.push(label);
    start += written.length + 1;
  }
  return all & (R | AN) && !labels.every(meetsBidiRule) ? null : labels;
}

/** §4.2, ToASCII. Null is failure. */
export function asciiDomainOf(domain: string): string | null {
  // Most names are valid as they stand, which their flags alone show: twice as fast.
  const isSettled = !(flagsIn(domain) & (UNSETTLED | R | AN)) && !NEEDS_CONTEXT.test(domain);
  const text = isSettled ? domain : unicodeLabelsOf(domain)?.join(".");
  if (text === undefined) return null;
  const output: number[] = [];
  for (let start = 0, end = 0; start <= text.length; start = ++end) {
    const length = output.length;
    let units = 0;
    for (; end < text.length && text.charCodeAt(end) !== DOT; end++) {
      units |= text.charCodeAt(end);
      if (units < 0x80) output.push(text.charCodeAt(end));
    }
    if (units >= 0x80) {
      while (output.length > length) output.pop();
      for (let index = 0; index < PREFIX.length; index++) output.push(PREFIX.charCodeAt(index));
      if (!writePunycode(text, start, end, output)) return null;
    }
    if (end < text.length) output.push(DOT);
  }
  return String.fromCharCode.apply(null, output);
}
