import { matchEnd } from "./text.js";

const PLAIN_TEXT = /[^"\\]*/y;

/** The index of the quote that closes the one at `start`, or -1. A backslash escapes, as in JSON and N-Triples. */
export function closingQuote(text: string, start: number): number {
  let index = matchEnd(PLAIN_TEXT, text, start + 1);
  while (text[index] === "\\") index = matchEnd(PLAIN_TEXT, text, index + 2);
  return index < text.length ? index : -1;
}
