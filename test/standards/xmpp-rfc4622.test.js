import fc from "fast-check";
import { check, equivalent, fix, isValid, normalize, parse, relativize, resolve, setParam, toIri, toUri } from "urikit";
import { xmpp } from "urikit/schemes";
import { expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";
import { errorOf } from "../support/outcomes.js";

const options = { standard: "xmpp-rfc4622" };

/** The ABNF of §2.2, with the escapes of §3.3. "é" stands for ucschar, and "[::1]" for IP-literal. */
function grammarOf(nodeallow, resallow) {
  const run = (more = "") => `(?:[\\w.~é${more}-]|%[\\da-f]{2})*`;
  const host = `(?:\\[::1\\]|${run("!$&'()*+,;=")})`;
  const path = `(?:${run(nodeallow)}@)?${host}(?:/${run(resallow)})?`;
  const query = `${run()}(?:;${run()}=${run()})*`;
  const fragment = run("!$&'()*+,;=:@/?");
  return new RegExp(
    `^xmpp:(?://${run(nodeallow)}@${host}(?:/${path})?|${path})(?:\\?${query})?(?:#${fragment})?$`,
    "i",
  );
}

const ADDED = "[\\\\\\]^`{|}";
const RFC_4622 = grammarOf(`!$()*+,;=${ADDED}`, `!$&'()*+,:;="<>${ADDED}`);
const RFC_5122 = grammarOf("!$()*+,;=", "!$&'()*+,:;=");

const piece = fc.constantFrom(..."aaé@@//?#;=:&'\"<[]\\{| %", "//a@", "[::1]", "%7B", ";k=v", "..");
const nearlyXmpp = fc.array(piece, { maxLength: 7 }).map((pieces) => `xmpp:${pieces.join("")}`);

it("accepts what RFC 4622's ABNF does, and toUri gives what RFC 5122's does", () => {
  forAll(nearlyXmpp, (text) => {
    if (!RFC_4622.test(text))
      return !isValid(text, options) && check(text, options).some(({ severity }) => severity === "error");
    return (
      RFC_5122.test(toUri(text, options)) &&
      isValid(toIri(text, options), options) &&
      equivalent(text, normalize(text, options), options)
    );
  });
});

it("allows in a node and in a resource the ASCII characters that the ABNF does", () => {
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const texts = ascii.flatMap((character) => [`xmpp:${character}@h`, `xmpp://${character}@h`, `xmpp:h/${character}`]);
  expect(texts.filter((text) => isValid(text, options))).toEqual(texts.filter((text) => RFC_4622.test(text)));
});

it("reads any other reference as RFC 3987 does", () => {
  forAll(anyText, (text) => /^xmpp:/i.test(text) || isValid(text, options) === isValid(text, { standard: "rfc3987" }));
});

it("places each problem, and escapes what is data", () => {
  const input = "xmpp:a<b@h/c/d?m;k=v!";
  expect(check(input, options).map(({ start, message }) => [start, message])).toEqual([
    [6, '"<" is not allowed in the node'],
    [12, '"/" is not allowed in the resource'],
    [20, '"!" is not allowed in the query'],
  ]);
  expect(fix(input, options)).toBe("xmpp:a%3Cb@h/c%2Fd?m;k=v%21");
});

it("has no warning for the added characters, which name the same address escaped", () => {
  const iri = 'xmpp://{g}@example.com/a\\b@example.com/<"c">';
  expect(check(iri, { ...options, strict: true })).toEqual([]);
  expect(xmpp.parse(toUri(iri, options))).toMatchObject({
    account: "{g}@example.com",
    node: "a\\b",
    resource: '<"c">',
  });
  expect(equivalent(iri, toUri(iri, options), options)).toBe(true);
});

it("normalises the domain, and keeps the node and the resource", () => {
  expect(normalize("XMPP:A|%7e@Example.COM/..", options)).toBe("xmpp:A|~@example.com/..");
});

it("resolves only to valid IRIs", () => {
  const base = "xmpp:a|b@h/r";
  expect(resolve("s?message", base, options)).toBe("xmpp:a|b@h/s?message");
  expect(toUri("s", { ...options, base })).toBe("xmpp:a%7Cb@h/s");
  expect(resolve("xmpp:h/..", base, options)).toBe("xmpp:h/..");
  expect(errorOf(() => resolve("s/t", base, options))).toMatchObject({ code: "scheme-grammar", start: 0, end: 3 });
  expect(["xmpp:a|b@h/s", "xmpp:a|b@h/{"].map((target) => relativize(target, base, options))).toEqual([
    "s",
    "xmpp:a|b@h/{",
  ]);
});

it("edits escape what they can, and refuse the rest", () => {
  const uri = parse("xmpp:a|b@h", options);
  expect(uri.with({ path: "c{<@[::1]/d e", query: "m;k=v!" }).href).toBe("xmpp:c{%3C@[::1]/d%20e?m;k=v%21");
  expect(parse("http://h/", options).with({ path: "/a|b" }).href).toBe("http://h/a%7Cb");
  for (const edit of [
    () => uri.with({ scheme: "a" }),
    () => uri.with({ path: "h/a/b" }),
    () => setParam(uri, "a", "b"),
  ])
    expect(errorOf(edit).code).toBe("impossible-edit");
});
