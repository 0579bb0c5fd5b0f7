import fc from "fast-check";

/** Every run sees the same inputs. For a longer hunt: `FUZZ_SEED=7 FUZZ_RUNS=100000 npx vitest run test/properties`. */
export const SETTINGS = {
  seed: Number(process.env.FUZZ_SEED ?? 3986),
  numRuns: Number(process.env.FUZZ_RUNS ?? 2000),
};

/** Asserts a property: `forAll(...arbitraries, predicate)`. */
export function forAll(...args) {
  fc.assert(fc.property(...args), SETTINGS);
}

const words = (text) => text.trim().split(/\s+/);
const oneOf = (...lists) => fc.constantFrom(...lists.flat());
const concat = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
const often = (common, rare) => fc.oneof({ arbitrary: common, weight: 4 }, rare);
const maybe = (...parts) => fc.oneof(fc.constant(""), concat(...parts));
const seldom = (...parts) => often(fc.constant(""), concat(...parts));
const runOf = (unit, maxLength, separator = "") =>
  fc.array(unit, { maxLength, size: "max" }).map((units) => units.join(separator));
const is = fc.constant;

const ESCAPES = words("%41 %7e %7E %2e %2E %2f %2F %25 %34 %31 %20 %00 %3a %40 %5B %c3%a9 %C3%A9 %E9 %FF %F0%9F%98%80");
const DELIMITERS = words(": / // ? # @ [ ] \\ . .. ./ ../ /. /.. % %4 %g1 | C: c| & = + ; :// ::");
const NON_ASCII = [
  ..."éßİ日א😀。．１ａ\u212A\u0301\u00A0\u00AD\u200D\u200E\u202E\uE000\uFDD0\uFEFF\uFFFD\uFFFF\u{10FFFD}",
];
const LONE_SURROGATES = ["\uD800", "\uDC00"];

export const asciiCharacter = fc.integer({ min: 0, max: 0x7f }).map((code) => String.fromCharCode(code));

/** A short piece of text that some parser treats specially. */
export const token = fc.oneof(
  oneOf(DELIMITERS),
  oneOf(ESCAPES),
  oneOf(NON_ASCII, LONE_SURROGATES, [..." \t\n\r\0"]),
  oneOf(words("a Z 0 1 9 0x xn-- http: file:")),
  asciiCharacter,
);

const scheme = fc.oneof(
  oneOf(words("http https")),
  oneOf(words("HTTP file File ftp ws wss a git+ssh urn mailto data")),
);
const ipv4 = runOf(oneOf(words("0 1 1 7 127 255 256 01 08 0x 0xFf 65536 4294967295 4294967296"), ""), 5, ".");
const pieces = (count) => runOf(often(oneOf(words("0 0 1 a FFFF 0db8")), oneOf(words("12345 g 00"))), count, ":");
const ipv4Tail = often(oneOf(words("1.2.3.4 255.0.10.199 1.2.3.04 1.2.3.256")), ipv4);

/** What may, or nearly may, stand between the brackets of a host. */
export const ipLiteral = fc.oneof(
  concat(pieces(4), is("::"), pieces(4), seldom(is(":"), ipv4Tail)),
  concat(pieces(9), maybe(is(":"), ipv4Tail)),
  oneOf(words("::1 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7:: ::2:3:4:5:6:7:8 1:0:0:2:0:0:0:3 ::ffff:1.2.3.4 v1.a:b V.a ::1%25e")),
);

const label = oneOf(words("a www Example com a-b -a ab--c a_b 1 0x1 xn--bcher-kva xn--a bücher faß %41 %C3%A9 １"), "");
export const host = fc.oneof(
  { arbitrary: oneOf(words("example.com example.com h localhost EXAMPLE.org. 192.0.2.1")), weight: 4 },
  { arbitrary: runOf(label, 4, "."), weight: 2 },
  ipv4,
  concat(is("["), ipLiteral, is("]")),
);

const userinfo = oneOf(words("u u:p U:%7e :p u: : é u:p:q"), "");
const port = oneOf(words("80 443 21 0 080 8080 65535 65536"), "");
const authority = concat(seldom(userinfo, is("@")), host, seldom(is(":"), port));
const segment = often(oneOf(words("a a b c B . .. .. a:b .a ... %2e .%2E C: é ;p"), ""), runOf(oneOf(ESCAPES, "a"), 3));
const rootlessPath = runOf(segment, 4, "/");
const rootedPath = runOf(concat(is("/"), segment), 4);
const tailText = runOf(oneOf(words("a = & q=1 / ? ../ ' + é"), ESCAPES), 3);
const tail = concat(seldom(is("?"), tailText), seldom(is("#"), tailText));

/** Text with a scheme, built component by component. Most of it is valid. */
export const absoluteUrl = concat(
  scheme,
  is(":"),
  often(concat(is("//"), authority, rootedPath), fc.oneof(rootedPath, rootlessPath)),
  tail,
);

export const relativeReference = concat(
  fc.oneof(rootlessPath, rootedPath, concat(is("//"), authority, rootedPath)),
  tail,
);

/** Two absolute URLs that start alike, as a page and its links do. */
export const neighbours = fc
  .tuple(
    oneOf(words("http://h http://u@h:8 a://h a: a:x file:// file:///C:")),
    concat(rootedPath, tail),
    concat(rootedPath, tail),
  )
  .map(([start, first, second]) => [start + first, start + second]);

/** An http(s) URL as most are in the wild: already in normal form. */
export const webUrl = concat(
  oneOf(words("http:// https://")),
  oneOf(words("example.com www.example.co.uk a1.b-2.c_3 h. xn--bcher-kva.example 1.a 0x.g")),
  is("/"),
  runOf(oneOf(words("a index.html 2020 A-b_c~ x%20y %C3%A9 a:b@c"), ""), 4, "/"),
  maybe(is("?"), oneOf(words("q=1&r=%2F a/b?c"), "")),
  maybe(is("#"), oneOf(words("top !/a?b"), "")),
);

/** The texts of `source` after one to three slips: a token put in, or put in place of a character or two. */
export function mutated(source) {
  const slip = fc.tuple(fc.noBias(fc.nat()), fc.nat(2), often(token, is("")));
  return fc.tuple(source, fc.array(slip, { minLength: 1, maxLength: 3 })).map(([original, slips]) =>
    slips.reduce((text, [position, removed, inserted]) => {
      const index = position % (text.length + 1);
      return text.slice(0, index) + inserted + text.slice(index + removed);
    }, original),
  );
}

/** Absolute or relative, and mostly valid. */
export const urlLike = fc.oneof({ arbitrary: absoluteUrl, weight: 3 }, relativeReference, webUrl);

/** Anything from a clean URL to a heap of delimiters. */
export const anyText = fc.oneof(
  { arbitrary: urlLike, weight: 2 },
  { arbitrary: mutated(urlLike), weight: 3 },
  concat(maybe(scheme, oneOf(words(": :/ ://"))), runOf(token, 8)),
);
