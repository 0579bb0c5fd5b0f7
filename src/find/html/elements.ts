// The categories of elements that tree construction (HTML §13.2.4 and §13.2.6) tells apart, as bits.

export const SPECIAL = 1 << 0;
export const FORMATTING = 1 << 1;
/** It ends every scope but that of a table. */
export const SCOPE = 1 << 2;
export const LIST_SCOPE = 1 << 3;
export const BUTTON_SCOPE = 1 << 4;
export const TABLE_SCOPE = 1 << 5;
/** It puts a marker in the list of active formatting elements. */
export const MARKER = 1 << 6;
export const CLOSES_P = 1 << 7;
export const HEADING = 1 << 8;
export const TABLE_PART = 1 << 9;
/** It is void, or there can be only one, so it need not be on the stack. */
export const NEVER_OPEN = 1 << 10;
/** Its start tag ends foreign content. */
export const BREAKOUT = 1 << 11;
export const HTML_INTEGRATION_POINT = 1 << 12;
export const TEXT_INTEGRATION_POINT = 1 << 13;
/** A new list item does not close one outside it. */
export const ENCLOSES_ITEMS = 1 << 14;
/** Its start tag does not reconstruct the active formatting elements. */
export const UNFORMATTED = 1 << 15;

export type Namespace = "html" | "svg" | "math";

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const BLOCKS = `article aside blockquote center details dir dl fieldset figcaption figure footer header hgroup main menu
  nav ol search section summary ul pre listing form li dd dt plaintext hr xmp ${HEADINGS}`;
const PARTS = "caption col colgroup tbody td tfoot th thead tr";
const OF_HEAD = "base basefont bgsound link meta noframes script style template title";

const CATEGORIES: [bits: number, names: string][] = [
  [SPECIAL | CLOSES_P | UNFORMATTED, `address div p ${BLOCKS}`],
  [CLOSES_P | UNFORMATTED, "dialog"],
  [
    SPECIAL | ENCLOSES_ITEMS,
    `${BLOCKS} ${PARTS} ${OF_HEAD} applet br button iframe marquee noembed noscript object select table textarea`,
  ],
  [UNFORMATTED, `${PARTS} ${OF_HEAD} body frame frameset head html iframe noembed param source table textarea track`],
  [FORMATTING, "a b big code em font i nobr s small strike strong tt u"],
  [SCOPE | MARKER, "applet caption td th marquee object template"],
  [SCOPE | TABLE_SCOPE, "table template"],
  [LIST_SCOPE, "ol ul"],
  [BUTTON_SCOPE, "button"],
  [HEADING, HEADINGS],
  [TABLE_PART, PARTS],
  [
    NEVER_OPEN,
    `area base basefont bgsound body br col colgroup embed frame frameset head hr html image img input keygen link meta
    param source track wbr`,
  ],
  [
    BREAKOUT,
    `b big blockquote body br center code dd div dl dt em embed ${HEADINGS} head hr i img li listing menu meta nobr ol p
    pre ruby s small span strong strike sub sup table tt u ul var`,
  ],
];

const OF_HTML = new Map<string, number>();
for (const [bits, names] of CATEGORIES) {
  for (const name of names.split(/\s+/)) OF_HTML.set(name, (OF_HTML.get(name) ?? 0) | bits);
}

const FOREIGN_SCOPE = SPECIAL | SCOPE | ENCLOSES_ITEMS;

/** `encoding` is the attribute of that name, in lower case. */
export function categoriesOf(name: string, namespace: Namespace = "html", encoding?: string): number {
  if (namespace === "html") return OF_HTML.get(name) ?? 0;
  if (namespace === "svg")
    return ["foreignobject", "desc", "title"].includes(name) ? FOREIGN_SCOPE | HTML_INTEGRATION_POINT : 0;
  if (["mi", "mo", "mn", "ms", "mtext"].includes(name)) return FOREIGN_SCOPE | TEXT_INTEGRATION_POINT;
  if (name !== "annotation-xml") return 0;
  return (
    FOREIGN_SCOPE | (encoding === "text/html" || encoding === "application/xhtml+xml" ? HTML_INTEGRATION_POINT : 0)
  );
}
