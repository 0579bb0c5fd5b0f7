import { matchEnd, trimEnd } from "../../syntax/core/text.js";
import { urlsInCss } from "../css/urls.js";

/** Where a value has a URL; and the URL, if the value has escapes of its own. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly url?: string;
}

type Finder = (value: string) => Iterable<Span>;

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
  return start < end ? [{ start, end }] : [];
}

/** HTML §4.8.4.3.10, parse a srcset attribute. A comma inside a URL does not end it. */
function* inSrcset(value: string): Generator<Span> {
  for (let start = matchEnd(SEPARATORS, value, 0); start < value.length; ) {
    const stop = matchEnd(NOT_SPACES, value, start);
    const end = start + trimEnd(value.slice(start, stop), ",").length;
    yield { start, end };
    start = matchEnd(SEPARATORS, value, end < stop ? stop : matchEnd(DESCRIPTORS, value, stop));
  }
}

function inRefresh(value: string): Span[] {
  const match = REFRESH.exec(value);
  if (match === null) return [];
  const closing = match[1] ? value.indexOf(match[1], match[0].length) : -1;
  return trimmed(value, match[0].length, closing < 0 ? value.length : closing);
}

/** HTML §2.3.7, space-separated tokens. */
function* inTokens(value: string): Generator<Span> {
  for (let start = matchEnd(SPACES, value, 0); start < value.length; ) {
    const end = matchEnd(NOT_SPACES, value, start);
    yield { start, end };
    start = matchEnd(SPACES, value, end);
  }
}

/**
 * The attributes that hold links: those of HTML's index, and the obsolete ones that pages still have. `itemtype` and
 * `itemprop` are left out, since they name the terms of a vocabulary, as namespaces do. Where a name is also a common
 * word, only its own elements count.
 */
const LINK_ATTRIBUTES = new Map<string, { find: Finder; elements?: readonly string[] }>([
  ...["href", "xlink:href", "src", "action", "formaction", "poster", "cite", "itemid"].map(
    (name) => [name, { find: trimmed }] as const,
  ),
  ["srcset", { find: inSrcset }],
  ["imagesrcset", { find: inSrcset }],
  ["style", { find: urlsInCss }],
  ["ping", { find: inTokens, elements: ["a", "area"] }],
  ["data", { find: trimmed, elements: ["object"] }],
  ["background", { find: trimmed, elements: ["body", "table", "thead", "tbody", "tfoot", "tr", "td", "th"] }],
  ["longdesc", { find: trimmed, elements: ["img", "iframe", "frame"] }],
  ["manifest", { find: trimmed, elements: ["html"] }],
]);

/** Every attribute that holds a link, or says something of one. */
export const ATTRIBUTES_OF_LINKS = [...LINK_ATTRIBUTES.keys(), "content", "http-equiv", "rel", "alt"];

/** What finds the URLs in an attribute, if it can have any. */
export function finderOf(element: string, attribute: string, httpEquiv: string | undefined): Finder | undefined {
  if (element === "meta" && attribute === "content")
    return httpEquiv?.toLowerCase() === "refresh" ? inRefresh : undefined;
  const known = LINK_ATTRIBUTES.get(attribute);
  return known?.elements?.includes(element) === false ? undefined : known?.find;
}
