import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FULL } from "../../src/api/full-edition.js";
import { applySteps } from "../../src/meaning/normalize/normal-form.js";
import { isNormalUrl } from "../../src/meaning/normalize/shortcut.js";
import { Report } from "../../src/syntax/core/problem.js";
import { isRefused } from "../../src/syntax/whatwg/refusal.js";
import { resolveWebUrl } from "../../src/syntax/whatwg/resolve-shortcut.js";
import { parseWebUrl, withWebQuery } from "../../src/syntax/whatwg/shortcut.js";
import { whatwg } from "../../src/syntax/whatwg/standard.js";
import { absoluteUrl, anyText, forAll, host, mutated, relativeReference, webUrl } from "../support/arbitraries.js";
import { fieldsOf, STANDARDS } from "../support/outcomes.js";

const nearlyNormal = fc.oneof(
  mutated(webUrl),
  anyText,
  host.map((name) => `http://${name}/`),
  mutated(webUrl.map((text) => text.replace(/^https?/, "file"))),
  mutated(fc.constantFrom("file:///C:/a/.b", "file://localhost/a", "http://h/日本/.é/a.b")),
);

// Every byte, as itself and escaped in either case, in every position.
const EVERY_BYTE = [...Array(256).keys()]
  .flatMap((byte) => {
    const hex = byte.toString(16).padStart(2, "0");
    return [String.fromCharCode(byte), `%${hex}`, `%${hex.toUpperCase()}`];
  })
  .flatMap((unit) => ["$/", "a$/", "h/$", "h/a$b", "h/?$", "h/#$"].map((at) => `http://${at.split("$").join(unit)}`));

// A parser that is given a report takes no shortcut.
const parseInFull = (standard, text) => standard.parse(text, null, new Report());

describe.each([
  {
    name: "the parser's shortcut",
    accepts: (text) => parseWebUrl(whatwg, text) !== null,
    verify(text) {
      expect(fieldsOf(parseWebUrl(whatwg, text))).toEqual(fieldsOf(parseInFull(whatwg, text)));
    },
  },
  {
    name: "normalize's shortcut",
    accepts: isNormalUrl,
    verify(text) {
      for (const standard of STANDARDS.map(FULL.standard)) {
        const uri = parseInFull(standard, text);
        expect(uri?.href).toBe(text);
        expect(standard.toUri(uri)).toBe(text);
        for (const level of ["syntax", "scheme"]) expect(applySteps(uri, standard, level)).toBe(text);
      }
    },
  },
])("$name", ({ accepts, verify }) => {
  it("takes ordinary web URLs", () => {
    forAll(webUrl, (text) => accepts(text));
  });

  it("equals the general path or declines", () => {
    forAll(fc.oneof(webUrl, nearlyNormal).filter(accepts), verify);
  });

  it("does so for every byte in every component", () => {
    const accepted = EVERY_BYTE.filter(accepts);
    expect(accepted.length).toBeGreaterThan(1000);
    for (const text of accepted) verify(text);
  });
});

describe("the shortcut for refusing", () => {
  const start = fc.constantFrom("http://", "HTTPS://", "file://", "sc://", "http:/", " http://", "ht\ttp://", "");
  const piece = fc.constantFrom(..."aCx07:@/\\?#[]|< .\t\x01%\u0338", "%20", "%3c", "256", "0256", "1.2.3.", "70000");
  const texts = fc.tuple(start, fc.array(piece, { maxLength: 6 })).map(([first, rest]) => first + rest.join(""));

  it.each([
    "see also: a",
    "https://",
    "http://u@/",
    "http://a b/",
    "ws://a:b",
    "sc://a:70000",
    "http://[host]",
    "http://1.2.3.256",
  ])("takes %j", (text) => expect(isRefused(text)).toBe(true));

  it.each([
    "http://a:b@c/",
    "http://a:065535",
    "http://a: ",
    "http://1.2.3.0256",
    "file://C:/",
    "sc://",
    "sc://a:b\\@c",
    "sc://a%20b",
    "http://a<\u0338b",
  ])("leaves %j, which is valid", (text) =>
    expect([isRefused(text), parseInFull(whatwg, text) === null]).toEqual([false, false]),
  );

  it("refuses nothing that the parser accepts", () => {
    forAll(fc.oneof(texts, nearlyNormal).filter(isRefused), (text) => parseInFull(whatwg, text) === null);
  });
});

describe("the shortcut for resolving", () => {
  const climbing = fc
    .tuple(fc.array(fc.constantFrom("../", "./", "/")), relativeReference)
    .map(([dots, rest]) => dots.join("") + rest);
  const references = fc.oneof(climbing, mutated(climbing), anyText);

  it("takes ordinary references", () => {
    const base = parseInFull(whatwg, "https://example.com/a/b?c");
    for (const text of ["d", "../d", "/d?e", "?e", "//example.org"])
      expect(resolveWebUrl(whatwg, text, base)).not.toBeNull();
  });

  it("equals the general path or declines", () => {
    forAll(references, fc.oneof(webUrl, absoluteUrl), (text, written) => {
      const base = parseInFull(whatwg, written);
      const quick = base && resolveWebUrl(whatwg, text, base);
      fc.pre(quick !== null);
      expect(fieldsOf(quick)).toEqual(fieldsOf(whatwg.parse(text, base, new Report())));
    });
  });
});

it("the parser leaves nothing to normalise in an http(s) URL without escapes", () => {
  forAll(nearlyNormal, (text) => {
    const uri = parseInFull(whatwg, text);
    fc.pre(/^https?:[^%]*$/.test(uri?.href));
    expect(applySteps(uri, whatwg, "scheme")).toBe(uri.href);
  });
});

describe("the shortcut for a new query", () => {
  function verify(text, query) {
    const uri = parseInFull(whatwg, text);
    const quick = uri && withWebQuery(uri, query);
    if (quick !== null) expect(fieldsOf(quick)).toEqual(fieldsOf(uri.with({ query })));
    return quick !== null;
  }

  it("takes ordinary web URLs", () => forAll(webUrl, (text) => verify(text, "a=1&b")));

  it("equals an edit or declines", () => {
    const query = fc.oneof(anyText, mutated(fc.constant("a=%C3%A9&b")), fc.constantFrom("", null));
    forAll(fc.oneof(webUrl, nearlyNormal, absoluteUrl), query, (...both) => void verify(...both));
  });

  it("does so for every byte", () => {
    for (const text of EVERY_BYTE) {
      verify(text, "a");
      verify("https://h/a?b#c", text);
    }
  });
});
