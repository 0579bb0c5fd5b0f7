import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FULL } from "../../dist/api/full-edition.js";
import { Report } from "../../dist/core/problem.js";
import { applySteps } from "../../dist/normalize/normal-form.js";
import { isNormalUrl } from "../../dist/normalize/shortcut.js";
import { parseWebUrl } from "../../dist/whatwg/shortcut.js";
import { whatwg } from "../../dist/whatwg/standard.js";
import { anyText, forAll, host, mutated, webUrl } from "../support/arbitraries.js";
import { fieldsOf, STANDARDS } from "../support/outcomes.js";

const nearlyNormal = fc.oneof(
  mutated(webUrl),
  anyText,
  host.map((name) => `http://${name}/`),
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
