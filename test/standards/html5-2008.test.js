import {
  check,
  compareStandards,
  equivalent,
  fix,
  isValid,
  normalize,
  parse,
  relativize,
  resolve,
  toIri,
  toUri,
} from "urikit";
import { encoding } from "urikit/charsets";
import { describe, expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";

const pageIn = (label) => ({ standard: "html5-2008", encoding: label && encoding(label) });

describe.each(["utf-8", "utf-16le", "utf-16be"])("in a document in %s", (label) => {
  const options = pageIn(label);

  it("an IRI reference is valid", () => {
    forAll(anyText, (text) => isValid(text, options) === isValid(text, { standard: "rfc3987" }));
  });

  it("a query stays as written through normal forms, edits and resolution", () => {
    expect(normalize("HTTP://H/a/../b?é", options)).toBe("http://h/b?é");
    expect(parse("http://h/?é", options).with({ path: "/ü" }).href).toBe("http://h/ü?é");
    expect(resolve("#a", "http://h/?é", options)).toBe("http://h/?é#a");
    expect(relativize("http://h/b?ü", "http://h/b?é", options)).toBe("?ü");
  });

  it("a query converts as UTF-8", () => {
    expect([toUri("?é", options), toIri("?%C3%A9", options)]).toEqual(["?%C3%A9", "?é"]);
    expect(equivalent("http://h/?é", "http://h/?%c3%a9", options)).toBe(true);
  });
});

describe.each([undefined, "latin1", "shift_jis"])("in a document in %s", (label) => {
  const options = pageIn(label);

  it("an IRI reference is valid if its query is ASCII", () => {
    forAll(anyText, (text) => {
      const isIri = isValid(text, { standard: "rfc3987" });
      const isAscii = isIri && /^[ -~]*$/.test(parse(text, { standard: "rfc3987" }).query ?? "");
      return isValid(text, options) === isAscii;
    });
  });

  it("toIri and edits give valid URLs", () => {
    expect(toIri("/%C3%A9?%C3%A9#%C3%A9", options)).toBe("/é?%C3%A9#é");
    expect(parse("/a", options).with({ path: "/é", query: "é" }).href).toBe("/é?%C3%A9");
  });

  it("the base is held to the same rule", () => {
    expect(check("#a", { ...options, base: "http://h/?é" })).toMatchObject([{ code: "invalid-base" }]);
  });
});

it.each([
  [undefined, "é😀", "%C3%A9%F0%9F%98%80"],
  ["latin1", "é", "%E9"],
  ["shift_jis", "日本", "%93%FA%96%7B"],
  ["iso-2022-jp", "日本", "%1B%24%42%46%7C%4B%5C%1B%28%42"],
  ["latin1", "日", undefined],
])("in %s, the fix for %s in a query is %s", (label, text, escaped) => {
  const input = `/é?q=${text}#é`;
  const problems = check(input, pageIn(label)).map(({ start, end, fix }) => [start, end, fix]);
  expect(problems).toEqual([[5, 5 + text.length, escaped]]);
  if (escaped) expect(fix(input, pageIn(label))).toBe(`/é?q=${escaped}#é`);
});

it("removes dot segments as RFC 3987 does", () => {
  expect(normalize("a:b/./c", pageIn())).toBe("a:b/c");
});

it("compareStandards heeds the encoding", () => {
  const standards = ["rfc3987", "html5-2008"];
  expect(compareStandards("?é", { standards }).disagreements).toEqual(["valid"]);
  expect(compareStandards("?é", { standards, encoding: encoding("utf-8") }).disagreements).toEqual([]);
});

it("refuses a label in the place of an encoding", () => {
  expect(() => parse("?é", { standard: "html5-2008", encoding: "utf-8" })).toThrow(TypeError);
});
