import { inspect } from "node:util";
import { isValid, normalize, parse, relativize, resolve, tryParse, tryResolve } from "urikit";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { errorOf, STANDARDS } from "../support/outcomes.js";

describe("UriError", () => {
  it.each([
    ["whatwg", "http://h:8o80/", "port-invalid", "8o80"],
    ["whatwg", " ht\ttp://h:65\n536/", "port-out-of-range", "65\n536"],
    ["whatwg", "http://a b/", "domain-to-ASCII", " "],
    ["whatwg", "http://[::1/", "IPv6-unclosed", "[::1"],
    ["whatwg", "http://1.2.3.256/", "IPv4-out-of-range-part", "1.2.3.256"],
    ["whatwg", "http://u@/", "host-missing", ""],
    ["rfc3986", "/a😀b", "invalid-character", "😀"],
    ["rfc3986", "/100%", "invalid-percent-encoding", "%"],
    ["rfc3986", "//[::g]/", "invalid-ip-literal", "[::g]"],
    ["rfc3987", "/😀\u202E", "bidi-formatting-character", "\u202E"],
    ["rfc3987", "/\uE000", "private-use-character", "\uE000"],
    ["rfc3987", "/\uD800", "lone-surrogate", "\uD800"],
  ])("under %s, locates the fault of %j: %s", (standard, input, code, span) => {
    const error = errorOf(() => parse(input, { standard }));
    expect(error).toMatchObject({ name: "UriError", code, input });
    expect(input.slice(error.start, error.end)).toBe(span);
  });

  it("is a TypeError, and one class in both entries", () => {
    expect(errorOf(() => rfc.parse("%"))).toBeInstanceOf(TypeError);
    expect(errorOf(() => parse("%"))).toBeInstanceOf(rfc.UriError);
  });

  it.each(STANDARDS)("shows no password when logged, under %s", (standard) => {
    for (const text of ["http://u:hunter2@a b/", "http://u:hunter2/x@h/", "http://u:hunter2@["]) {
      expect(inspect(errorOf(() => parse(text, { standard })))).not.toContain("hunter2");
      expect(inspect(errorOf(() => resolve("a", text, { standard })))).not.toContain("hunter2");
    }
  });

  it.each([[undefined], [null], [42], [["http://h/"]]])("names %j as not a string", (input) => {
    expect(errorOf(() => parse(input)).code).toBe("not-a-string");
    expect(errorOf(() => normalize(input)).code).toBe("not-a-string");
    expect(isValid(input)).toBe(false);
  });
});

describe("options", () => {
  it.each([
    ["Note: hello", {}, true],
    ["http://h/a b", {}, true],
    ["http://h/a b", { strict: true }, false],
    ["http://h/a%20b", { strict: true }, true],
    ["N/A", { standard: "rfc3986" }, true],
    ["N/A", { standard: "rfc3986", absolute: true }, false],
    ["a:b#c", { standard: "rfc3986", absolute: true }, true],
    ["//h/", { base: "http://h/", absolute: true }, false],
    ["//h/", { standard: "rfc3986", base: "http://h/", absolute: true }, false],
    ["http:?q", { base: "http://h/", absolute: true }, true],
    ["http://h/", { maxLength: 9 }, true],
    ["http://h/", { maxLength: 8 }, false],
  ])("%j with %j is valid: %s", (input, options, expected) => {
    expect(isValid(input, options)).toBe(expected);
  });

  it.each([
    ["scheme-missing", () => rfc.parse("a", { absolute: true })],
    ["too-long", () => normalize("http://example.com/", { maxLength: 10 })],
    ["invalid-URL-unit", () => normalize("http://h/a b", { strict: true })],
    ["unknown-standard", () => parse("a:", { standard: "rfc3968" })],
    ["unknown-standard", () => rfc.parse("a:", { standard: "whatwg" })],
  ])("refuses with %s", (code, action) => {
    expect(errorOf(action).code).toBe(code);
  });

  it("reads a base from another standard afresh", () => {
    expect(resolve("c", rfc.parse("HTTP://H:80/a/b"))).toBe("http://h/a/c");
    expect(rfc.resolve("c", rfc.parse("HTTP://H:80/a/b"))).toBe("HTTP://H:80/a/c");
  });

  describe.each(STANDARDS)("under %s", (standard) => {
    it.each([[""], ["/no/scheme"], ["http://a b/"], [rfc.parse("//h/")]])("refuses the base %j", (base) => {
      expect(errorOf(() => resolve("http://h/", base, { standard })).code).toBe("invalid-base");
      expect(errorOf(() => relativize("http://h/", base, { standard })).code).toBe("invalid-base");
      expect(tryResolve("a", base, { standard })).toBeNull();
      expect(tryParse("a", { standard, base })).toBeNull();
    });
  });
});
