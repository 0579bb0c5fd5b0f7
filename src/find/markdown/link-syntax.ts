import { matchEnd } from "../../syntax/core/text.js";

// The parts of a link (CommonMark §6.3) and of a definition (§4.7).

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A link or a definition as far as `end`. The destination is without its angle brackets. */
export interface Target {
  readonly destination: Span;
  readonly end: number;
}

const MAX_LABEL_LENGTH = 999;
// §6.3 allows this limit. Without it, each "](" of a long word would be read to the word's end.
const MAX_OPEN_PARENTHESES = 32;

// A block has no blank line, so this holds at most one line ending.
const SPACE = /[ \t\r\n]*/y;
const REST_OF_LINE = /[ \t]*(?:[\r\n]|$)/y;
const PLAIN_DESTINATION = /[^\0- \x7F()\\]*/y;
const ESCAPE = /\\[!-/:-@[-`{-~]/y;
const TITLE_STOPS = new Map([
  ['"', '"'],
  ["'", "'"],
  ["(", ")("],
]);

/** Where what opens at `start` ends, provided that the first of `stops` comes before the others, escapes aside. */
function closedEnd(text: string, start: number, stops: string, limit = text.length): number | undefined {
  for (let index = start + 1; index < limit; index++) {
    const character = text.charAt(index);
    if (stops.includes(character)) return character === stops[0] ? index + 1 : undefined;
    if (character === "\\" && matchEnd(ESCAPE, text, index) > index) index++;
  }
  return undefined;
}

function destinationAt(text: string, start: number): Target | undefined {
  if (text[start] === "<") {
    const end = closedEnd(text, start, "><\r\n");
    return end === undefined ? undefined : { destination: { start: start + 1, end: end - 1 }, end };
  }
  for (let end = start, depth = 0; depth <= MAX_OPEN_PARENTHESES; end++) {
    end = matchEnd(PLAIN_DESTINATION, text, end);
    if (text[end] === "\\") end += Number(matchEnd(ESCAPE, text, end) > end);
    else if (text[end] === "(") depth++;
    else if (depth === 0) return { destination: { start, end }, end };
    else if (text[end] === ")") depth--;
    else break;
  }
  return undefined;
}

/** Where a title ends that follows a destination, with white space between them. */
function titleEnd(text: string, destinationEnd: number): number | undefined {
  const start = matchEnd(SPACE, text, destinationEnd);
  const stops = TITLE_STOPS.get(text.charAt(start));
  return start > destinationEnd && stops !== undefined ? closedEnd(text, start, stops) : undefined;
}

/** The `(destination "title")` of an inline link. */
export function inlineTargetAt(text: string, start: number): Target | undefined {
  const target = text[start] === "(" ? destinationAt(text, matchEnd(SPACE, text, start + 1)) : undefined;
  if (target === undefined) return undefined;
  const last = matchEnd(SPACE, text, titleEnd(text, target.end) ?? target.end);
  return text[last] === ")" ? { destination: target.destination, end: last + 1 } : undefined;
}

/** The label at `start`, normalised so that those which match are equal. It is "" for `[]`. */
export function labelAt(text: string, start: number): { label: string; end: number } | undefined {
  const limit = Math.min(text.length, start + MAX_LABEL_LENGTH + 2);
  const end = text[start] === "[" ? closedEnd(text, start, "][", limit) : undefined;
  if (end === undefined) return undefined;
  // There and back again stands in for Unicode's case folding: it makes "ẞ" equal "ss".
  const folded = text
    .slice(start + 1, end - 1)
    .toLowerCase()
    .toUpperCase();
  return { label: folded.replace(/[ \t\r\n]+/g, " ").trim(), end };
}

/** The link reference definition at `start`. It ends where the text of the next line starts. */
export function definitionAt(text: string, start: number): (Target & { label: string }) | undefined {
  const name = labelAt(text, start);
  if (!name?.label || text[name.end] !== ":") return undefined;
  const destinationStart = matchEnd(SPACE, text, name.end + 1);
  const target = destinationAt(text, destinationStart);
  if (target === undefined || target.end === destinationStart) return undefined;
  const end = [titleEnd(text, target.end), target.end].find(
    (index) => index !== undefined && (index === text.length || matchEnd(REST_OF_LINE, text, index) > index),
  );
  if (end === undefined) return undefined;
  return { label: name.label, destination: target.destination, end: matchEnd(SPACE, text, end) };
}
