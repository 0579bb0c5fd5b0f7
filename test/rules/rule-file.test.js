import { readFileSync } from "node:fs";
import { explain, normalize } from "urikit";
import { crawl, dropFragment } from "urikit/crawl";
import { loadRules } from "urikit/lists";
import { describe, expect, it } from "vitest";

const SITE = "https://example.com";
const fileOf = (...rules) => ({ "urikit-rules": 1, sites: [{ hosts: ["example.com"], rules }] });

describe("a rule file of version 1 keeps its meaning", () => {
  const rules = loadRules(readFileSync(new URL("../fixtures/rules-1.json", import.meta.url), "utf8"));

  it.each([
    ["http://www.example.com//a/index.html", `${SITE}/a`],
    [`${SITE}/shop/a/b?from=c&id=1&ref_d=e`, `${SITE}/shop/a/b?id=1`],
    [`${SITE}/cart?from=c`, `${SITE}/cart`],
    [`${SITE}/cart/a?from=c`],
    [`${SITE}/shopping?from=c`],
    ["http://m.example.com/a/"],
    ["https://a.b.example.org/EN/Docs/A%2F.html", "https://a.b.example.org/en/docs/a%2F"],
    ["https://a.example.org/A.php?page=1&page=12&lang=%C3%A9", "https://a.example.org/A?page=12"],
    ["https://a.example.org/watch?t=1&v=2", "https://a.example.org/watch?v=2"],
    ["https://a.example.org/.html"],
    ["https://example.org/a.html"],
    ["https://BÜCHER.example/old/story_1/print", "https://xn--bcher-kva.example/story/1"],
    ["https://cdn7.example.net/a/old/print/b"],
    ["https://cdn7.example.net/print", "https://cdn7.example.net/"],
    ["https://u@all.example./%28;jsessionid=1?b=%20&amp;utm_id=1&&a#c", "https://all.example/(?a&b=+"],
    [`https://href.li/?${SITE}/a/`, `${SITE}/a`],
    ["ftp://example.com/a/"],
  ])("%s", (input, expected = input) => expect(normalize(input, { rules })).toBe(expected));

  it("names each rule in an explanation", () => {
    const { steps } = explain("http://example.com/a/", { rules });
    expect(steps.map(({ rule }) => rule)).toEqual(["force-https", "drop-trailing-slash"]);
  });
});

describe("what a person typed", () => {
  it.each([
    ["a name as the URL has it", { rule: "drop-params", params: ["a%5B%5D"] }, "/?a%5B%5D=1&a[]=2", "/"],
    ["a name decoded", { rule: "drop-params", params: ["a[]"] }, "/?a%5B%5D=1", "/"],
    ["a path that is not ASCII", { rule: "drop-trailing-slash", paths: ["/é a/*"] }, "/é a/b/", "/%C3%A9%20a/b"],
    ["digits that an escape has too", { rule: "replace-path", from: "20", to: "x" }, "/a%20b20", "/a%20bx"],
    ["a replacement that leaves a dot segment", { rule: "replace-path", from: "b", to: "" }, "/a/.b/c", "/a/c"],
  ])("%s", (_, entry, input, expected) => {
    expect(normalize(SITE + input, { rules: loadRules(fileOf(entry)) })).toBe(SITE + expected);
  });

  it("may start with a byte order mark", () => {
    const rules = loadRules(`\uFEFF${JSON.stringify(fileOf({ rule: "force-https" }))}`);
    expect(normalize("http://example.com/", { rules })).toBe(`${SITE}/`);
  });
});

describe("rules that never come to rest", () => {
  it("leave the URL as it was, if they are a file's", () => {
    const swap = (from, to) => ({ rule: "replace-path", from, to });
    const rules = [...crawl, ...loadRules(fileOf(swap("/a", "/b"), swap("/b", "/a")))];
    expect(explain(`${SITE}/a#c`, { rules }).steps.at(-1)).toMatchObject({
      rule: "undo-endless-rules",
      after: `${SITE}/a#c`,
    });
  });

  it("throw, if one is the program's own", () => {
    const mark = { name: "mark", apply: (uri) => uri.with({ fragment: "a" }) };
    expect(() => normalize(SITE, { rules: [mark, dropFragment] })).toThrow(/"mark" keeps changing/);
  });
});

