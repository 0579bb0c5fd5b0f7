import fc from "fast-check";
import MarkdownIt from "markdown-it";
import remarkParse from "remark-parse";
import { unified } from "unified";
import markdownItLinks from "urikit/markdown-it";
import remarkLinks from "urikit/remark";
import { describe, expect, it } from "vitest";
import { checkTextIsKept, HOSTS } from "../support/markdown.js";

describe.each(Object.entries(HOSTS))("%s", (_, host) => {
  it.each([
    ["https://example.com/é is here", "«https://example.com/%C3%A9|https://example.com/é» is here"],
    [
      "See www.example.com, a@example.com.",
      "See «https://www.example.com/|www.example.com», «mailto:a@example.com|a@example.com».",
    ],
    ["a.com/__init__.py", "«https://a.com/__init__.py|a.com/__init__.py»"],
    ["https://a.com/*b*/c *d*", "«https://a.com/*b*/c|https://a.com/*b*/c» §d§"],
    ["a.com/_b_ c", "«https://a.com/_b_|a.com/_b_» c"],
    ["a.com/b*c a.com/d*e", "«https://a.com/b*c|a.com/b*c» «https://a.com/d*e|a.com/d*e»"],
    ["**see https://a.com/b**", "§see «https://a.com/b|https://a.com/b»§"],
    ["_see https://a.com/b_c_.", "§see «https://a.com/b_c|https://a.com/b_c»§."],
    ["https://a.com/b\\_c?d&amp;e", "«https://a.com/b_c?d&e|https://a.com/b_c?d&e»"],
    ["詳細はhttps://a.com/bを見て", "詳細は«https://a.com/b|https://a.com/b»を見て"],
    ["`a.com` [b.com *c.com*](/d) ![e.com](/f)", "a.com «/d|b.com §c.com§» e.com"],
    ["<A href=/b>*a.com*</A> c.com", "<A href=/b>§a.com§</A> «https://c.com/|c.com»"],
    ["[a.com/*b*/c](/d)", "«/d|a.com/§b§/c»"],
    ["a <code>b.com</code>", "a <code>b.com</code>"],
    ["<https://a.com>", "«https://a.com|https://a.com»"],
    ["https://bank.example@a.com/ javascript:a.b", "https://bank.example@a.com/ javascript:a.b"],
  ])("%s", (text, expected) => expect(host()(text)).toBe(expected));

  it("takes the options of findLinks", () => {
    expect(host({ domains: false, emails: false })("www.a.com b@a.com")).toBe("www.a.com b@a.com");
  });

  it("links 2,000 addresses in a paragraph", () => {
    expect(host()("https://a.com/b_c ".repeat(2000)).split("«")).toHaveLength(2001);
  });
});

it("neither deletes nor alters text", () => {
  const piece = fc.constantFrom(
    ..."https://a.com/ b.org é _ * ** ~~ \\ &amp; [ ] ( ) ` <a> </a> @ . / c".split(" "),
    " ",
    "\n",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 16 }), (pieces) => checkTextIsKept(pieces.join(""))),
    { seed: 17, numRuns: 300 },
  );
});

it("markdown-it: validateLink decides, and a refused link stays text", () => {
  const md = new MarkdownIt().use(markdownItLinks);
  md.validateLink = (url) => url.includes("b.com");
  expect(md.renderInline("a.com b.com")).toBe('a.com <a href="https://b.com/">b.com</a>');
});

it("markdown-it: the typographer leaves links and escapes alone", () => {
  const md = new MarkdownIt({ typographer: true }).use(markdownItLinks);
  expect(md.renderInline("a.com/b--c \\(c) (c)")).toBe('<a href="https://a.com/b--c">a.com/b--c</a> (c) ©');
});

it("remark: text without a link keeps its position", () => {
  const processor = unified().use(remarkParse).use(remarkLinks);
  expect(processor.runSync(processor.parse("a *b*"))).toEqual(processor.parse("a *b*"));
});

it("remark: an anchor of MDX gets no link within it", () => {
  const anchor = () => ({ type: "mdxJsxTextElement", name: "a", children: [{ type: "text", value: "a.com" }] });
  expect(
    unified()
      .use(remarkLinks)
      .runSync({ type: "root", children: [anchor()] }).children,
  ).toEqual([anchor()]);
});
