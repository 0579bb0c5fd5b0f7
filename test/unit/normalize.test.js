import { equivalent, normalize, tryNormalize } from "urikit";
import { crawl } from "urikit/crawl";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { errorOf, STANDARDS } from "../support/outcomes.js";

describe.each(STANDARDS)("normalize under %s", (standard) => {
  it.each([
    ["escapes that are not UTF-8", "http://h/?q=%CC%E8%F0"],
    ["an escaped percent sign", "http://h/%2541"],
    ["a path that would read as a host", "a:/.//b"],
    ["the spelling of parameters", "http://h/?flag&a=%20&b=+"],
    ["the order of parameters", "http://h/?b=0&a=2&a=1"],
    ["www", "https://www.co.jp/"],
    ["the slashes of an embedded URL", "http://h/web/2020/http://example.com/"],
    ["parameters of any name", "http://h/?ref=main&utm_source=x&sig=Ab%2F"],
    ["case in the path and query", "http://h/Watch?v=AbC"],
    ["a last dot in the host, an empty query and an empty fragment", "http://h./?#"],
  ])("keeps %s", (_, url) => {
    expect(normalize(url, { standard })).toBe(url);
  });

  it.each([
    ["http://h/%C3%A9", "HTTP://H:80/%c3%a9", true],
    ["http://h", "http://h:/", true],
    ["http://h/?q=%CC%E8%F0", "http://h/?q=%C4%EE%EC", false],
    ["http://h/a%2Fb", "http://h/a/b", false],
    ["http://h/%C3%A9", "http://h/e%CC%81", false],
  ])("compares %s with %s: %s", (a, b, expected) => {
    expect(equivalent(a, b, { standard })).toBe(expected);
  });
});

describe("normalize", () => {
  it.each([
    ["forms no new escape", "http://h/%%34%31", {}, "http://h/%%34%31"],
    ["forms no new escape from half of one", "http://h/%4%31", {}, "http://h/%4%31"],
    ["keeps ß apart from ss", "https://faß.example/", {}, "https://xn--fa-hia.example/"],
    ["leaves an IRI's characters and escapes", "http://É/é%c3%a9", { standard: "rfc3987" }, "http://É/é%C3%A9"],
    ["uses Punycode on request", "http://faß.de/é", { standard: "rfc3987", idna: true }, "http://xn--fa-hia.de/é"],
    ["keeps the port at level syntax", "HTTP://H:80", { standard: "rfc3986", level: "syntax" }, "http://h:80"],
    ["keeps a reference's leading ..", "../a/../../b", { standard: "rfc3986" }, "../../b"],
    ["keeps a path from reading as a scheme", "x/../a:b", { standard: "rfc3986" }, "./a:b"],
    ["keeps a path from becoming empty", "a/..", { standard: "rfc3986" }, "./"],
    ["resolves first", "../%7e", { base: "http://h/a/b" }, "http://h/~"],
  ])("%s", (_, input, options, expected) => {
    expect(normalize(input, options)).toBe(expected);
  });

  it.each([
    ["data:,a/../b", "data:,c/../b"],
    ["javascript:open('a/../b')", "javascript:print('c/../b')"],
  ])("finds no segments in an opaque path: %s is not %s", (a, b) => {
    expect(equivalent(a, b)).toBe(false);
  });

  it.each(["whatwg", "rfc3987"])("compares a character equal to its escapes under %s", (standard) => {
    expect(equivalent("http://h/é", "http://h/%c3%a9", { standard })).toBe(true);
  });

  it("guesses no scheme", () => {
    expect(tryNormalize("N/A")).toBeNull();
    expect(errorOf(() => normalize("N/A")).code).toBe("missing-scheme-non-relative-URL");
    expect(errorOf(() => equivalent("http://h/", "N/A")).input).toBe("N/A");
  });

  it.each([
    ["unknown-level", () => normalize("http://h/", { level: "sheme" })],
    ["domain-to-ASCII", () => normalize("http://é_/", { standard: "rfc3987", idna: true })],
    ["idna-unavailable", () => rfc.normalize("http://é/", { idna: true })],
  ])("refuses with %s", (code, action) => {
    expect(errorOf(action).code).toBe(code);
  });
});

describe("rules", () => {
  it("apply in urikit/rfc too", () => {
    const url = "HTTP://example.com/é?utm_source=x#top";
    expect(rfc.normalize(url, { rules: crawl })).toBe("http://example.com/é");
    expect(rfc.equivalent(url, "http://example.com/%C3%A9", { rules: crawl })).toBe(true);
  });

  it.each([[["crawl"]], [[crawl]], [[undefined]]])("must each be a rule, case %#", (rules) => {
    expect(() => normalize("http://h/?a", { rules })).toThrow("rules must be a list");
  });

  const pathRule = (name, change) => ({ name, apply: (uri) => uri.with({ path: change(uri.path) }) });

  it("repeat until nothing changes", () => {
    const rules = [pathRule("drop-x", (path) => path.replace(/x$/, ""))];
    expect(normalize("http://h/axxx", { rules })).toBe("http://h/a");
  });

  it("receive a normal form, and have their result normalised", () => {
    const rules = [pathRule("rename", (path) => (path === "/~" ? "/%7enew" : path))];
    expect(normalize("http://h/%7e", { rules })).toBe("http://h/~new");
  });

  it("are named when they never come to rest", () => {
    expect(() => normalize("http://h/", { rules: [pathRule("grow", (path) => `${path}x`)] })).toThrow(/"grow"/);
  });
});
