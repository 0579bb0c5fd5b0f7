import { ok, deepStrictEqual as same } from "node:assert";
import MarkdownIt from "markdown-it";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { findMarkdownLinks } from "urikit/markdown";
import markdownItLinks from "urikit/markdown-it";
import remarkLinks from "urikit/remark";
import { linksInMarkdown } from "../../dist/find/markdown/stream.js";

/** What `linksInMarkdown` gives for a text in chunks of one size. */
export async function streamed(text, size, options) {
  async function* chunks() {
    for (let start = 0; start < text.length; start += size) yield text.slice(start, start + size);
  }
  const batches = [];
  for await (const batch of linksInMarkdown(chunks(), options)) batches.push(batch);
  return batches.flat();
}

/** Links are slices in order, and the stream gives the same ones at their lines and columns. */
export async function checkLaws(text, size) {
  const options = { base: "https://example.com/", code: true };
  let done = 0;
  const placed = findMarkdownLinks(text, options).map((link) => {
    same(link.text, text.slice(link.start, link.end));
    ok(done <= link.start && link.start < link.end, "links overlap");
    done = link.end;
    const lines = text.slice(0, link.start).split(/\r\n?|\n/);
    return { ...link, line: lines.length, column: lines.at(-1).length + 1 };
  });
  same(await streamed(text, size, options), placed);
}

function fromTokens(tokens) {
  const shown = ({ type, content, children, attrs }) => {
    if (type === "inline") return fromTokens(children);
    if (type === "link_open") return `«${attrs[0][1]}|`;
    if (type === "link_close") return "»";
    if (type === "softbreak") return "\n";
    return /^(?:em|strong|s)_/.test(type) ? "§" : content;
  };
  return tokens.map(shown).join("");
}

function fromTree({ type, url, value, alt, children = [] }) {
  const inner = value ?? alt ?? children.map(fromTree).join("");
  if (type === "link") return `«${url}|${inner}»`;
  return ["emphasis", "strong", "delete"].includes(type) ? `§${inner}§` : inner;
}

const byMarkdownIt = (md) => (text) => fromTokens(md.parse(text, {}));
const byRemark = (processor) => (text) => fromTree(processor.runSync(processor.parse(text), text));
const remark = () => unified().use(remarkParse);

/** Each takes options and gives a renderer, which writes a link as «href|text» and emphasis as §text§. */
export const HOSTS = {
  "markdown-it": (options) => byMarkdownIt(new MarkdownIt({ html: true }).use(markdownItLinks, options)),
  "markdown-it with linkify": (options) =>
    byMarkdownIt(new MarkdownIt({ html: true, linkify: true }).use(markdownItLinks, options)),
  "markdown-it's commonmark preset": (options) =>
    byMarkdownIt(new MarkdownIt("commonmark").use(markdownItLinks, options)),
  remark: (options) => byRemark(remark().use(remarkLinks, options)),
  "remark after remark-gfm": (options) => byRemark(remark().use(remarkGfm).use(remarkLinks, options)),
  "remark before remark-gfm": (options) => byRemark(remark().use(remarkLinks, options).use(remarkGfm)),
};

const WITH_AND_WITHOUT = [
  [HOSTS["markdown-it"](), byMarkdownIt(new MarkdownIt({ html: true }))],
  [HOSTS.remark(), byRemark(remark())],
];

/** A plug-in adds links and may turn emphasis back into its marks. It changes no other text. */
export function checkTextIsKept(text) {
  const bare = (shown) => shown.replace(/«[^|«]*\||[»§*_~]/g, "");
  for (const [linked, plain] of WITH_AND_WITHOUT) same(bare(linked(text)), bare(plain(text)));
}
