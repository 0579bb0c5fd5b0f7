import { categoriesOf } from "../../find/html/elements.js";
import { XmlWalker } from "../../find/xml/walker.js";
import { decode, spanReader } from "../bytes.js";
import { MAX_DEPTH } from "../limits.js";
import type { Input } from "./input.js";

/** How much of a file is examined. It is large because a README may start with many lines of HTML. */
const HEAD_BYTES = 64 * 1024;

const XML_ROOT = /^(?:[\w.-]+:)?(?:urlset|sitemapindex|rss|feed|rdf|opml)$/;
/** A list that starts with one of these tags is taken for a page, whatever follows. */
const PAGE_PARTS = ["meta", "title", "link", "script", "div", "p", "a", "ul", "ol", "dl", "table", "h1"];
/** The elements that a fragment of HTML may start with, and that tree construction has no category for. */
const UNCATEGORISED = ["audio", "video", "picture", "label", "map", "canvas", "q", "ins", "del", "cite", "time"];
const DECLARES_NAMESPACE = /^<[^<>]{0,999}\sxmlns[:=]/;
const PARAGRAPH = /\n\r?\n[^\s<]/;
const TAG = /^<([A-Za-z][\w.-]{0,64}(?::[A-Za-z][\w.-]{0,64})?)(?:[\s>]|\/>)/;
const LINK_ATTRIBUTE = /\s(?:href|src|srcset|action|data|poster)\s{0,8}=|url\(/i;
const EMPTY_RAW_TEXT = /<(?:script|title|style|textarea|iframe)(?:\s[^<>]{0,999})?\/>/;
const FEED_START = /<(?:\?xml|urlset|sitemapindex|rss|feed|rdf:RDF|opml)[\s>]/;
const PHP_MESSAGE = /^\s{0,16}<br \/>|(?:Warning|Notice|Deprecated|Strict Standards)(?:<\/b>)?: /;
const PAGE_OR_QUOTATION = /<(?:!doctype|!--|html|head|body|textarea|code)|```/i;
/** A link, a heading, a fence or a link's definition. */
export const MARKDOWN = /\]\((?:https?:|[#./])|^(?:#{1,6} \S|```|~~~|\[[\w .-]{1,99}\]: )/m;
export const CODE = /<(?:script|style|pre)[\s>]/i;

/** The start of a document as text, and whether that is all of it. */
export async function headOf(input: Input): Promise<{ text: string; isWhole: boolean }> {
  const head = await input.peek(({ length }) => length >= HEAD_BYTES);
  return { text: decode(head.subarray(0, HEAD_BYTES)).trim(), isWhole: head.length < HEAD_BYTES };
}

/**
 * The offset at which a sitemap or feed starts after PHP's warnings, or 0 if the file does not start with such
 * warnings.
 */
export async function feedStart(input: Input): Promise<number> {
  const head = await input.peek(({ length }) => length >= HEAD_BYTES);
  const text = spanReader(head.subarray(0, HEAD_BYTES))(0, HEAD_BYTES);
  const start = text.search(FEED_START);
  const before = text.slice(0, Math.max(0, start));
  return PHP_MESSAGE.test(before) && !PAGE_OR_QUOTATION.test(before) ? start : 0;
}

/** The kind of markup that a text is, if any. With `mayBeProse`, a tag may also start Markdown or text. */
export async function markupOf(input: Input, mayBeProse: boolean): Promise<"html" | "xhtml" | "xml" | undefined> {
  const { text, isWhole } = await headOf(input);
  if ((await feedStart(input)) > 0) return "xml";
  const rest = afterProlog(text);
  const root = TAG.exec(rest)?.[1]?.toLowerCase();
  const isDeclared = text.startsWith("<?xml");
  if (root === "html" || /^<!doctype\s+(?:html|netscape)/i.test(rest)) {
    // Most pages that call themselves XHTML are served as HTML, and many are not well-formed.
    const mayBeXml = isDeclared || (EMPTY_RAW_TEXT.test(rest) && rest.includes("http://www.w3.org/1999/xhtml"));
    return mayBeXml && isWellFormedSoFar(text) ? "xhtml" : "html";
  }
  if (isDeclared || /^<!doctype/i.test(rest) || XML_ROOT.test(root ?? "")) return "xml";
  // A file that is cut off in its first comment or tag must not pass for a plain list.
  if (root === undefined) return !mayBeProse && /^(?:<[\w:]*)?$/.test(rest) ? "xml" : undefined;
  if (root === "head" || root === "body" || (!mayBeProse && PAGE_PARTS.includes(root))) return "html";

  // Markdown may start with any tag, and goes on with text outside the tags.
  const endsInText = isWhole && !text.endsWith(">") && text.lastIndexOf("<") < text.lastIndexOf(">");
  if (endsInText || MARKDOWN.test(text) || (PARAGRAPH.test(text) && !CODE.test(text))) return undefined;
  const isClosed = !isWhole || rest.toLowerCase().includes(`</${root}>`) || DECLARES_NAMESPACE.test(rest);
  const isOfHtml = categoriesOf(root) !== 0 || UNCATEGORISED.includes(root);
  if (!isOfHtml && isClosed && isWellFormedSoFar(text)) return "xml";
  // Without a link in its markup, a fragment's only links are in its text.
  return LINK_ATTRIBUTE.test(text) ? "html" : undefined;
}

/** The text from the first tag or DOCTYPE on, after the XML declaration and comments. */
function afterProlog(text: string): string {
  let rest = text;
  while (rest.startsWith("<?") || rest.startsWith("<!--")) {
    const closer = rest[1] === "?" ? "?>" : "-->";
    const end = rest.indexOf(closer);
    rest = end < 0 ? "" : rest.slice(end + closer.length).trimStart();
  }
  return rest;
}

function isWellFormedSoFar(text: string): boolean {
  const walker = new XmlWalker({}, MAX_DEPTH);
  walker.write(text);
  return walker.fault === undefined;
}
