import fc from "fast-check";
import fastUri from "fast-uri";
import uriJs from "uri-js";
import ours from "urikit/uri-js";
import { describe, expect, it } from "vitest";
import { readTidy } from "../../src/compat/uri-js-shortcut.js";
import { anyText, forAll, mutated, relativeReference, SETTINGS, webUrl } from "../support/arbitraries.js";
import { missesOf } from "../support/outcomes.js";
import { describeShared, readText } from "../support/shared.js";

const { equal, normalize, parse, resolve, resolveComponents, serialize } = ours;

describe("agrees with both packages", () => {
  it.each([
    ["parse", ["uri://user:pass@example.com:123/one/two.three?q1=a1&q2=a2#body"]],
    ["parse", ["HTTP://Example.com/%7e é?[a]#b c"]],
    ["normalize", ["//[2001:db8::7%25en1]"]],
    ["parse", ["wss://example.com/foo?bar=baz"]],
    ["parse", ["urn:example:foo"]],
    ["parse", ["urn:uuid:x"]],
    ["parse", ["http:/a"]],
    ["parse", ["a://b c/"]],
    ["parse", ["mailto:a@é.example,b@example.com?subject=A&body=b%20c"]],
    ["parse", ["/a", { reference: "absolute" }]],
    ["serialize", [{ scheme: "http", host: "example.com", port: 80, fragment: "a b" }]],
    ["serialize", [{ scheme: "http", host: "a/b@c", path: "/a?b", query: "#" }]],
    ["serialize", [{ host: "::1", path: "a" }]],
    ["serialize", [{ path: "/a/../b" }, { absolutePath: true }]],
    ["serialize", [{ scheme: "http", host: "h", path: "/a" }, { reference: "suffix" }]],
    ["serialize", [{ scheme: "mailto", to: ["a@é.example"], subject: "a b", headers: { cc: "c@example.com" } }]],
    ["resolve", ["uri://a/b/c/d?q", "../../g"]],
    ["resolve", ["", "#/a b"]],
    ["resolve", ["http://h/", "//g:080"]],
    ["resolve", ["http://h/a", "http:b", { tolerant: true }]],
    ["resolve", ["http://h/a", "b", null]],
    ["normalize", ["HTTP://ABC.com:80/%7Esmith/a%2fb"]],
    ["normalize", ["//[2001:0:0DB8::0:0001]"]],
    ["normalize", ["//[0::FFFF:192.0.2.1]"]],
    ["normalize", ["http://é.a_b.example/"]],
    ["normalize", ["http://%C3%A9.example/"]],
    ["normalize", ["http:/%7e"]],
    ["normalize", ["http://h/%E9"]],
    ["normalize", ["urn:uuid:F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6"]],
    ["normalize", [{ scheme: "HTTP", host: "H" }]],
    ["equal", ["example://a/b/c/%7Bfoo%7D", "eXAMPLE://a/./b/../b/%63/%7bfoo%7d"]],
    ["equal", ["WS://ABC.COM:80/chat#one", "ws://abc.com/chat"]],
    ["equal", ["http://h/A", "http://h/a"]],
  ])("%s %j", (name, args) => {
    const [actual, ...theirs] = [ours, uriJs, fastUri].map((library) => library[name](...structuredClone(args)));
    expect(theirs).toEqual([actual, actual]);
  });
});

describe("follows the RFC where they differ or lose data", () => {
  it.each([
    ["http://h/a/%2e%2e/b", "http://h/b"],
    ["ws://h/a/%2e%2e/b", "ws://h/b"],
    ["../a/../../b", "../../b"],
    ["http://0x7f/", "http://0x7f/"],
    ["http://192.068.001.000/", "http://192.068.001.000/"],
    ["x://É/", "x://%C3%89/"],
    ["a:/.//b", "a:/.//b"],
    [":a", ":a"],
    ["data:,a/../b", "data:,a/../b"],
    ["urn:a:b/../%41", "urn:a:b/../%41"],
    ["ws://h/a?b?c", "ws://h/a?b?c"],
  ])("normalizes %s to %s", (input, expected) => {
    expect(normalize(input)).toBe(expected);
  });

  it.each([
    [{ path: "a:b" }, "./a:b"],
    [{ path: "//a" }, "/.//a"],
    [{ scheme: "http", host: "a／b.é" }, "http://a%EF%BC%8Fb.%C3%A9/"],
  ])("serializes %j so that it reads back in the same components", (components, expected) => {
    expect(serialize(components)).toBe(expected);
  });
});

