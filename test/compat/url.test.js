import { inspect } from "node:util";
import fc from "fast-check";
import { UriError } from "urikit";
import { URL, URLSearchParams } from "urikit/url";
import { describe, expect, it } from "vitest";
import * as oracle from "whatwg-url";
import { absoluteUrl, anyText, forAll, host, token } from "../support/arbitraries.js";
import { missesOf } from "../support/outcomes.js";
import { describeShared, readJson, readWpt } from "../support/shared.js";

const SETTERS = ["href", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"];
const ATTRIBUTES = [...SETTERS, "origin", "searchParams"];

const pick = (object, names) => Object.fromEntries(names.map((name) => [name, String(object[name])]));

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error.name !== "TypeError" && !(error instanceof UriError)) throw error;
    return null;
  }
}

describeShared("web-platform-tests", () => {
  it.each([
    ["new URL", (input, base) => attempt(() => new URL(input, base))],
    ["URL.parse", URL.parse],
    ["URL.canParse", (input, base) => (URL.canParse(input, base) ? new URL(input, base) : null)],
  ])("%s gives every field of urltestdata.json", (_, make) => {
    const cases = [...readWpt("urltestdata.json"), ...readWpt("urltestdata-javascript-only.json")];
    const fields = (object, record) => ATTRIBUTES.filter((name) => name in record).map((name) => String(object[name]));
    const actual = (record) => {
      const url = make(record.input, record.base ?? undefined);
      return url && fields(url, record);
    };
    expect(cases).toHaveLength(892);
    expect(missesOf(cases, actual, (record) => (record.failure ? null : fields(record, record)))).toEqual([]);
  });

  it("passes setters_tests.json", () => {
    const { comment: _, ...groups } = readJson("conformance/wpt/setters_tests.json");
    const cases = Object.entries(groups).flatMap(([name, group]) => group.map((record) => ({ name, ...record })));
    const actual = ({ name, href, new_value, expected }) =>
      pick(Object.assign(new URL(href), { [name]: new_value }), Object.keys(expected));
    expect(cases).toHaveLength(278);
    expect(missesOf(cases, actual, ({ expected }) => expected)).toEqual([]);
  });

  it.each(["host", "hostname"])("passes toascii.json through the %s setter", (name) => {
    const cases = readWpt("toascii.json");
    const actual = ({ input }) => Object.assign(new URL("https://x/x"), { [name]: input })[name];
    expect(cases).toHaveLength(87);
    expect(missesOf(cases, actual, ({ output }) => output ?? "x")).toEqual([]);
  });

  it("passes urlencoded-parser.json", () => {
    const cases = readWpt("urlencoded-parser.json");
    const actual = ({ input }) => [...new URLSearchParams(input)];
    expect(cases.length).toBeGreaterThan(30);
    expect(missesOf(cases, actual, ({ output }) => output)).toEqual([]);
  });

  it("passes urlsearchparams-sort.json, alone and inside a URL", () => {
    const cases = readWpt("urlsearchparams-sort.json");
    const actual = ({ input }) => {
      const params = new URLSearchParams(input);
      const url = new URL(`?${input}`, "https://example.com/");
      params.sort();
      url.searchParams.sort();
      return [[...params], [...new URLSearchParams(url.search)]];
    };
    expect(cases.length).toBeGreaterThan(5);
    expect(missesOf(cases, actual, ({ output }) => [output, output])).toEqual([]);
  });
});

describe("against whatwg-url", () => {
  const scrap = fc.array(token, { maxLength: 4 }).map((tokens) => tokens.join(""));
  const common = fc.constantFrom("", ..."http file wss a blob 80 443 65536 h:80 localhost //a /C| ?a=1&b".split(" "));
  const value = fc.oneof(
    common,
    scrap,
    host,
    fc.tuple(host, scrap).map((parts) => parts.join(":")),
    anyText,
  );
  const name = fc.oneof(fc.constantFrom("a", "q", ""), scrap);
  const step = fc.oneof(
    { arbitrary: fc.tuple(fc.constantFrom(...SETTERS), value), weight: 3 },
    fc.tuple(fc.constantFrom("append", "set", "delete", "has", "get", "getAll", "sort"), name, name),
    fc.tuple(fc.constantFrom("delete", "has"), name),
  );
  const start = fc.oneof(
    absoluteUrl,
    fc.constantFrom("a:b  ?q#f", "a:/.//p", "a://", "a://h", "file:///C:/a", "file://h/", "blob:https://h:8/a"),
  );

  function history(Class, href, steps) {
    const url = Class.parse(href);
    if (url === null) return null;
    return steps.map(([key, ...args]) => [
      attempt(() => (SETTERS.includes(key) ? Reflect.set(url, key, args[0]) : url.searchParams[key](...args))),
      pick(url, ATTRIBUTES),
    ]);
  }

  it("any sequence of setters and searchParams operations gives the same URL", () => {
    forAll(start, fc.array(step, { minLength: 1, maxLength: 6 }), (href, steps) => {
      expect(history(URL, href, steps)).toEqual(history(oracle.URL, href, steps));
    });
  }, 30_000);

  it("any text gives the same parameters", () => {
    forAll(anyText, (text) => {
      expect([...new URLSearchParams(text)]).toEqual([...new oracle.URLSearchParams(text)]);
    });
  });
});

