import { readFileSync } from "node:fs";
import fc from "fast-check";
import tr46 from "tr46";
import { describe, expect, it } from "vitest";
import { generate, TABLE } from "../../scripts/generate-idna-table.js";
import * as platform from "../../src/syntax/idna/platform.js";
import { decodePunycode, writePunycode } from "../../src/syntax/idna/punycode.js";
import { toAscii, toUnicode } from "../../src/syntax/idna/uts46.js";
import { forAll } from "../support/arbitraries.js";
import { describeShared, readJson, sharedPath } from "../support/shared.js";

const RELAXED = { checkBidi: true, checkJoiners: true };
const STRICT = { ...RELAXED, checkHyphens: true, useSTD3ASCIIRules: true, verifyDNSLength: true };

function encodePunycode(text) {
  const output = [];
  writePunycode(text, 0, text.length, output);
  return String.fromCharCode(...output);
}

function oracle(domain) {
  const unicode = tr46.toUnicode(domain, RELAXED);
  return [tr46.toASCII(domain, RELAXED), tr46.toASCII(domain, STRICT), unicode.error ? domain : unicode.domain];
}

const ours = (domain) => [toAscii(domain), toAscii(domain, true), toUnicode(domain)];

describe("UTS #46 agrees with tr46", () => {
  // Together these show the status, the mapping, whether it is a mark, its bidi class and its joining type.
  const contexts = (c) => [
    c,
    `a${c}.א`,
    `א${c}`,
    `א1${c}א`,
    `${c}.א`,
    `a${c}\u200D`,
    `ب${c}\u200Cب`,
    `ب\u200C${c}ب`,
    `ب\u200C${c}`,
  ];
  const differs = (domain) => toAscii(domain) !== tr46.toASCII(domain, RELAXED);

  it("on every code point", { timeout: 300_000 }, () => {
    const misses = [];
    for (let code = 0; code <= 0x10ffff; code++) {
      const character = String.fromCodePoint(code);
      // Nothing more is to be learnt of what is disallowed, or of each Han character and Hangul syllable.
      const isPlain = /\p{Unified_Ideograph}|[가-힣]/u.test(character) || toAscii(`a${character}`) === null;
      const tried =
        isPlain && !/\p{sc=Arabic}|\p{sc=Hebrew}|[\u0700-\u08FF\u{10800}-\u{10FFF}\u{1E800}-\u{1EEFF}]/u.test(character)
          ? []
          : contexts(character);
      misses.push(...[`a${character}`, ...tried].filter(differs));
    }
    expect(misses).toEqual([]);
  });

  it("on generated names, and on their Punycode, whole and damaged", () => {
    const pieces = [
      ..."aZ1-_ .。ßςẞéÅאבبا٠۱क\u094D\u0301\u064E\u200C\u200D\u00AD日本\u1100\u1161\u11A8\u{16D63}\u{16D67}😀℀⒈\uFFFD",
      "\uD800",
      "xn--",
      "--",
      "a".repeat(58),
    ];
    const name = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((chosen) => chosen.join(""));
    forAll(name, fc.nat(12), fc.constantFrom("", "a", "9", "-"), (domain, at, insert) => {
      const encoded = `xn--${encodePunycode(domain)}`;
      const damaged = encoded.slice(0, 4 + at) + insert + encoded.slice(5 + at);
      for (const each of [domain, encoded, damaged]) expect(ours(each), each).toEqual(oracle(each));
    });
  });
});

it.each([
  ["a joiner that borrows the context of the one before it", "ب\u094D\u200Cا\u200Cب"],
  ["Punycode for the halves of a surrogate pair", "xn--8c9bk9h"],
])("UTS #46 refuses %s, which tr46 accepts", (_, domain) => {
  expect(ours(domain)).toEqual([null, null, domain]);
  expect(tr46.toASCII(domain, RELAXED)).not.toBeNull();
});

describe("under urikit-lite, the platform", () => {
  it.each(["Bücher.example", "faß.de", "xn--bcher-kva.example.", "é.1", "例え。テスト", "א.example"])(
    "converts %s alike",
    (domain) => {
      expect([platform.asciiDomainOf(domain), platform.unicodeLabelsOf(domain).join(".")]).toEqual([
        toAscii(domain),
        toUnicode(domain),
      ]);
    },
  );

  it.each(["é/a", "a@é", "é:80", "é%41", "é\t", "\u0301a", "xn--a"])("refuses %j", (domain) => {
    expect(platform.unicodeLabelsOf(domain)).toBeNull();
  });
});

describeShared("with Unicode's data", () => {
  it("the table is what its script makes", () => {
    expect(readFileSync(TABLE, "utf8")).toBe(generate(sharedPath("unicode")));
  });
});

describeShared("Punycode", () => {
  it("codes the examples of RFC 3492 both ways", () => {
    const cases = readJson("conformance/idna/punycode_tests.json");
    expect(cases.length).toBeGreaterThan(20);
    for (const { decoded, encoded } of cases) {
      const lower = encoded.replace(/[^-]*$/, (digits) => digits.toLowerCase());
      expect([encodePunycode(decoded), decodePunycode(lower)]).toEqual([lower, decoded]);
    }
  });
});