it.each([" a", "%6Aavascript:a", "http://h:99999/", "http://a b/", "http://a\\b/", "/100%"])(
  "describes the fault of %j in fast-uri's words, and leaves the text alone",
  (text) => {
    expect(parse(text).error).toBeDefined();
    expect(parse(text).error).toBe(fastUri.parse(text).error);
    expect(normalize(text)).toBe(text);
  },
);

it("keeps an IPv6 zone in the host", () => {
  expect(parse("//[2001:db8::7%25en1]").host).toBe("2001:db8::7%en1");
});

it("gives the addresses of a malformed mailto beside the error", () => {
  expect(parse("mailto:Ada,b@example.com")).toMatchObject({ to: ["Ada", "b@example.com"], error: expect.any(String) });
});

it("resolves component objects, and leaves its arguments alone", () => {
  const [base, relative] = [parse("http://h/a/b?q"), { path: "../c", fragment: "d" }].map(Object.freeze);
  expect(resolveComponents(base, relative)).toEqual({ scheme: "http", host: "h", path: "/c", fragment: "d" });
});

describeShared("agrees with fast-uri on a crawl", () => {
  const linesOf = (name) => readText(`corpus/${name}`).replace(/\n$/, "").split("\n");
  const references = linesOf("web-crawl-refs.txt");
  const links = linesOf("web-crawl.txt").map((base, line) => [base, references[line]]);

  it.each([
    ["resolve", (library) => (link) => library.resolve(...link)],
    ["normalize", (library) => (link) => link.map((text) => library.normalize(text))],
  ])("%s", (_, using) => {
    expect(links).toHaveLength(8988);
    expect(missesOf(links, using(ours), using(fastUri))).toEqual([]);
  });
});

describe("the shortcut gives what the general path gives", () => {
  // Any options object, even an empty one, bypasses the shortcut.
  const text = fc.oneof(webUrl, mutated(webUrl), relativeReference, anyText);

  it("on input of which it takes a good share", () => {
    const texts = fc.sample(text, SETTINGS);
    expect(texts.filter((input) => readTidy(input) !== null).length).toBeGreaterThan(texts.length / 5);
  });

  it.each([
    ["parse", parse],
    ["normalize", normalize],
  ])("in %s", (_, call) => {
    forAll(text, (input) => {
      expect(call(input)).toEqual(call(input, {}));
    });
  });

  it("in resolve", () => {
    forAll(fc.oneof(webUrl, text), text, (base, reference) => {
      expect(resolve(base, reference)).toBe(resolve(base, reference, {}));
    });
  });
});

it("nothing throws for a string", () => {
  const options = fc.option(
    fc.record(
      {
        scheme: fc.constantFrom("http", "ws", "urn", "mailto"),
        reference: fc.constantFrom("suffix", "absolute"),
        ...Object.fromEntries(["iri", "unicodeSupport", "domainHost", "tolerant"].map((name) => [name, fc.boolean()])),
      },
      { requiredKeys: [] },
    ),
    { nil: undefined },
  );
  forAll(anyText, anyText, options, (a, b, given) => {
    const target = resolveComponents(parse(a, given), parse(b, given), given);
    const results = [serialize(target, given), resolve(a, b, given), normalize(a, given), equal(a, b, given)];
    expect(results.map((result) => typeof result)).toEqual(["string", "string", "string", "boolean"]);
  });
}, 30_000);