describe("iteration", () => {
  it.each([
    ["skips a pair when the current one is deleted", (url, name) => url.searchParams.delete(name), "ac"],
    ["misses a pair deleted ahead", (url) => url.searchParams.delete("b"), "ac"],
    ["reaches an appended pair", (url) => url.searchParams.set("d", ""), "abcd"],
    ["goes on in a new query", (url) => Reflect.set(url, "search", "x&y&z"), "ayz"],
    ["goes on in a new URL", (url) => Reflect.set(url, "href", "a:?x&y"), "ay"],
  ])("%s", (_, change, expected) => {
    const looped = new URL("https://example.com/?a&b&c");
    const called = new URL(looped);
    const seen = ["", ""];
    for (const [name] of looped.searchParams) {
      seen[0] += name;
      change(looped, name);
    }
    called.searchParams.forEach((_, name) => {
      seen[1] += name;
      change(called, name);
    });
    expect(seen).toEqual([expected, expected]);
  });

  it.each([
    ["entries", [["b", "2"]]],
    ["keys", ["b"]],
    ["values", ["2"]],
  ])("%s() goes on after a loop has left it", (method, rest) => {
    const iterator = new URLSearchParams("a=1&b=2")[method]();
    const [_first] = iterator;
    expect([...iterator]).toEqual(rest);
  });

  it("gives copies of the pairs", () => {
    const params = new URLSearchParams("a=1");
    params.entries().next().value[1] = "2";
    expect(params.get("a")).toBe("1");
  });
});

describe("Web IDL", () => {
  it.each([
    ["nothing", undefined, ""],
    ["null", null, "null="],
    ["a string with two marks", "??a", "%3Fa="],
    ["a record", { a: 1, b: [2, 3] }, "a=1&b=2%2C3"],
    ["a record whose keys become one", { "\uD800": "1", x: "2", "\uDC00": "3" }, "%EF%BF%BD=3&x=2"],
    ["a Map", new Map([["a", "1"]]), "a=1"],
    ["the runtime's URLSearchParams", new globalThis.URLSearchParams("a=1&a=2"), "a=1&a=2"],
  ])("URLSearchParams takes %s", (_, init, expected) => {
    expect(String(new URLSearchParams(init))).toBe(expected);
  });

  it.each([
    ["an invalid URL", () => new URL("/a")],
    ["an invalid base", () => new URL("https://example.com/", "")],
    ["an invalid href", () => Object.assign(new URL("a:b"), { href: "//" })],
    ["a missing URL", () => URL.canParse()],
    ["a missing value", () => new URLSearchParams().append("a")],
    ["a symbol", () => new URLSearchParams().get(Symbol())],
    ["a pair of three", () => new URLSearchParams([["a", "b", "c"]])],
    ["a string for a pair", () => new URLSearchParams(["ab"])],
    ["a missing callback", () => new URLSearchParams().forEach()],
  ])("throws a TypeError for %s", (_, action) => {
    expect(action).toThrow(TypeError);
  });

  it("has the required arguments as each function's length", () => {
    const { delete: remove, has, forEach } = URLSearchParams.prototype;
    const functions = [URL, URL.parse, URL.canParse, remove, has, forEach, URLSearchParams];
    expect(functions.map(({ length }) => length)).toEqual([1, 1, 1, 1, 1, 1, 0]);
  });

  it("keeps one searchParams object, whose size follows the URL", () => {
    const url = new URL("https://example.com/?a");
    const params = url.searchParams;
    url.href = "https://example.org/?b&c";
    expect(url.searchParams).toBe(params);
    expect(params.size).toBe(2);
  });

  it("shows itself as the built-in class does", () => {
    const url = new URL("https://example.com/?a=1");
    expect(JSON.stringify(url)).toBe('"https://example.com/?a=1"');
    expect(Object.prototype.toString.call(url)).toBe("[object URL]");
    expect(inspect(url)).toContain("hostname: 'example.com'");
    expect(inspect(url.searchParams)).toBe("URLSearchParams [ [ 'a', '1' ] ]");
  });
});
