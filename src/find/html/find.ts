import { tryParse } from "../../api/full.js";
import { AUTO } from "../../api/full-edition.js";
import { tryParseIn } from "../../api/parsing.js";
import { fail, requireString } from "../../syntax/core/error.js";
import { textOf } from "../../syntax/uri/identifier.js";
import { type Options, readBase } from "../../syntax/uri/read.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import type { Reference } from "./references.js";
import { HtmlScanner } from "./scanner.js";

// Matched on the text, as the URL parser would trim it, since a script need not be a valid URL.
const SCRIPT = /^[\0- ]*(?:java|vb)script:/i;

/**
 * A link of a page. `text` is `html.slice(start, end)`, so its entities are as written.
 *
 * @example
 * findHtmlLinks('<a href="/?a&amp;b">', { base: "https://example.com" }); // => [{ text: "/?a&amp;b", start: 9, end: 18, href: "https://example.com/?a&b", element: "a", attribute: "href", rel: null, anchorText: "" }]
 */
export interface HtmlLink {
  text: string;
  start: number;
  end: number;
  /** The absolute URL; null if the link is invalid, or relative where there is no base. */
  href: string | null;
  element: string;
  /** Empty for a link in the text of a `style` element. */
  attribute: string;
  /** The tokens of the element's `rel`, in lower case and joined by single spaces; null if it has no `rel`. */
  rel: string | null;
  /** The text of an `a` element, with its images' `alt`, up to 1,000 UTF-16 units; null for other elements. */
  anchorText: string | null;
}

/**
 * Options of `findHtmlLinks`: the page's own URL, and its charset, in which browsers encode queries.
 *
 * @example
 * findHtmlLinks('<a href="?é">', { base: "https://example.com", encoding: encoding("latin1") })[0].href; // => "https://example.com/?%E9"
 */
export interface HtmlOptions extends Pick<Options, "base" | "encoding"> {}

/** HTML §2.4.1: the `base` element's URL, resolved against the page's own; or the page's, if that fails. */
export function documentBase(element: string | undefined, { base, encoding }: HtmlOptions): Uri | undefined {
  const own =
    base === undefined
      ? undefined
      : (readBase(whatwg, base, {}) ?? fail(textOf(base), (report) => readBase(whatwg, base, {}, report)));
  const declared = element === undefined ? null : tryParse(element, { base: own, encoding });
  return declared === null || declared.scheme === "data" || declared.scheme === "javascript" ? own : declared;
}

/** The link for a reference. A script is none. */
export function linkOf(reference: Reference, options: HtmlOptions): HtmlLink | undefined {
  const { text, start, end, decoded, element, attribute, rel = null, anchor } = reference;
  if (SCRIPT.test(decoded.replace(/[\t\n\r]/g, ""))) return undefined;
  const href = tryParseIn(AUTO, decoded, options)?.href ?? null;
  return { text, start, end, href, element, attribute, rel, anchorText: anchor?.text ?? null };
}

/**
 * The links of a page in order: from `href`, `src`, `srcset` and the other URL attributes, from meta refresh and from
 * CSS, resolved as a browser would, `<base>` included.
 *
 * Each tag of the source counts once, even one in a `template` or a `noscript`, or one that a browser drops or repeats.
 * Left out are empty attributes, `javascript:` and `vbscript:` URLs, the document in a `srcdoc`, the names in
 * `itemtype` and `itemprop`, and in CSS `url(#id)` and the URLs of `@namespace` and of the condition of `@supports`.
 * This is not a sanitiser: `data:` URLs are returned.
 *
 * At most 256 open elements are tracked, and 12 formatting elements to reopen. Past that, the innermost are kept.
 *
 * @example
 * findHtmlLinks('<base href="https://example.com/a/"><img srcset="b.png 1x, c.png 2x">').map(({ href }) => href); // => ["https://example.com/a/b.png", "https://example.com/a/c.png"]
 */
export function findHtmlLinks(html: string, options: HtmlOptions = {}): HtmlLink[] {
  requireString(html);
  const scanner = new HtmlScanner();
  const references = scanner.write(html).concat(scanner.end());
  const page = { base: documentBase(scanner.base, options), encoding: options.encoding };
  return references.map((reference) => linkOf(reference, page)).filter((link) => link !== undefined);
}
