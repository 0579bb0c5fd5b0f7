import { equivalent, isValid, normalize, parse, resolve } from "urikit";
import { describe, expect, it } from "vitest";
import { reported } from "../support/reported.js";

const OPERATIONS = {
  valid: (text, standard) => isValid(text, { standard }),
  parse: (text, standard) => parse(text, { standard }),
  resolve: (reference, base, standard) => resolve(reference, base, { standard }),
  normalize: (text, level) => normalize(text, { standard: "rfc3987", level }),
  equal: (a, b, level) => equivalent(a, b, { standard: "rfc3987", level }),
};

// Further cases of each kind in the fixture: the kind, the arguments, and last the result.
const FURTHER = {
  valid: [
    ["empty component rejected", "app://@:?#", "rfc3986", true],
    ["empty component rejected", "", "rfc3986", true],
    ["malformed authority accepted", "http://a@b@c/", "rfc3986", false],
    ["malformed authority accepted", "http://h:1:2/", "rfc3986", false],
    ["malformed authority accepted", "http://[::1]x/", "rfc3986", false],
    ["leading zero in IPv4 tail of IPv6 accepted", "http://[::01.2.3.4]/", "rfc3987", false],
    ["leading zero in IPv4 tail of IPv6 accepted", "http://[::1.2.00.4]/", "whatwg", false],
    ["forbidden ASCII character accepted", "http://h/a|b", "rfc3987", false],
    ["forbidden ASCII character accepted", "http://h/#a#b", "rfc3986", false],
    ["forbidden ASCII character accepted", "http://h/\n", "rfc3986", false],
    ["colon in first relative segment accepted", "12:30", "rfc3986", false],
    ["colon in first relative segment accepted", ":a", "rfc3986", false],
    ["colon in first relative segment accepted", "./12:30", "rfc3986", true],
    ["IRI character ranges wrong", "?\u{10FFFD}", "rfc3987", true],
    ["IRI character ranges wrong", "#\uE000", "rfc3987", false],
    ["IRI character ranges wrong", "/\u{1FFFE}", "rfc3987", false],
    ["IRI character ranges wrong", "/a\u202Eb", "rfc3987", false],
  ],
  parse: [
    ["IPv6 host split wrongly", "//u:p@[::1]:80", "rfc3986", { userinfo: "u:p", host: "[::1]", port: "80" }],
    ["wrong @ taken as end of userinfo", "http://h?to=a@b", "rfc3986", { userinfo: null, host: "h" }],
    ["wrong @ taken as end of userinfo", "http://h\\@other/", "whatwg", { host: "h", path: "/@other/" }],
    ["empty query or fragment lost", "http://h/?#", "whatwg", { query: "", fragment: "" }],
    [
      "escaped delimiter decoded",
      "http://a%40b@h/%3F?%23",
      "whatwg",
      { userinfo: "a%40b", path: "/%3F", query: "%23" },
    ],
    ["dot segment misjudged", "http://h/a/b/.%2E/.../c", "whatwg", { path: "/a/.../c" }],
  ],
  resolve: [
    ["empty path mishandled", "?q", "http://h", "rfc3986", "http://h?q"],
    ["empty path segment dropped", "../x", "http://h/a//b/c", "rfc3986", "http://h/a//x"],
    ["base parts inherited wrongly", "", "http://h/a?q#f", "rfc3986", "http://h/a?q"],
    ["base parts inherited wrongly", "?", "http://h/a?q", "whatwg", "http://h/a?"],
    ["base parts inherited wrongly", "//other/", "http://u:p@h:8/", "rfc3986", "http://other/"],
    ["later colon mistaken for a scheme", "?at=12:30", "http://h/a", "rfc3986", "http://h/a?at=12:30"],
    ["base without authority mishandled", "c", "tag:a/b", "rfc3986", "tag:a/c"],
    ["base without authority mishandled", "..//c", "app:/a/b", "rfc3986", "app:/.//c"],
  ],
  normalize: [
    ["escaped delimiter decoded", "http://a%3Ab@h/%3B%3F?%26", "scheme", "http://a%3Ab@h/%3B%3F?%26"],
    ["non-delimiter escape wrongly decoded", "/%00%20%22%7C%7F", "syntax", "/%00%20%22%7C%7F"],
    ["non-UTF-8 escapes damaged", "/%c0%af%ed%a0%80", "syntax", "/%C0%AF%ED%A0%80"],
    ["escape normalisation incomplete", "//%7e%3a@%c3%a9/#%2d", "syntax", "//~%3A@%C3%A9/#-"],
    ["case folded in the wrong component", "X://U@H/P?Q#F", "scheme", "x://U@h/P?Q#F"],
    ["scheme or host not lower-cased", "HTTP://[2001:DB8::A]/", "syntax", "http://[2001:db8::a]/"],
    ["default port handled without regard to scheme", "app://h:80/", "scheme", "app://h:80/"],
    ["default port handled without regard to scheme", "WSS://h:0443", "scheme", "wss://h/"],
    ["query rewritten by normalisation", "http://h/?b&&a=/../+&", "scheme", "http://h/?b&&a=/../+&"],
    ["empty path segment dropped", "http://h//a//../b", "syntax", "http://h//a/b"],
    ["dot segment misjudged", "http://h/a./.../b/%2e%2E/c", "syntax", "http://h/a./.../c"],
  ],
  equal: [
    ["empty query or fragment lost", "http://h/?", "http://h/", "scheme", false],
    ["default port handled without regard to scheme", "http://h:80/", "http://h/", "syntax", false],
    ["default port handled without regard to scheme", "http://h:443/", "https://h/", "scheme", false],
  ],
};

describe.each(Object.entries(OPERATIONS))("faults reported against other tools: %s", (op, call) => {
  const further = FURTHER[op].map(([kind, ...rest]) => ({ kind, args: rest.slice(0, -1), expect: rest.at(-1) }));

  it.each([...reported(op), ...further])("$kind: $args", ({ args, expect: expected }) => {
    if (op === "parse") expect(call(...args)).toMatchObject(expected);
    else expect(call(...args)).toBe(expected);
  });

  it("has a further case of every kind in the fixture", () => {
    const kindsOf = (cases) => new Set(cases.map(({ kind }) => kind));
    expect(kindsOf(further)).toEqual(kindsOf(reported(op)));
  });
});
