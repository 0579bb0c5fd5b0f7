const { exports: entries } = require("urikit/package.json");
const names = require("../names.json");

const specifiers = Object.keys(entries)
  .filter((subpath) => !subpath.endsWith(".json"))
  .map((subpath) => subpath.replace(".", "urikit"));

test.each(specifiers)("%s has the exports of its ES module", (specifier) => {
  expect(Object.keys(require(specifier)).sort()).toEqual(names[specifier]);
});

test("the entries share Uri and UriError", () => {
  const { Uri, UriError } = require("urikit");
  expect(require("urikit/rfc").parse("a:b")).toBeInstanceOf(Uri);
  expect(() => require("urikit/rfc").parse("a b")).toThrow(UriError);
  expect(() => new (require("urikit/url").URL)("a")).toThrow(UriError);
});

test("IDNA and escapes work", () => {
  const { parse, toIri } = require("urikit");
  expect(parse("https://Bücher.example/é").href).toBe("https://xn--bcher-kva.example/%C3%A9");
  expect(toIri("https://example.com/%C3%A9")).toBe("https://example.com/é");
  expect(new (require("urikit/url").URLSearchParams)("a=%C3%A9%FF").get("a")).toBe("é\uFFFD");
});

test("the bundled dependencies work", () => {
  const hrefs = (links) => [...links].map(({ href }) => href);
  const { findHtmlLinks } = require("urikit/html");
  const { findMarkdownLinks } = require("urikit/markdown");
  expect(hrefs(findHtmlLinks('<a href="https://example.com/?a&amp;b">'))).toEqual(["https://example.com/?a&b"]);
  expect(hrefs(findMarkdownLinks("[a](https://example.com/&eacute;)"))).toEqual(["https://example.com/%C3%A9"]);
  const encoding = require("urikit/charsets").encoding("shift_jis");
  expect(require("urikit").parse("https://example.com/?あ", { encoding }).href).toBe("https://example.com/?%82%A0");
});
