import type { ProblemCode } from "../core/codes.js";
import { MAX_PROBLEMS } from "../core/limits.js";
import type { Report } from "../core/problem.js";
import { isAscii, nameOf } from "../core/text.js";
import { escapeText } from "../percent/escape.js";
import type { Uri } from "../uri/uri.js";

// Regexes have no Bidi_Class. These are the letters of the blocks whose default class is R or AL (UAX #44).
const RTL = /(?=\p{L})[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/gu;

/** What RFC 3987 recommends beyond its ABNF. */
export function adviseOnIri(uri: Uri, report: Report): void {
  const { href, pathStart, pathEnd, queryEnd } = uri;
  if (isAscii(href)) return;
  const each = (
    pattern: RegExp,
    from: number,
    to: number,
    advise: (text: string, start: number, report: Report) => void,
  ): void => {
    for (const match of href.slice(from, to).matchAll(pattern)) {
      if (report.warnings.length === MAX_PROBLEMS) return;
      advise(match[0], from + match.index, report);
    }
  };
  each(/[\u061C\u2066-\u2069]/g, 0, href.length, warnOfBidiControl);
  // A mark can compose with the letter before it, unless that ends an escape. Runs are bounded: sorting marks is quadratic.
  each(/(?:(?<!%.?)[a-z])?[^\0-\x7F]{1,256}/giu, 0, href.length, adviseOnNormalForms);
  if (href.search(RTL) < 0) return;
  const authority = (uri.scheme?.length ?? -1) + 1;
  each(/(?<=^\/\/)[^@]+(?=@)|[^/@.:]+/g, authority, pathStart, adviseOnDirection);
  each(/[^/]+/g, pathStart, pathEnd, adviseOnDirection);
  each(/.+/gs, pathEnd + 1, queryEnd, adviseOnDirection);
  each(/.+/gs, queryEnd + 1, href.length, adviseOnDirection);
}

/** §4.1 bans the bidi controls of its day. These came later. */
function warnOfBidiControl(text: string, start: number, report: Report): void {
  report.warning("bidi-control", start, start + 1, `${nameOf(text)} changes the direction of text`, encodeURI(text));
}

/** §5.3.2.2 asks for NFC, and §6.1 advises against compatibility characters. */
function adviseOnNormalForms(text: string, start: number, report: Report): void {
  if (text.normalize("NFKC") === text) return;
  const composed = text.normalize("NFC");
  if (composed !== text) {
    // Two characters have ASCII punctuation as their NFC, which would change the syntax.
    const fix = /[;`]/.test(composed) ? undefined : composed;
    report.warning("not-nfc", start, start + text.length, "the text is not in NFC", fix);
  }
  for (const character of text) {
    const end = start + character.length;
    if (character.normalize("NFKC") !== character.normalize("NFC")) {
      report.warning("not-nfkc", start, end, `${nameOf(character)} is a compatibility character`);
    }
    start = end;
  }
}

/** §4.2, for one component. Its remedy is to escape the whole of it. */
function adviseOnDirection(text: string, start: number, report: Report): void {
  const shape = text.replace(/%..|\p{M}/gu, "").replace(RTL, "\0");
  if (!shape.includes("\0")) return;
  const warn = (code: ProblemCode, message: string): void =>
    report.warning(code, start, start + text.length, message, escapeText(text, " -~"));
  if (/\p{L}/u.test(shape)) warn("bidi-mixed-direction", "the component mixes right-to-left and left-to-right letters");
  else if (/^[^\0]|[^\0]$/.test(shape))
    warn("bidi-edge", "the component should start and end with right-to-left letters");
}
