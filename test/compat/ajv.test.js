import Ajv from "ajv";
import { formats, uriResolver } from "urikit/ajv";
import { expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";
import { missesOf } from "../support/outcomes.js";
import { describeShared, readJson } from "../support/shared.js";

const casesOf = (name) =>
  readJson(`conformance/json-schema/${name}.json`).flatMap(({ schema, tests }) =>
    tests.map((test) => ({ schema, ...test })),
  );

describeShared("JSON Schema Test Suite", () => {
  function expectToPass(names, count) {
    const ajv = new Ajv({ uriResolver, formats, strictTypes: false });
    const cases = names.flatMap(casesOf).filter(({ data }) => typeof data === "string");
    const actual = ({ schema, data }) => ajv.validate({ format: schema.format }, data);
    expect(cases).toHaveLength(count);
    expect(missesOf(cases, actual, ({ valid }) => valid)).toEqual([]);
  }

  it("passes the files of the eight formats for identifiers and hosts", () => {
    const names = Object.keys(formats).filter((name) => name !== "uri-template");
    expectToPass(names, 300);
  });

  it("passes uri-template.json", () => {
    expectToPass(["uri-template"], 32);
  });

  it("passes every case of draft7-ref.json that Ajv passes with its own resolver", () => {
    function passes({ schema, data, valid }, options) {
      try {
        return new Ajv({ strict: false, logger: false, ...options }).validate(schema, data) === valid;
      } catch {
        return false;
      }
    }
    const cases = casesOf("draft7-ref").filter((test) => passes(test, {}));
    expect(cases).toHaveLength(75);
    expect(cases.filter((test) => !passes(test, { uriResolver }))).toEqual([]);
  }, 30_000);
});

it.each(["a b", "é", "a%b", "a/b", "a~b", "{a}", "a#b", "a+b", "[a]"])("Ajv finds the definition %j", (name) => {
  const pointer = encodeURIComponent(name.replace("~", "~0").replace("/", "~1"));
  for (const $id of [undefined, "a.json", "../a.json", "https://example.com", "urn:example:a", "tag:a,2020:b"]) {
    const schema = { $id, definitions: { [name]: { type: "integer" } }, allOf: [{ $ref: `#/definitions/${pointer}` }] };
    const validate = new Ajv({ uriResolver, meta: false, validateSchema: false }).compile(schema);
    expect([validate(1), validate("1")]).toEqual([true, false]);
  }
});

it.each([
  ["sharp s, an exception that is valid", "faß.example", true],
  ["final sigma, likewise", "βόλος.example", true],
  ["a symbol", "☃.example", false],
  ["a symbol in an A-label", "xn--n3h.example", false],
  ["tatweel, an exception that is not", "ب\u0640ب", false],
  ["a mark of an ignorable block", "a\u20D0", false],
  ["old Hangul jamo", "\u1100", false],
  ["a middle dot between two l", "l·l", true],
  ["a middle dot elsewhere", "a·l", false],
  ["an underscore", "é_a", false],
])("idn-hostname follows RFC 5892 on %s", (_, name, expected) => {
  expect(formats["idn-hostname"](name)).toBe(expected);
});

it("every format gives a boolean for any string", () => {
  forAll(anyText, (text) => Object.values(formats).every((format) => typeof format(text) === "boolean"));
});
