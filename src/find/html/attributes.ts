import { matchEnd, trimEnd } from "../../syntax/core/text.js";

export type Span = readonly [start: number, end: number];

const SPACES = /[\t\n\f\r ]*/y;
const SEPARATORS = /[\t\n\f\r ,]*/y;
const NOT_SPACES = /[^\t\n\f\r ]*/y;
const DESCRIPTORS = /[^,(]*(?:\([^)]*\)?[^,(]*){0,64}/y;
// HTML §4.2.5.3, shared declarative refresh steps: a time, a separator, then perhaps "url=" and a quote.
const REFRESH =
  /^[\t\n\f\r ]*[\d.]+(?=[;,\t\n\f\r ])[\t\n\f\r ]*[;,]?[\t\n\f\r ]*(?:url[\t\n\f\r ]*=[\t\n\f\r ]*)?(["']?)/i;

function trimmed(value: string, from = 0, to = value.length): Span[] {
  const start = matchEnd(SPACES, value, from);
  const end = trimEnd(value.slice(0, to), "\t\n\f\r ").length;
  return start < end ? [[start, end]] : [];
}

/** HTML §4.8.4.3.10, parse a srcset attribute. A comma inside a URL does not end it. */
function inSrcset(value: string): Span[] {
  const spans: Span[] = [];
  for (let start = matchEnd(SEPARATORS, value, 0); start < value.length; ) {
    const stop = matchEnd(NOT_SPACES, value, start);
    const end = start + trimEnd(value.slice(start, stop), ",").length;
    spans.push([start, end]);
    start = matchEnd(SEPARATORS, value, end < stop ? stop : matchEnd(DESCRIPTORS, value, stop));
  }
  return spans;
}

export function inRefresh(value: string): Span[] {
  const match = REFRESH.exec(value);
  if (match === null) return [];
  const closing = match[1] ? value.indexOf(match[1], match[0].length) : -1;
  return trimmed(value, match[0].length, closing < 0 ? value.length : closing);
}

/** The attributes that hold links, and where in its value each has them. */
export const LINK_ATTRIBUTES: ReadonlyMap<string, (value: string) => Span[]> = new Map([
  ...["href", "xlink:href", "src", "action", "formaction", "poster", "cite"].map((name) => [name, trimmed] as const),
  ["srcset", inSrcset],
  ["imagesrcset", inSrcset],
]);
