import fc from "fast-check";
import * as urikit from "urikit";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { absoluteUrl, anyText, forAll, neighbours, relativeReference } from "../support/arbitraries.js";
import { fieldsOf, RFC_STANDARDS, STANDARDS } from "../support/outcomes.js";

const { equivalent, isValid, normalize, parse, relativize, resolve, Uri, UriError } = urikit;

const level = fc.constantFrom("syntax", "scheme");
const sharedOptions = { absolute: fc.boolean(), strict: fc.boolean(), level, base: fc.oneof(absoluteUrl, anyText) };

/** Each function's result, or its `UriError`, as data. Any other error escapes. */
function outcomesOf(entry, a, b, options) {
  const attempt = (name, ...args) => {
    try {
      const result = entry[name](...args, options);
      return result instanceof Uri ? fieldsOf(result) : result;
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      return { code: error.code, start: error.start, end: error.end };
    }
  };
  return Object.fromEntries([
    ...["parse", "tryParse", "isValid", "normalize", "tryNormalize"].map((name) => [name, attempt(name, a)]),
    ...["resolve", "tryResolve", "relativize", "equivalent"].map((name) => [name, attempt(name, a, b)]),
  ]);
}

describe.each(STANDARDS)("under %s", (standard) => {
  const isAccepted = (text) => isValid(text, { standard });

  it("resolve undoes relativize", () => {
    const pairs = fc.oneof(neighbours, fc.tuple(absoluteUrl, absoluteUrl)).filter((pair) => pair.every(isAccepted));
    forAll(pairs, ([text, base]) => {
      // Resolution removes dot segments, so only a target without them can come back.
      const target = resolve(text, base, { standard });
      const reference = relativize(target, base, { standard });
      expect(resolve(reference, base, { standard })).toBe(target);
      expect(reference.length).toBeLessThanOrEqual(target.length);
    });
  });

  it("normalize is idempotent, and its result is equivalent to its input", () => {
    forAll(anyText, level, fc.boolean(), (text, level, idna) => {
      const options = { standard, level, idna };
      const normal = urikit.tryNormalize(text, options);
      fc.pre(normal !== null);
      expect(normalize(normal, options)).toBe(normal);
      expect(equivalent(text, normal, options)).toBe(true);
    });
  });

  it("only UriError is thrown, and exactly where the quiet forms give up", () => {
    const options = fc.record({ ...sharedOptions, idna: fc.boolean() }, { requiredKeys: [] });
    forAll(anyText, fc.oneof(absoluteUrl, anyText), options, (a, b, options) => {
      const outcomes = outcomesOf(urikit, a, b, { ...options, standard });
      const orNull = (outcome) => (outcome.code === undefined ? outcome : null);
      expect(outcomes).toMatchObject({
        tryParse: orNull(outcomes.parse),
        tryResolve: orNull(outcomes.resolve),
        tryNormalize: orNull(outcomes.normalize),
        isValid: outcomes.tryParse !== null,
      });
    });
  });

  it("problems lie within the input, and hold an error exactly when parsing fails", () => {
    forAll(anyText, fc.record(sharedOptions, { requiredKeys: [] }), (text, options) => {
      const problems = urikit.check(text, { ...options, standard });
      expect(problems.some(({ severity }) => severity === "error")).toBe(!isValid(text, { ...options, standard }));
      expect(problems.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length))).toEqual([]);
    });
  });

  it("an edit spills into no other component", () => {
    const name = fc.constantFrom("path", "query", "fragment");
    forAll(absoluteUrl.filter(isAccepted), name, anyText, (text, name, value) => {
      const uri = parse(text, { standard });
      const edited = uri.with({ [name]: value.toWellFormed() });
      expect(fieldsOf(edited)).toEqual({ ...fieldsOf(uri), href: edited.href, [name]: edited[name] });
    });
  });
});

describe.each(RFC_STANDARDS)("under %s", (standard) => {
  it("urikit and urikit/rfc agree", () => {
    forAll(anyText, absoluteUrl, fc.record(sharedOptions, { requiredKeys: [] }), (a, b, chosen) => {
      // Only `urikit` has the warnings on schemes and hosts, which `strict` would turn into errors.
      const options = { ...chosen, standard, strict: false };
      expect(outcomesOf(rfc, a, b, options)).toEqual(outcomesOf(urikit, a, b, options));
    });
  });

  it("a reference and its normal form lead to the same place", () => {
    // An escaped dot is a dot to normalisation (§6.2.2.2) but not to resolution (§5.2.4).
    const references = relativeReference.filter((text) => isValid(text, { standard }) && !/%2e/i.test(text));
    forAll(references, (reference) => {
      const options = { standard, base: "http://h/a/b/c/d?q" };
      expect(normalize(normalize(reference, { standard }), options)).toBe(normalize(reference, options));
    });
  });
});
