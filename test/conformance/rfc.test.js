import { isValid, tryResolve } from "urikit/rfc";
import { expect, it } from "vitest";
import { missesOf } from "../support/outcomes.js";
import { describeShared, readJson } from "../support/shared.js";

describeShared("RFC 3986 and RFC 3987 suites", () => {
  it.each([
    ["rdf/rfc3986-resolution.json", "rfc3986", 42],
    ["rdf/resolution.json", "rfc3987", 136],
    ["rfc3987/resolution.json", "rfc3987", 166],
  ])("resolves %s under %s (%i cases)", (file, standard, count) => {
    const cases = readJson(`conformance/${file}`);
    const actual = ({ ref, base }) => tryResolve(ref, base, { standard });
    expect(cases).toHaveLength(count);
    expect(missesOf(cases, actual, ({ expected }) => expected)).toEqual([]);
  });

  it("tells IRI references from other text (181 cases)", () => {
    const cases = readJson("conformance/rfc3987/iri-reference-validity.json");
    const actual = ({ input }) => isValid(input);
    expect(cases).toHaveLength(181);
    expect(missesOf(cases, actual, ({ valid }) => valid)).toEqual([]);
  });
});
