import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { attempt, errorOf } from "../support/outcomes.js";
import { IDENTIFIERS, schemes } from "./examples.js";
import { holdsNoBreak, holdsRoundTrip, readingOf } from "./laws.js";
import { RFC_EXAMPLES } from "./rfc-examples.js";

const { array, constantFrom: oneOf, nat, tuple } = fc;
const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 18, numRuns });

const SAMPLES = [
  ...IDENTIFIERS,
  ...RFC_EXAMPLES.map(([, input]) => input),
  "snews://u:p@h/a@b",
  "irc://u:p@h/a,b?c=d",
  "tel:+1;isub=a;b=c",
];
const DELIMITERS = [..."/?#[]@:!$&'()*+,;=%|\\\" .0Aé"];
const UNITS = [...DELIMITERS, ...DELIMITERS.map((unit) => `%${Buffer.from(unit).toString("hex")}`), "", "/../", "//"];
const inserted = (text, position, unit, length = 0) => text.slice(0, position) + unit + text.slice(position + length);
const mutated = (units) =>
  tuple(oneOf(...SAMPLES), array(tuple(nat(), oneOf(...units), nat(2)), { minLength: 1, maxLength: 3 })).map(
    ([sample, edits]) =>
      edits.reduce((text, [position, ...edit]) => inserted(text, position % (text.length + 1), ...edit), sample),
  );

it("format(parse(x)) is equivalent to x", () => {
  holds(8000, mutated(UNITS), holdsRoundTrip);
});

describe("no field that a client sends holds CR, LF or NUL", () => {
  it.each(["%0D", "%0a", "%00"])("with %s at any place of any sample", (unit) => {
    for (const sample of SAMPLES)
      for (let position = 0; position <= sample.length; position++) holdsNoBreak(inserted(sample, position, unit));
  });

  it("in a mutated identifier", () => {
    holds(4000, mutated([...DELIMITERS, ...Array(8).fill(["%0D%0A", "%0A", "%00", "\0"]).flat()]), holdsNoBreak);
  });

  /** Each copy of `value` in which one string ends in `unit`. */
  function spoiled(value, unit) {
    if (typeof value === "string") return [value + unit];
    if (value === null || typeof value !== "object" || value instanceof Uint8Array) return [];
    return Object.entries(value).flatMap(([name, item]) =>
      spoiled(item, unit).map((copy) => Object.assign(structuredClone(value), { [name]: copy })),
    );
  }

  it.each(["\r", "\n", "\0"])("in what format writes, given %j in any field", (unit) => {
    for (const { scheme, fields } of SAMPLES.map(readingOf)) {
      for (const draft of spoiled(fields, unit)) {
        const written = attempt(() => scheme.format(draft));
        if (written === null) continue;
        expect(written).not.toContain(unit);
        expect(
          attempt(() => scheme.parse(written)),
          written,
        ).not.toBeNull();
        holdsNoBreak(written);
      }
    }
  });
});

describe("what the URL Standard strips", () => {
  const edge = oneOf("", " ", "\0\t ", "\r\n");

  it("changes no field", () => {
    holds(
      2000,
      oneOf(...SAMPLES),
      edge,
      edge,
      nat(),
      oneOf("\t", "\n", "\r\n"),
      (sample, before, after, position, unit) => {
        const input = before + inserted(sample, position % sample.length, unit) + after;
        const { scheme, fields } = readingOf(sample);
        expect(scheme.parse(input)).toEqual(fields);
        expect(schemes.parseScheme(input)).toEqual(schemes.parseScheme(sample));
      },
    );
  });

  it("counts in the span of an error", () => {
    holds(2000, mutated(DELIMITERS.filter((unit) => unit !== " ")), (text) => {
      if (attempt(() => schemes.parseScheme(text)) !== null) return;
      const { code, start, end } = errorOf(() => schemes.parseScheme(text));
      const input = `  ${[...text].join("\t")} `;
      const error = errorOf(() => schemes.parseScheme(input));
      expect([error.code, error.input]).toEqual([code, input]);
      expect(input.slice(error.start, error.end).replaceAll("\t", "")).toBe(text.slice(start, end));
    });
  });

  it("goes from a bare DOI, a file URL's path and an unknown scheme too", () => {
    expect(schemes.doi.parse(" 10.1000/1\n82 ").suffix).toBe("182");
    expect(schemes.file.toPath(" file:///a\tb\n")).toBe("/ab");
    expect(schemes.parseScheme(" git://h/a\n").path).toBe("/a");
  });
});
