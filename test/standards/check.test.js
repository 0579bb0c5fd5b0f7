import { agreedHost, check, compareStandards, fix, isValid, toIri, toUri } from "urikit";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";
import { reported } from "../support/reported.js";

const summary = (input, options) =>
  check(input, options).map(({ severity, code, start, end, fix }) =>
    [severity, code, input.slice(start, end), fix].filter((field) => field !== undefined),
  );

describe("check", () => {
  // biome-ignore format: a table
  it.each([
    ["whatwg", "http://h/%zz", [["warning", "invalid-URL-unit", "%", "%25"]]],
    ["whatwg", "http://h\\a", [["warning", "invalid-reverse-solidus", "\\", "/"]]],
    ["whatwg", "http:/h", [["warning", "special-scheme-missing-following-solidus", "/", "//"]]],
    ["whatwg", "http://0x7f.1/", [["warning", "IPv4-too-few-parts", "0x7f.1", "127.0.0.1"], ["warning", "IPv4-non-decimal-part", "0x7f.1", "127.0.0.1"]]],
    ["whatwg", "ht\ttp://h:99999/a b", [["error", "port-out-of-range", "99999"], ["warning", "invalid-URL-unit", "\t", ""]]],
    ["rfc3986", "http://h:x/é?%", [["error", "port-invalid", "x"], ["error", "invalid-character", "é", "%C3%A9"], ["error", "invalid-percent-encoding", "%", "%25"]]],
    ["rfc2396", "http://%41/", [["warning", "escape-in-host", "%41"]]],
    ["rfc3987", "http://example.org/バーナーズ＝リー", [["warning", "not-nfkc", "＝"]]],
    ["rfc3987", "/cafe\u0301", [["warning", "not-nfc", "e\u0301", "é"]]],
    ["rfc3987", "/aא/b", [["warning", "bidi-mixed-direction", "aא", "a%D7%90"]]],
    ["rfc3987", "/א1", [["warning", "bidi-edge", "א1", "%D7%901"]]],
    ["rfc3987", "/\u2066", [["warning", "bidi-control", "\u2066", "%E2%81%A6"]]],
    ["rfc3987", "http://אב.example/אב/c", []],
    ["rfc3987", "http://é_a.example/", [["warning", "domain-to-ASCII", "é_a.example"]]],
  ])("under %s finds in %j", (standard, input, problems) => {
    expect(summary(input, { standard })).toEqual(problems);
  });

  it("makes warnings errors with strict, and wants a scheme with absolute", () => {
    expect(summary("http://h/a b", { strict: true })).toEqual([["error", "invalid-URL-unit", " ", "%20"]]);
    expect(summary("a", { base: "http://h/", absolute: true })).toEqual([["error", "scheme-missing", "a"]]);
  });

  it("has only the RFCs' own problems in urikit/rfc", () => {
    expect(rfc.check("http://é_a.example/")).toEqual([]);
  });
});

describe("fix", () => {
  it.each([
    ["applies every fix", "/a b%zz|", "/a%20b%25zz%7C"],
    ["goes past the hundred problems of a report", "a|".repeat(300), "a%7C".repeat(300)],
    ["leaves what has none", "http://a:b/c d", "http://a:b/c%20d"],
    ["escapes no part of a line's end", "http://a/b c \r\n", "http://a/b%20c"],
    ["escapes no part of an indent", "  /a b", "/a%20b"],
    ["leaves a valid reference as written", "HTTP://A/%7e", "HTTP://A/%7e"],
  ])("%s", (_, input, expected) => {
    expect(fix(input, { standard: "rfc3986" })).toBe(expected);
  });
});

describe("toUri and toIri", () => {
  it.each([...reported("toUri"), ...reported("toIri")])("$kind: $args", ({ op, args, expect: expected }) => {
    expect({ toUri, toIri }[op](...args)).toBe(expected);
    expect({ toUri: rfc.toUri, toIri: rfc.toIri }[op](...args)).toBe(expected);
  });

  it.each([
    ["r%E9sum%E9", "r%E9sum%E9"],
    ["/D%C3%BCrst%25%2F%20%41", "/Dürst%25%2F%20A"],
    ["/%e2%80%ae", "/%E2%80%AE"],
    ["/%EE%80%80?%EE%80%80", "/%EE%80%80?\uE000"],
    ["http://xn--99zt52a.example.org/", "http://xn--99zt52a.example.org/"],
  ])("toIri turns %j into %j", (uri, iri) => {
    expect(toIri(uri)).toBe(iri);
  });

  it("convert the host with idna", () => {
    expect(toUri("http://résumé.example.org", { idna: true })).toBe("http://xn--rsum-bpad.example.org");
    expect(toIri("http://xn--rsum-bpad.example.org", { idna: true })).toBe("http://résumé.example.org");
    expect(errorOf(() => toUri("//é_a/", { idna: true }))).toMatchObject({ code: "domain-to-ASCII", start: 2, end: 5 });
  });
});

describe("agreedHost", () => {
  it.each([
    ["https://Example.COM:8443/a", "example.com"],
    ["https://a.example@b.example/", "b.example"],
    ["https://Bücher.example/", "xn--bcher-kva.example"],
    ["http://[2001:DB8:0::1]/", "[2001:db8::1]"],
    ["http://192.0.2.1/", "192.0.2.1"],
    ["http://a.example\\@b.example/", null],
    ["http:///b.example", null],
    ["http:b.example", null],
    ["http://3221225985/", null],
    ["http://192.0.2.01/", null],
    ["http://１92.0.2.1/", null],
    ["http://%61.example/", null],
    ["http://a.\texample/", null],
    ["javascript://a.example/%0Ax", null],
    ["//a.example/", null],
  ])("of %j is %j", (input, host) => {
    expect(agreedHost(input)).toBe(host);
  });

  it("takes schemes and a base", () => {
    expect(agreedHost("wss://a.example/", { schemes: ["wss"] })).toBe("a.example");
    expect(agreedHost("https://a.example/", { schemes: ["wss"] })).toBe(null);
    expect(agreedHost("/a", { base: "https://a.example/" })).toBe("a.example");
    expect(agreedHost("///b.example", { base: "https://a.example/" })).toBe(null);
  });
});

describe("compareStandards", () => {
  it.each([
    ["http://example.com/a", undefined, []],
    ["/a?b[1]", ["rfc2396", "rfc3986"], ["valid"]],
    ["http://a.example\\@b.example/", ["whatwg", "leiri", "rfc3986"], ["valid", "userinfo", "host", "path"]],
  ])("of %j under %j disagrees on %j", (input, standards, disagreements) => {
    expect(compareStandards(input, { standards }).disagreements).toEqual(disagreements);
  });

  it.each([false, true])("calls valid what isValid does, with strict: %s", (strict) => {
    const input = "http://é_a.example/";
    for (const { standard, valid } of compareStandards(input, { strict }).readings)
      expect([standard, valid]).toEqual([standard, isValid(input, { standard, strict })]);
  });
});
