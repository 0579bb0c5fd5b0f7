import fc from "fast-check";
import { isValid, parse, resolve } from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { absoluteUrl, anyText, forAll, ipLiteral, mutated, urlLike } from "../support/arbitraries.js";
import { matchesAbnf, resolveLiterally, splitLiterally } from "../support/literal-rfc.js";
import { missesOf, RFC_STANDARDS } from "../support/outcomes.js";

const range = (start, length) => Array.from({ length }, (_, index) => start + index);
const around = (codePoint) => range(codePoint - 3, 5);
// All of Latin-1 and General Punctuation, and both sides of each edge of ucschar and iprivate.
const CODE_POINTS = [
  ...range(0, 0x100),
  ...range(0x2000, 0x70),
  ...[0xd800, 0xe000, 0xf900, 0xfdd0, 0xfdf0, 0xfff0, 0xe1000].flatMap(around),
  ...range(1, 17).flatMap((plane) => around(plane * 0x10000)),
].filter((codePoint) => codePoint <= 0x10ffff);
const POSITIONS = ["$:", "a$:", "//$@h", "//$", "//h:$", "//[v1.$]", "$", "/$", "?$", "#$"];

const dottedPath = fc.array(fc.constantFrom("a", "", ".", ".."), { maxLength: 6 }).map((parts) => parts.join("/"));

describe.each(RFC_STANDARDS)("%s", (standard) => {
  const isReference = matchesAbnf[standard];
  const accepts = (text) => isValid(text, { standard });

  it.each([
    ["any text", anyText],
    ["IP literals", fc.oneof(ipLiteral, mutated(ipLiteral)).map((text) => `//[${text}]`)],
  ])("accepts what the ABNF does, of %s", (_, texts) => {
    forAll(texts, (text) => accepts(text) === isReference(text));
  });

  it("accepts what the ABNF does at the edges of every character set", () => {
    const texts = POSITIONS.flatMap((at) => CODE_POINTS.map((code) => at.split("$").join(String.fromCodePoint(code))));
    expect(missesOf(texts, accepts, isReference)).toEqual([]);
  });

  it("changes nothing, and splits as Appendix B does", () => {
    forAll(anyText.filter(isReference), (text) => {
      const { href, scheme, userinfo, host, port, path, query, fragment } = parse(text, { standard });
      const authority = host === null ? null : (userinfo?.concat("@") ?? "") + host + (port === null ? "" : `:${port}`);
      expect({ href, scheme, authority, path, query, fragment }).toEqual({ href: text, ...splitLiterally(text) });
    });
  });

  it.each([
    ["any reference", urlLike, absoluteUrl],
    ["dot segments", dottedPath, dottedPath.map((path) => `s:${path}`)],
  ])("resolves %s as §5.2 does", (_, references, bases) => {
    forAll(references.filter(isReference), bases.filter(isReference), (reference, base) => {
      expect(resolve(reference, base, { standard })).toBe(resolveLiterally(reference, base));
    });
  });
});
