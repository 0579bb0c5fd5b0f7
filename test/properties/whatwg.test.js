import fc from "fast-check";
import { check, tryParse } from "urikit";
import { describe, expect, it } from "vitest";
import oracle from "whatwg-url";
import { absoluteUrl, anyText, forAll, ipLiteral, mutated } from "../support/arbitraries.js";
import { fieldsOf } from "../support/outcomes.js";
import { askOracle, fieldsOfRecord, namesOf } from "../support/whatwg-oracle.js";

const noBase = fc.constant(undefined);
const validBase = absoluteUrl.filter((text) => oracle.parseURL(text) !== null);
const ipv6Url = fc.oneof(ipLiteral, mutated(ipLiteral)).map((text) => `http://[${text}]/`);

describe.each([
  ["without a base", anyText, noBase],
  ["with a base", anyText, validBase],
  ["on IPv6 hosts", ipv6Url, noBase],
])("the parser and whatwg-url, %s", (_, inputs, bases) => {
  it("give the same components", () => {
    forAll(inputs, bases, (input, base) => {
      expect(fieldsOf(tryParse(input, { base }))).toEqual(fieldsOfRecord(askOracle(input, base).url));
    });
  });

  it("name the same validation errors", () => {
    forAll(inputs, bases, (input, base) => {
      const codes = check(input, { base }).map(({ code }) => code);
      expect(namesOf(codes)).toEqual(namesOf(askOracle(input, base).validationErrors));
    });
  });
});
