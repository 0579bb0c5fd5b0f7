import fc from "fast-check";
import { expect, it } from "vitest";
import { parseTemplate } from "../../src/syntax/template/grammar.js";
import { forAll } from "../support/arbitraries.js";
import { TEMPLATE } from "../support/literal-template.js";
import { describeShared, readJson } from "../support/shared.js";

const isTemplate = (text) => parseTemplate(text).kind === "template";

it("gives each part and variable with its span", () => {
  expect(parseTemplate("/a{?b.c:3,d*}").parts).toEqual([
    { kind: "literal", start: 0, end: 2, text: "/a" },
    {
      kind: "expression",
      start: 2,
      end: 13,
      operator: "?",
      variables: [
        { start: 4, end: 9, name: "b.c", maxLength: 3, explode: false },
        { start: 10, end: 12, name: "d", maxLength: null, explode: true },
      ],
    },
  ]);
});

it.each([
  ["a b", "invalid-literal", 1, 2],
  ["a}", "invalid-literal", 1, 2],
  ["a%4", "invalid-literal", 1, 2],
  ["a\u{1FFFF}", "invalid-literal", 1, 3],
  ["a\uD800", "invalid-literal", 1, 2],
  ["a{b", "expression-unclosed", 1, 3],
  ["{=a}", "operator-reserved", 1, 2],
  ["{}", "invalid-variable", 1, 1],
  ["{a,}", "invalid-variable", 3, 3],
  ["{a..b}", "invalid-variable", 2, 3],
  ["{a:1*}", "invalid-variable", 4, 5],
  ["{a{b}}", "invalid-variable", 2, 3],
  ["{a:}", "invalid-prefix", 3, 3],
  ["{a:01}", "invalid-prefix", 3, 5],
  ["{a:10000}", "invalid-prefix", 3, 8],
])("%j has the fault %s from %i to %i", (text, code, start, end) => {
  expect(parseTemplate(text)).toMatchObject({ kind: "fault", code, start, end });
});

it("reads literals and names of any length", () => {
  expect(parseTemplate(`${"é%41".repeat(100_000)}{${"a.".repeat(100_000)}a}`).parts).toHaveLength(2);
});

it("accepts what the ABNF does", () => {
  const piece = fc.constantFrom(..."{}{}a_.,:*+=019%' é\u200E\uE000\uFFFF", "%4a", "{a", "{?b", "c}", ":1}");
  forAll(fc.array(piece, { maxLength: 6 }), (pieces) => isTemplate(pieces.join("")) === TEMPLATE.test(pieces.join("")));
  const characters = Array.from({ length: 0x300 }, (_, code) => String.fromCharCode(code));
  const texts = characters.flatMap((character) => [character, `{${character}a}`, `{a${character}}`]);
  expect(texts.filter((text) => isTemplate(text) !== TEMPLATE.test(text))).toEqual([]);
});

describeShared("uritemplate-test", () => {
  it("agrees on which templates are well formed", () => {
    const cases = ["spec-examples", "spec-examples-by-section", "extended-tests", "negative-tests"]
      .flatMap((name) => Object.values(readJson(`conformance/uritemplate/${name}.json`)))
      .flatMap(({ testcases }) => testcases);
    const others = cases.filter(([text, expansion]) => isTemplate(text) !== (expansion !== false));
    expect(cases).toHaveLength(270);
    // These fail only when expanded, since their value is a map (RFC 6570 §2.4.1).
    expect(others.map(([text]) => text)).toEqual(["{keys:1}", "{+keys:1}"]);
  });
});
