import { encodeForUri, escapeHtmlUri, iriToUri, resolveUri } from "urikit/xpath";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";
import { describeShared, readJson } from "../support/shared.js";

const FUNCTIONS = {
  "encode-for-uri": encodeForUri,
  "iri-to-uri": iriToUri,
  "escape-html-uri": escapeHtmlUri,
  "resolve-uri": resolveUri,
};

describe("XPath functions", () => {
  it.each([
    ["encode-for-uri", "a%20b%2F%C3%A9%25"],
    ["iri-to-uri", "a%20b/%C3%A9%"],
    ["escape-html-uri", "a b/%C3%A9%"],
  ])("%s escapes its own set, and maps the empty sequence to an empty string", (name, expected) => {
    expect(FUNCTIONS[name]("a b/é%")).toBe(expected);
    expect(FUNCTIONS[name](null)).toBe("");
  });

  it.each([
    [null, "http://h/", null],
    ["http://h/a/../b", undefined, "http://h/a/../b"],
    ["../é b", "http://h/a/b", "http://h/é b"],
  ])("resolve-uri of %j against %j is %j", (relative, base, expected) => {
    expect(resolveUri(relative, base)).toBe(expected);
  });

  it.each([
    ["a", undefined, "FONS0005"],
    ["100%", "http://h/", "FORG0002"],
    ["a", "/b", "FORG0002"],
    ["a", "urn:a:b", "FORG0002"],
    ["a", "http://h/#b", "FORG0002"],
  ])("resolve-uri of %j against %j fails with %s", (relative, base, code) => {
    expect(errorOf(() => resolveUri(relative, base)).code).toBe(code);
  });
});

describeShared("the QT3 cases", () => {
  // Where a case allows either a result or an error, we give the result.
  it.each(readJson("conformance/xpath/cases.json"))("$name", ({ fn, args, expected, error }) => {
    if (expected === undefined) expect(errorOf(() => FUNCTIONS[fn](...args)).code).toBe(error);
    else expect(FUNCTIONS[fn](...args)).toBe(expected);
  });
});
