import fc from "fast-check";
import { appendParam, appendSegments, getParam, parse, removeParam, setParam, spliceSegments, tryParse } from "urikit";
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
