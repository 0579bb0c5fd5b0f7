import assert from "node:assert";
import * as urikit from "urikit";
import * as charsets from "urikit/charsets";
import { registrableDomain, surt } from "urikit/crawl";
import { display } from "urikit/display";
import { formatLink } from "urikit/links";
import * as percent from "urikit/percent";
import * as rfc from "urikit/rfc";
import * as schemes from "urikit/schemes";
import uriJs from "urikit/uri-js";
import { URLSearchParams as OurParams, URL as OurURL } from "urikit/url";
import * as xpath from "urikit/xpath";
import { describe, expect, it, vi } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";
import { errorOf, fieldsOf } from "../support/outcomes.js";

const { parse, tryParse, standards } = urikit;
const [A, B] = ["https://a.example/", "https://b.example/x"];

/** As Vue's `reactive` does, it wraps whatever object is read through it. */
const deepProxy = (target) =>
  new Proxy(target, {
    get(...args) {
      const value = Reflect.get(...args);
      return typeof value === "object" && value !== null ? deepProxy(value) : value;
    },
  });

describe.each([
  ["a Uri", parse],
  ["a Uri of urikit/rfc", rfc.parse],
  ["a URL", (text) => new OurURL(text)],
])("%s", (_, make) => {
  it("equals its like and differs from another", () => {
    assert.deepStrictEqual(make(A), make(A));
    expect(make(A)).toStrictEqual(make(A));
    assert.notDeepStrictEqual(make(A), make(B));
    assert.notDeepEqual(make(A), make(B));
    expect(make(A)).not.toEqual(make(B));
  });

  it("keeps its href in a copy", () => {
    expect([{ ...make(B) }.href, structuredClone(make(B)).href]).toEqual([B, B]);
  });
});

it("a Uri is equal however it was come by", () => {
  assert.deepStrictEqual(parse("HTTPS://B.example:443/./x"), parse(B));
  assert.deepStrictEqual(parse(A).with({ host: "b.example", path: "x" }), parse("x", { base: B }));
  forAll(anyText, (text) => {
    const uri = tryParse(text);
    if (uri !== null) assert.deepStrictEqual(parse(uri), uri);
  });
});

it("a URL is compared as it is now, and so are its parameters", () => {
  const url = new OurURL(A);
  url.searchParams.append("a", "1");
  assert.deepStrictEqual(url, new OurURL(`${A}?a=1`));
  assert.notDeepStrictEqual(url, new OurURL(A));
  assert.deepStrictEqual(url.searchParams, new OurParams("a=1"));
  assert.notDeepStrictEqual(url.searchParams, new OurParams("a=2"));
});

it("a URL writes its query when it is read, and not after each change", () => {
  const url = new OurURL(`${A}#top`);
  const written = vi.spyOn(url.searchParams, "toString");
  for (const name of "abc") url.searchParams.append(name, "1");
  url.pathname = "x";
  expect([url.href, url.search]).toEqual([`${A}x?a=1&b=1&c=1#top`, "?a=1&b=1&c=1"]);
  expect(written).toHaveBeenCalledTimes(1);
});

it.each(standards.map(({ id }) => id))("a Uri under %s works behind a Proxy", (standard) => {
  const uri = parse("http://example.com/a?b=1", { standard });
  const proxied = deepProxy(uri);
  expect(fieldsOf(proxied)).toEqual(fieldsOf(uri));
  expect(urikit.setParam(proxied, "b", "2").href).toBe("http://example.com/a?b=2");
  expect(urikit.resolve("c", proxied, { standard })).toBe(urikit.resolve("c", uri, { standard }));
});

