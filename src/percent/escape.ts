import { type CharSet, HEXDIG } from "../core/char-set.js";
import { UriError } from "../core/error.js";

/** RFC 3986 §2.1, with the upper-case digits that it recommends. */
export function escapeByte(byte: number): string {
  return (byte < 16 ? "%0" : "%") + byte.toString(16).toUpperCase();
}

/** Escapes every character as UTF-8. A lone surrogate becomes U+FFFD. */
export function escapeAll(text: string): string {
  return encodeURIComponent(text.toWellFormed()).replace(/%..|[^%]/g, (unit) =>
    unit.length > 1 ? unit : escapeByte(unit.charCodeAt(0)),
  );
}

// The engine's encoder is much the faster, and right unless the run holds a character that it spares.
function escapeRun(run: string): string {
  return /[\w!'()*.~-]/.test(run) ? escapeAll(run) : encodeURIComponent(run.toWellFormed());
}

// Bounded, because in Unicode mode each repetition keeps backtracking state.
const RUN = "{1,4096}";
const dataPatterns = new Map<CharSet, RegExp>();
const textPatterns = new Map<CharSet, RegExp>();

function replaceRuns(text: string, literals: CharSet, patterns: Map<CharSet, RegExp>, guard: string): string {
  let pattern = patterns.get(literals);
  if (pattern === undefined) {
    pattern = new RegExp(`(?:${guard}[^${literals}])${RUN}`, "gu");
    patterns.set(literals, pattern);
  }
  return text.search(pattern) < 0 ? text : text.replace(pattern, escapeRun);
}

/** Escapes what is outside `literals`, taking the text as data: `%41` becomes `%2541`. */
export function escapeData(text: string, literals: CharSet): string {
  return replaceRuns(wellFormed(text), literals, dataPatterns, "");
}

/** Escapes what is outside `literals`, but leaves the escapes that the text already has. */
export function escapeText(text: string, literals: CharSet): string {
  return replaceRuns(text, literals, textPatterns, `(?!%[${HEXDIG}]{2})`);
}

/** Refuses text that UTF-8 cannot hold. */
export function wellFormed(text: string): string {
  if (text.isWellFormed()) return text;
  const start = text.search(/\p{Cs}/u);
  const message = "half of a surrogate pair cannot be escaped";
  throw new UriError(text, { code: "lone-surrogate", start, end: start + 1, message });
}
