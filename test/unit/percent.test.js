import fc from "fast-check";
import { decode, decodeBytes, encode, parseQuery } from "urikit/percent";
import { describe, expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";
import { errorOf } from "../support/outcomes.js";

const ASCII = [...String.fromCharCode(...Array(128).keys())];
const KEPT_PUNCTUATION = [
  [undefined, "-._~"],
  ["host", "!$&'()*+,-.;=_~"],
  ["userinfo", "!$&'()*+,-.:;=_~"],
  ["segment", "!$&'()*+,-.:;=@_~"],
  ["path", "!$&'()*+,-./:;=@_~"],
  ["query", "!$&'()*+,-./:;=?@_~"],
  ["fragment", "!$&'()*+,-./:;=?@_~"],
  ["parameter", "!$()*,-./:?@_~"],
  ["form", "*-._"],
];

describe("encode", () => {
  it.each(KEPT_PUNCTUATION)("for %s keeps letters, digits and %s", (component, punctuation) => {
    const kept = ASCII.filter((character) => encode(character, { component }) === character).join("");
    expect(kept.replace(/[a-z\d]/gi, "")).toBe(punctuation);
    expect(kept).toHaveLength(punctuation.length + 62);
  });

  it.each([
    ["%41\n", undefined, "%2541%0A"],
    ["é!😀", undefined, "%C3%A9%21%F0%9F%98%80"],
    ["1 + %20", "form", "1+%2B+%2520"],
  ])("writes %j for %s as %s", (text, component, expected) => {
    expect(encode(text, { component })).toBe(expected);
  });

  it("refuses a lone surrogate and an unknown component", () => {
    expect(errorOf(() => encode("a\uD800"))).toMatchObject({ code: "lone-surrogate", start: 1, end: 2 });
    expect(errorOf(() => encode("a", { component: "toString" })).code).toBe("unknown-component");
  });

  it("is undone by decode", () => {
    const components = KEPT_PUNCTUATION.map(([component]) => component).filter((name) => name !== "form");
    forAll(fc.oneof(anyText, fc.string({ unit: "binary" })), fc.constantFrom(...components), (text, component) => {
      expect(decode(encode(text.toWellFormed(), { component }))).toBe(text.toWellFormed());
    });
  });
});

describe("decode", () => {
  it.each([
    ["%2541", "%41"],
    ["a+b%20c", "a+b c"],
    ["100% %4 %zz", "100% %4 %zz"],
    ["%ef%bb%bf%F4%8F%BF%BF", "\uFEFF\u{10FFFF}"],
  ])("reads %s", (text, expected) => {
    expect(decode(text)).toBe(expected);
  });

  it.each(["%E9", "%80", "%C0%AF", "%E0%80%AF", "%ED%A0%80", "%F4%90%80%80", "%E6%97"])("refuses %s", (bytes) => {
    expect(errorOf(() => decode(`a${bytes}`))).toMatchObject({ code: "invalid-utf-8", start: 1 });
  });

  it.each([
    ["", []],
    ["é%E9", [0xc3, 0xa9, 0xe9]],
    ["%%41%4", [0x25, 0x41, 0x25, 0x34]],
  ])("gives the bytes of %j", (text, bytes) => {
    expect(decodeBytes(text)).toEqual(Uint8Array.from(bytes));
  });
});

describe("parseQuery", () => {
  it.each([
    ["a", {}, "a", null],
    ["a=", {}, "a", ""],
    ["a%3D=b=%26", {}, "a=", "b=&"],
    ["a=%E9+", {}, "a", "%E9+"],
    ["a+b=+%2B", { form: true }, "a b", " +"],
  ])("reads %s with %j", (raw, options, name, value) => {
    expect(parseQuery(raw, options)).toEqual([{ name, value, raw }]);
  });

  it("loses nothing", () => {
    forAll(fc.array(fc.oneof(anyText, fc.constant("")), { maxLength: 3 }), (pairs) => {
      const query = pairs.join("&");
      expect(
        parseQuery(query)
          .map(({ raw }) => raw)
          .join("&"),
      ).toBe(query);
    });
  });
});