describe("an identifier is a string, a Uri or a URL", () => {
  const WEB = "https://www.example.com/a/b?p=1";
  const ofBoth = (names) => [urikit, rfc].flatMap((entry) => names.split(" ").map((name) => entry[name]));
  const THROWING = [
    ...ofBoth("parse normalize explain toUri toIri"),
    ...ofBoth("resolve relativize equivalent").flatMap((call) => [(url) => call(url, A), (url) => call(A, url)]),
    ...[urikit.getParam, urikit.setParam, urikit.appendParam, urikit.removeParam, urikit.appendSegments].map(
      (call) => (url) => call(url, "p", "2"),
    ),
    (url) => urikit.spliceSegments(url, 0, 1),
    (url) => charsets.transcode(url, {}),
    (url) => charsets.recoveryCandidates(url, { charset: "latin1" }),
    ...[display, formatLink, surt, registrableDomain, schemes.parseScheme, schemes.https.parse],
    ...[xpath.resolveUri, xpath.iriToUri, xpath.escapeHtmlUri],
    ...[uriJs.parse, (url) => uriJs.resolve(url, "c"), (url) => uriJs.resolve(A, url)],
  ];
  const ANSWERING = [...ofBoth("tryParse isValid check tryNormalize"), urikit.agreedHost, urikit.compareStandards];
  // These take a record of components too, so no object is an error.
  const OF_COMPONENTS = [uriJs.normalize, (url) => uriJs.equal(url, WEB)];

  it.each([parse(WEB), new URL(WEB), new OurURL(WEB)])("%o gives what its text gives", (value) => {
    for (const call of [...THROWING, ...ANSWERING, ...OF_COMPONENTS]) expect(call(value)).toEqual(call(WEB));
    expect(schemes.file.toPath(new URL("file:///a%20b"), { platform: "posix" })).toBe("/a b");
  });

  it.each([[42], [{}], [[WEB]], [{ href: WEB }], [Symbol("a")], [Object.create(null)]])("%o is one error", (value) => {
    const readers = Object.values(schemes).flatMap((scheme) => scheme.parse ?? []);
    const errors = [...THROWING, ...readers].map((call) => errorOf(() => call(value)));
    const said = [...errors, ...urikit.check(value)].map(({ code, message }) => `${code}: ${message}`);
    expect(new Set(said)).toEqual(new Set(["not-a-string: expected a string, a Uri or a URL"]));
    expect([urikit.isValid(value), tryParse(value), urikit.agreedHost(value)]).toEqual([false, null, null]);
  });
});

it.each([[42], [{}], [["a"]], [new URL(A)]])("%o is one error where a text is wanted", (value) => {
  const calls = [
    ...[percent.encode, percent.decode, percent.decodeBytes, percent.parseQuery, xpath.encodeForUri],
    ...[charsets.encode, charsets.decode].map((call) => (text) => call(text, { charset: "latin1" })),
    ...[urikit.getParam, urikit.setParam, urikit.appendParam, urikit.removeParam, urikit.appendSegments].map(
      (call) => (name) => call(A, name, "1"),
    ),
  ];
  expect(new Set(calls.map((call) => errorOf(() => call(value)).code))).toEqual(new Set(["not-a-string"]));
});

describe("auto", () => {
  it.each([
    ["https://example.com/a b", "whatwg"],
    ["gopher://h/0/../a", "rfc3987"],
    ["gopher://h/0/a b", "leiri"],
    ["ed2k://|server|192.0.2.1|4661|/", "auto"],
  ])("reads %s by %s", (text, standard) => {
    const uri = parse(text, { standard: "auto" });
    expect(uri.standard).toBe(standard);
    expect(fieldsOf(parse(text, { standard }))).toEqual(fieldsOf(uri));
  });

  it.each(["go\tpher://h/0/../a", "gopher\n://h/0/../a", "ld\rap://h/a/../b"])("sees the scheme of %j", (text) => {
    expect(urikit.normalize(text)).toBe(text.replace(/\s/, ""));
  });

  it("accepts just what normalize does", () => {
    const schemed = anyText.chain((text) =>
      anyText.map((rest) => ["ed2k:", "pack:", "news:", ""][text.length % 4] + rest),
    );
    forAll(schemed, (text) => urikit.isValid(text, { standard: "auto" }) === (urikit.tryNormalize(text) !== null));
  });
});

describe("agreedHost", () => {
  it.each(["?ids[]=1", "?q=a|b", "?d=100%", "a b", "\\evil.example", "#a#b"])("is not in doubt for /%s", (rest) => {
    expect(urikit.agreedHost(`https://good.example/${rest}`)).toBe("good.example");
    expect(urikit.agreedHost(`/a/${rest}`, { base: `https://good.example/${rest}` })).toBe("good.example");
  });

  it.each([
    "https://good.example\\/a",
    "/\\good.example/",
    "/\t/good.example/",
    " //good.example/",
    "https://a|b@good.example/",
  ])("is null for %j, whose fault lies in or before a browser's authority", (text) =>
    expect(urikit.agreedHost(text, { base: "https://good.example/" })).toBeNull(),
  );
});
