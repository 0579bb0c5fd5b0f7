import fc from "fast-check";
import { compactIri, expandCurie } from "urikit/curie";
import { expand } from "urikit/template";
import { describe, expect, it } from "vitest";
import { runOf } from "../links/support.js";
import { forAll } from "../support/arbitraries.js";
import { errorOf } from "../support/outcomes.js";
import { describeShared, readJson } from "../support/shared.js";

function faultOf(input, call) {
  const { code, start, end } = errorOf(call);
  return [code, input.slice(start, end)];
}

describeShared("RFC 6570's public suite", () => {
  it("is met in all 270 cases", () => {
    const files = ["spec-examples", "spec-examples-by-section", "extended-tests", "negative-tests"];
    const groups = files.flatMap((name) => Object.values(readJson(`conformance/uritemplate/${name}.json`)));
    const cases = groups.flatMap(({ variables, testcases }) => testcases.map((each) => [variables, ...each]));
    expect(cases).toHaveLength(270);
    for (const [variables, template, expected] of cases) {
      if (expected === false) expect(errorOf(() => expand(template, variables)).name, template).toBe("UriError");
      else expect([expected].flat(), template).toContain(expand(template, variables));
    }
  });
});

describe("expand", () => {
  it.each([
    ["/é{/a,b,constructor}", { a: 0, b: false }, "/%C3%A9/0/false"],
    ["{a:2}{+b:2}", { a: "😀é!", b: "%C3%A9%2F%41" }, "%F0%9F%98%80%C3%A9%C3%A9%2F"],
    ["{?a*,b,c}", { a: new Map([["k", ""]]), b: [null], c: { d: undefined } }, "?k="],
  ])("%s", (template, variables, uri) => expect(expand(template, variables)).toBe(uri));

  it.each([
    ["/a/{b", {}, "expression-unclosed", "{b"],
    ["/a b", {}, "invalid-literal", " "],
    ["{a,b:2}", { b: [1] }, "invalid-prefix", "b:2"],
    ["{a}", { a: [[1]] }, "invalid-value", "a"],
    ["{a}", { a: new Date(0) }, "invalid-value", "a"],
  ])("places the fault of %s with %j", (template, variables, ...fault) => {
    expect(faultOf(template, () => expand(template, variables))).toEqual(fault);
  });

  it("refuses variables that it would not see", () => {
    expect(() => expand("{a}", new Map([["a", 1]]))).toThrow("plain object");
  });
});

describe("CURIEs", () => {
  const prefixes = { "": "https://example.com/d#", ex: "https://example.com/", é: "urn:e:", web: "https:", rel: "a/" };

  it.each([
    ["[ex:a/b?c#d]", "https://example.com/a/b?c#d"],
    ["ex:", "https://example.com/"],
    ["ex:Category:A", "https://example.com/Category:A"],
    [":a", "https://example.com/d#a"],
    ["a/b:c", "https://example.com/d#a/b:c"],
    ["é:1", "urn:e:1"],
    ["[_:b0]", "_:b0"],
  ])("expands %s", (curie, iri) => expect(expandCurie(curie, prefixes)).toBe(iri));

  it.each([
    ["[constructor:a]", "unknown-prefix", "constructor"],
    ["1a:b", "invalid-curie", "1a"],
    ["[]", "invalid-curie", ""],
    ["rel:a", "invalid-curie", "rel"],
    ["[ex:a b]", "invalid-character", " "],
  ])("places the fault of %s", (curie, ...fault) => {
    expect(faultOf(curie, () => expandCurie(curie, prefixes))).toEqual(fault);
  });

  it.each([
    ["https://example.com/d#a", ":a"],
    ["https://example.com/d", "ex:d"],
    ["https://example.org/", "https://example.org/"],
    ["https://example.com/a b", "https://example.com/a b"],
  ])("compacts %s", (iri, curie) => expect(compactIri(iri, new Map(Object.entries(prefixes)))).toBe(curie));

  it.each([
    ["Bj%C3%B6rk", "dbr:Bj%C3%B6rk"],
    ["Björk", "dbr:Björk"],
    ["2001:_A.b-c", "dbr:2001:_A.b-c"],
    ["", "dbr:"],
    ["AC/DC", "ac:DC"],
    ...["a/b", "Inc.", "-a", ".a", "A_(b)", "a,b", "a#b", "a–b", "a~"].map((name) => [
      name,
      `<https://example.com/${name}>`,
    ]),
  ])("give Turtle a term for %j", (name, term) => {
    const declared = { dbr: "https://example.com/", ac: "https://example.com/AC/", _a: "https://example.com/a/" };
    const misnamed = { "a.": "https://example.com/a#" };
    expect(compactIri(`https://example.com/${name}`, { ...declared, ...misnamed }, { turtle: true })).toBe(term);
  });

  it.each(["https://example.com/a> . <b", "a/b"])("give Turtle nothing for %j", (text) => {
    expect(errorOf(() => compactIri(text, prefixes, { turtle: true })).name).toBe("UriError");
  });

  it("expand back to what they were compacted from", () => {
    forAll(fc.constantFrom(...Object.values(prefixes)), runOf([..."ad#/:?[] é%"], 5), (start, rest) => {
      const curie = compactIri(start + rest, { ...prefixes, _: start, 1: start });
      if (curie !== start + rest) expect(expandCurie(curie, prefixes)).toBe(start + rest);
    });
  });
});
