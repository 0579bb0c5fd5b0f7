import { encoding } from "urikit/charsets";
import { findHtmlLinks } from "urikit/html";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";

const base = "https://example.com/";

describe("findHtmlLinks", () => {
  it.each([
    ["each attribute", "<a href=a><img src=b><form action=c><video poster=d><q cite=e>", [..."abcde"]],
    ["srcset", '<img srcset="a,b 1x,c, d (e,f) 2x">', ["a,b", "c", "d"]],
    ["meta refresh", `<meta content="0; URL='a'" HTTP-EQUIV=Refresh><meta content="0;url=b">`, ["a"]],
    ["the first base, wherever it is", "<a href=a><base href=x/><base href=y/><a href=b>", ["x/a", "x/b"]],
    ["the first of two attributes", "<a HREF=a href=b>", ["a"]],
    ["raw text and comments", "<script>'<a href=a>'</script><!-- <a href=b> --><textarea><a href=c></textarea>", []],
    ["empty elements in SVG", "<svg><title/><style/></svg><a href=a><title><a href=b></title>", ["a"]],
    ["scripts", '<a href="java&#9;script:a"><a href=" VBScript:a"><a href="javascript://a b">', []],
  ])("reads %s", (_, html, paths) => {
    expect(findHtmlLinks(html, { base }).map(({ href }) => href)).toEqual(paths.map((path) => base + path));
  });

  it.each([
    ['<a href=" ?a&amp;b&copy=1 ">', "?a&amp;b&copy=1", "?a&b&copy=1"],
    ["\r\n<a\r\nhref='a\r\nb'>", "a\r\nb", "ab"],
    ["<a href=&#x61;&amp;>", "&#x61;&amp;", "a&"],
    ['<img srcset="&#32;a&NotEqualTilde;&#32;2x">', "a&NotEqualTilde;", "a%E2%89%82%CC%B8"],
  ])("places the link of %j", (html, text, path) => {
    const start = html.indexOf(text);
    expect(findHtmlLinks(html, { base })).toMatchObject([{ text, start, end: start + text.length, href: base + path }]);
  });

  it("gives no href for what cannot be resolved", () => {
    expect(findHtmlLinks("<IMG SRC=a>")).toEqual([
      { text: "a", start: 9, end: 10, href: null, element: "img", attribute: "src" },
    ]);
  });

  it("encodes only the query in the page's charset", () => {
    expect(findHtmlLinks("<a href=あ?あ>", { base, encoding: encoding("shift_jis") })[0].href).toBe(
      `${base}%E3%81%82?%82%A0`,
    );
  });

  it("refuses an invalid base", () => {
    expect(errorOf(() => findHtmlLinks("", { base: "nowhere" })).input).toBe("nowhere");
  });
});