describe("a faulty file is refused with the place", () => {
  const refusal = (start) => expect.objectContaining({ code: "damaged", message: expect.stringContaining(start) });
  const loading = (text) => () => loadRules(text, { name: "r.json" });

  it.each([
    ["", "1:1: this is not JSON: it is empty"],
    ['{\n"sites": [', "2:11: this is not JSON: it is cut off"],
    ['{\r\n"a": [1,\r\n]}', "3:1: this is not JSON: no comma may follow the last item"],
    ["// ours\n{}", "1:1: this is not JSON: it has no comments"],
    ["{“a”: 1}", "1:2: this is not JSON: it needs straight double quotes"],
    ['{"a": "\\."}', "1:8: this is not JSON: a string has an unknown escape"],
    ["{}", "1:1: this is not a rule file"],
    ["7", "1:1: this must be an object"],
    ['{"urikit-rules": 3}', "1:18: urikit-rules is 3, which needs a later urikit"],
    ['{"urikit-rules": 1}', "1:1: sites is missing"],
    ['{"urikit-rules": 1, "sites": [\n{"hosts": [], "rules": []}]}', "2:11: sites[0].hosts is empty"],
    ['{"urikit-rules": 1, "sites": [\n{"hosts": ["https://a.example/"]}]}', "2:12: sites[0].hosts[0] is not a host"],
    ['{"urikit-rules": 1, "sites": [\n{"hosts": ["a.example,b.example"]}]}', "2:12: sites[0].hosts[0] is not a host"],
    ['{"providers": {"a b": {"urlPattern": "("}}}', '1:38: providers["a b"].urlPattern is not a regular expression'],
    ['{"providers": {"a": {"urlPattern": "a", "redirections": ["b"]}}}', "1:58: providers.a.redirections[0] has no"],
    ['[{"include": ["example.com"], "params": []}]', "1:15: [0].include[0] is not a match pattern"],
    ['["https://example.com/"]', "1:2: [0] must be an object"],
  ])("%j", (text, message) => expect(loading(text)).toThrow(refusal(`r.json:${message}`)));

  it("refuses a regular expression that is too long to compile quickly", () => {
    const withLength = (length) => loading({ providers: { a: { urlPattern: "a".repeat(length) } } });
    expect(withLength(1024)).not.toThrow();
    expect(withLength(1025)).toThrow(refusal("r.json: providers.a.urlPattern is a regular expression of over 1024"));
  });

  it.each([
    [{ rule: "drop-param" }, "rule is an unknown rule"],
    [{ rule: "drop-www", path: ["/a"] }, "path has no meaning here"],
    [{ rule: "drop-www", paths: ["a/*"] }, 'paths[0] must start with "/"'],
    [{ rule: "drop-www", paths: ["/a?b"] }, 'paths[0] cannot hold "?"'],
    [{ rule: "drop-www", paths: ["/a "] }, "paths[0] has white space"],
    [{ rule: "replace-path", from: "/a/", to: "/../" }, "to has a dot segment"],
    [{ rule: "replace-path", from: "/a", to: "/5%" }, 'to must have an escape for "%"'],
    [{ rule: "drop-params" }, "params is missing"],
    [{ rule: "drop-params", params: "a" }, "params must be a list"],
    [{ rule: "drop-params", params: ["a", "b=1"] }, "params[1] must be a name alone"],
    [{ rule: "drop-params", params: [" a"] }, "params[0] has white space"],
    [{ rule: "replace-path", from: "/a", to: "/a/b" }, 'to holds "from"'],
    [{ rule: "replace-path", from: "/a", to: "/b", at: "middle" }, "at must be"],
  ])("%j", (entry, message) => expect(loading(fileOf(entry))).toThrow(refusal(`r.json: sites[0].rules[0].${message}`)));
});
