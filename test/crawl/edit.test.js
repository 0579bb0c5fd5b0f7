import fc from "fast-check";
import { appendParam, appendSegments, getParam, parse, removeParam, setParam, spliceSegments, tryParse } from "urikit";
import { setParams } from "urikit/web";
import { describe, expect, it } from "vitest";
import { forAll, token, urlLike } from "../support/arbitraries.js";
import { attempt } from "../support/outcomes.js";

const SITE = "https://example.com";
const QUERY = `${SITE}/?q=%93%FA&flag&s=a%20b&p=1`;
const COMPONENTS = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"];

describe("an edit changes no other byte", () => {
  it.each([
    [QUERY, (uri) => setParam(uri, "p", "2"), `${SITE}/?q=%93%FA&flag&s=a%20b&p=2`],
    [QUERY, (uri) => removeParam(uri, "flag"), `${SITE}/?q=%93%FA&s=a%20b&p=1`],
    [QUERY, (uri) => appendParam(uri, "p", "a&b=c#d+"), `${QUERY}&p=a%26b%3Dc%23d%2B`],
    [`${SITE}/?%70=1&&x&p=2`, (uri) => setParam(uri, "p", null), `${SITE}/?%70&&x`],
    [`${SITE}/?p=1#f`, (uri) => removeParam(uri, "p"), `${SITE}/#f`],
    [`${SITE}/%7e/?q`, (uri) => appendSegments(uri, "a/b", "%2e%2e"), `${SITE}/%7e/a%2Fb/%252e%252e?q`],
    [`${SITE}/%e9/b/c`, (uri) => spliceSegments(uri, 1, 1), `${SITE}/%e9/c`],
    [`${SITE}/a`, (uri) => uri.with({ userinfo: "u@x/", path: "b?#" }), "https://u%40x%2F@example.com/b%3F%23"],
  ])("%s, case %#", (input, edit, expected) => expect(edit(parse(input)).href).toBe(expected));

  it("reads a parameter decoded", () => {
    expect(["s", "flag", "q", "x"].map((name) => getParam(parse(QUERY), name))).toEqual(["a b", "", "%93%FA", null]);
  });
});

describe("an edit takes a relative reference", () => {
  it.each([
    [() => setParam("/s?q=1", "page", 2), "/s?q=1&page=2"],
    [() => setParam("?f[a]=é b|\\&p=100%#x#y", "p", [1, true]), "?f[a]=é b|\\&p=1&p=true#x#y"],
    [() => setParam("../s?q=1", "q", undefined), "../s"],
    [() => appendParam("//Example.com?t=1", "t", 2n), "//Example.com?t=1&t=2"],
    [() => removeParam("/a|b?x&y", "x"), "/a|b?y"],
    [() => appendSegments("/a/?q", "b c"), "/a/b%20c?q"],
    [() => appendSegments("", "javascript:a"), "./javascript:a"],
    [() => spliceSegments("/a|/example.org", 0, 1, ""), "/.//example.org"],
    [() => setParam("/a|b", "p", 1).with({ path: "/\\c?\r\n" }), "/%5Cc%3F%0D%0A?p=1"],
  ])("case %#", (edit, expected) => expect(edit().href).toBe(expected));

  it("but no broken URL", () => {
    for (const text of ["https://exa mple.com/", "ht tp://example.com/"])
      expect(() => setParam(text, "p", 1)).toThrow();
  });

  it("as getParam does, which reads a URL as the parser would", () => {
    expect(getParam("/s?q=a+b#q=c", "q")).toBe("a b");
    forAll(urlLike, (text) => {
      const uri = tryParse(text.toWellFormed());
      for (const { name } of uri?.params ?? [])
        if (!/%/.test(name + getParam(uri, name)))
          expect(getParam(text.toWellFormed(), name)).toBe(getParam(uri, name));
    });
  });
});

it("setParam and setParams have the same rules", () => {
  const single = fc.constantFrom("", "a&b é+", 0, 1.5, 7n, false, null, undefined);
  const query = fc.array(fc.constantFrom(..."pq=&+|%#", "%70"), { maxLength: 6 }).map((pieces) => pieces.join(""));
  const start = fc.constantFrom("/s", "/s?", "?", `${SITE}/?`, "urn:a:b?");
  forAll(start, query, fc.oneof(single, fc.array(single, { maxLength: 2 })), (before, rest, value) => {
    expect(setParam(before + rest, "p", value).href).toBe(setParams(before + rest, { p: value }));
  });
  for (const value of [{}, new Date(0), () => 1, [[1]]]) {
    expect(() => setParam("/", "p", value)).toThrow('the value of "p" must be');
    expect(() => setParams("/", { p: value })).toThrow('the value of "p" must be');
  }
});

describe("an impossible edit throws", () => {
  it.each([
    [`${SITE}/a`, (uri) => appendSegments(uri, "..")],
    [`${SITE}/a`, (uri) => uri.with({ host: "example.org/x" })],
    [`${SITE}/a`, (uri) => uri.with({ host: "u@example.org" })],
    [`${SITE}/a`, (uri) => uri.with({ host: null })],
    [`${SITE}/a`, (uri) => uri.with({ port: 65_536 })],
    [`${SITE}/a`, (uri) => uri.with({ hostname: "example.org" })],
    ["mailto:a@example.com", (uri) => uri.with({ host: "example.org" })],
    ["file://h/", (uri) => uri.with({ port: "" })],
    ["mailto:a@example.com", (uri) => uri.with({ port: 25 })],
  ])("%s, case %#", (input, edit) => {
    expect(() => edit(parse(input))).toThrow(expect.objectContaining({ code: "impossible-edit" }));
  });
});

describe("laws", () => {
  const uri = fc
    .tuple(urlLike, fc.constantFrom("whatwg", "rfc3986", "rfc3987"))
    .map(([text, standard]) => tryParse(text, { standard }))
    .filter(Boolean);
  const value = fc.array(token, { maxLength: 4 }).map((tokens) => tokens.join("").toWellFormed());
  const others = (from, name) => COMPONENTS.filter((other) => other !== name).map((other) => from[other]);

  it("a value never spills into another component", () => {
    forAll(uri, fc.constantFrom(...COMPONENTS.slice(1)), value, (before, name, text) => {
      const after = attempt(() => before.with({ [name]: text }));
      if (after !== null) expect(others(after, name)).toEqual(others(before, name));
    });
  });

  it("a parameter reads back as it was set, and the others keep their bytes", () => {
    forAll(uri, value, value, (before, name, text) => {
      const after = setParam(before, name, text);
      const rest = ({ params }) => params.filter((param) => param.name !== name).map(({ raw }) => raw);
      expect([getParam(after, name), rest(after), others(after, "query")]).toEqual([
        text,
        rest(before),
        others(before, "query"),
      ]);
    });
  });

  it("an appended segment stays below the path", () => {
    forAll(uri, value, (before, name) => {
      const after = attempt(() => appendSegments(before, name));
      if (after === null) return;
      expect(after.path.startsWith(before.path)).toBe(true);
      expect([after.segments.at(-1) ?? "", others(after, "path")]).toEqual([name, others(before, "path")]);
    });
  });
});
