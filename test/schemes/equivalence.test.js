import { check, equivalent, normalize, parse } from "urikit";
import { describe, expect, it } from "vitest";
import { BTIH, IDENTIFIERS, MD4 } from "./examples.js";

describe.each([undefined, "rfc3986", "rfc3987", "whatwg"])("under the standard %s", (standard) => {
  it.each([
    ["http://example.com/", "http://example.com", "http://example.com:/", "http://example.com:80/"],
    ["http://h/%3D", "http://h/%3d"],
    ["http://h/a-~._", "http://h/%61%2D%7E%2E%5F"],
    ["wss://example.com/?a=1", "wss://example.com:443?a=1"],
    ["ftp://h//a;type=i", "ftp://h:21//a;type=I"],
    ["gopher://h/", "gopher://H:70", "gopher://h/1"],
    ["news://news.foo.com/comp.lang.c++", "nntp://news.foo.com/comp.lang.c++"],
    ["news://news.example.com/*", "news://news.example.com/"],
    ["telnet://user:password@example.com/", "telnet://user:password@example.com:23"],
    ["telnet://192.0.2.16:80/", "telnet://192.0.2.16:80"],
    ["wais://h/db", "wais://h:210/db"],
    ["prospero://h/a", "prospero://h:1525/a"],
    ["mailto:A@x,b@y?subject=Hi", "mailto:A@X?To=b@Y&Subject=Hi#z"],
    [
      "file:///home/users/alice/myhome.html",
      "file:/home/users/alice/myhome.html",
      "file://localhost/home/users/alice/myhome.html",
    ],
    ["irc://irc.example.net/%23chat", "irc://irc.example.net:6667/chat", "irc://irc.example.net/#chat"],
    ["ldap://h/c=GB", "ldap://h:389/c=GB??base?(objectClass=*)"],
    ["tel:+18165551212", "tel:+1-816-555-1212"],
    ["tel:+1;a=b;c", "tel:+1;C;A=B"],
    ["urn:example:a123,z456", "URN:EXAMPLE:a123,z456?=x#y"],
    ["urn:isbn:9780395363416", "urn:isbn:0-395-36341-1"],
    ["urn:issn:1046-8188", "urn:ISSN:10468188"],
    ["urn:uuid:f81d4fae-7dec-11d0-a765-00a0c91e6bf6", "urn:uuid:F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6"],
    ["urn:ietf:rfc:3987", "urn:ietf:RFC:3987"],
    ["doi:10.1000/182", "info:doi/10.1000/182", "urn:doi:10.1000/182"],
    ["xmpp:a@example.com/R", "xmpp:a@EXAMPLE.com/R"],
    ["pack://http%3A,,h,A.docx/b.xml", "pack://http%3a,,h,A.docx/B.xml"],
    [`magnet:?xt=${BTIH}`, "magnet:?xt=urn:btih:AERUKZ4JVPG66AJDIVTYTK6N54ASGRLH"],
    ["geo:48.2,16.37", "geo:48.20,16.37;crs=wgs84", "geo:48.2,16.370"],
    ["geo:90,0", "geo:90,10"],
    ["geo:0,180", "geo:-0,-180"],
  ])("%s is the normal form of %s", (normal, ...spellings) => {
    for (const spelling of spellings) expect(normalize(spelling, { standard })).toBe(normal);
  });

  it.each(["https://doi.org/10.1000/182", "http://dx.doi.org/10.1000/182"])(
    "%s stays a URL, yet equals its DOI",
    (url) => {
      expect(normalize(url, { standard })).toBe(url);
      expect(equivalent(url, "doi:10.1000/182", { standard })).toBe(true);
    },
  );

  it.each([
    ["http://www.foo.jp:8000/docs/foo/", "http://www.foo.jp/docs/foo/"],
    ["http://h/", "http://h/index.html"],
    ["http://h/", "http://h/?"],
    ["http://h/$", "http://h/%24"],
    ["http://h/=", "http://h/%3D"],
    ["http://h/?a&b", "http://h/?a%26b"],
    ["http://example.com/list.htm#chap1", "http://example.com/list.htm"],
    ["http://example.com/data/", "http://example.com/data"],
    ["ftp://example.com/%2Fetc/motd", "ftp://example.com/etc/motd"],
    ["gopher://h/0%2Fa%2F..%2Fb", "gopher://h/0/b"],
    ["gopher://h/0#%2F", "gopher://h/0#/"],
    ["news:A@b", "news:a@b"],
    ["mailto:A@x", "mailto:a@x"],
    ["mailto://a@x", "mailto://b@y"],
    ["tel:+1", "tel:1;phone-context=+1"],
    ["urn:example:a123%2Cz456", "urn:example:a123,z456"],
    ["urn:example:A123,z456", "urn:example:a123,z456"],
    ["urn:example:%61", "urn:example:a"],
    ["urn:example:a/../b", "urn:example:b"],
    ["urn:isbn:0-395-36341-2", "urn:isbn:9780395363416"],
    ["geo:1,2", "geo:1,2,0"],
    ["geo:1,2", "geo:1,2;u=0"],
  ])("%s differs from %s", (a, b) => {
    expect(equivalent(a, b, { standard })).toBe(false);
  });
});

describe.each(["syntax", "scheme"])("at level %s", (level) => {
  it.each([
    "gopher://h/0/a/../b",
    "news://h/a/../b@c",
    "prospero://h/a/../b",
    "wais://h/db/../b",
    "ldap://h/a/../b",
    "irc://h/%23a/../b",
    "irc://h/../a",
    "mailto://a@x",
    "xmpp://a@h/b@h/../c",
    "urn:example:%61",
    "pack://application:,,,/a.xaml",
    `ed2k://|file|A%20b|0|${MD4}|/`,
  ])("%s is left as it is", (input) => {
    expect(normalize(input, { level })).toBe(input);
  });
});

it.each([
  [`ed2k://|file|a|1|${MD4}|/`, `ed2k://%7Cfile%7Cb%7C1%7C${MD4.toLowerCase()}%7C/`, undefined, true],
  [`ed2k://|file|a|1|${MD4}|/`, `ed2k://|file|a|2|${MD4}|/`, undefined, false],
  ["pack://a%3Ah:/b", "pack://a%3Ah/b", "rfc3986", false],
  ["gopher://h/0%2Fa%2F..%2Fb", "gopher://h/0/a/../b", undefined, true],
  ["file://c:/a", "file://c/a", "rfc3986", false],
  ["ldap://example.com:389/c=GB", "ldap://example.com/c=GB", "x509", true],
  ["ldap://example.com:636/c=GB", "ldap://example.com/c=GB", "x509", false],
  ["http://h/$", "http://h/%24", "rfc1738", true],
  ["http://h/$", "http://h/%24", "http-rfc2068", true],
  ["http://h/$", "http://h/%24", "rfc2396", false],
])("%s and %s are equivalent under %s: %s", (a, b, standard, expected) => {
  expect(equivalent(a, b, { standard })).toBe(expected);
});

describe("popular claims on syntax", () => {
  const rfc3986 = { standard: "rfc3986" };

  it("the safe characters of RFC 1738 are not those of RFC 3986", () => {
    const url = "http://h/%24%2B%21%2A%27%28%29%2C";
    expect(normalize(url, { standard: "rfc1738" })).toBe("http://h/$+!*'(),");
    expect(normalize(`${url}%7E`, rfc3986)).toBe(`${url}~`);
  });

  it("delimiters need an escape only where they would delimit", () => {
    expect(check("http://h/@&+?@?/&+", rfc3986)).toEqual([]);
    expect(check("ftp://u:p@ss@h/", rfc3986)[0].severity).toBe("error");
  });

  it.each([
    ["\t", "%09"],
    ["\n", "%0A"],
    [" ", "%20"],
    ["%", "%25"],
  ])("%j always needs one", (character, fix) => {
    expect(check(`http://h/a${character}z`, rfc3986)).toMatchObject([{ severity: "error", fix }]);
  });

  it.each(["mailto:a@x", "tel:+1", "urn:example:a"])("%s is a URI without an authority", (input) => {
    expect(parse(input, rfc3986).host).toBeNull();
  });
});

describe.each(["whatwg", "rfc3986"])("check under %s", (standard) => {
  it.each([
    ["wais://example.com:10080", "field-irregular", 24, 24],
    ["urn:isbn:0-395-36341-2", "wrong-check-digit", 21, 22],
    ["urn:isbn:9780395363417", "wrong-check-digit", 21, 22],
    ["urn:issn:1046-8189", "wrong-check-digit", 17, 18],
    ["urn:isbn:%30-395-36341-1", "field-invalid", 9, 24],
    ["urn:uuid:1", "field-invalid", 9, 10],
    ["urn:oasis:a", "field-invalid", 10, 11],
    ["urn:ietf:rfc:a", "field-invalid", 9, 14],
    ["http://u:pw@example.com/", "password-in-url", 9, 11],
    ["tel:+1;b;a", "parameter-order", 9, 10],
    ["geo:91,0", "field-invalid", 4, 6],
    ["ws://example.com/chat#x", "field-invalid", 22, 23],
  ])("warns of %s", (input, code, start, end) => {
    expect(check(input, { standard })).toContainEqual(
      expect.objectContaining({ severity: "warning", code, start, end }),
    );
  });
});

it("check warns of userinfo in an http URL", () => {
  expect(check("http://u@example.com/", { standard: "rfc3986" })).toMatchObject([
    { code: "userinfo-deprecated", start: 7, end: 9 },
  ]);
});

it("check counts ignored white space in its spans", () => {
  expect(check(" geo:\t91,0")).toContainEqual(expect.objectContaining({ code: "field-invalid", start: 6, end: 8 }));
});

it.each(IDENTIFIERS.filter((input) => !/\||:,,,/.test(input)))("check finds nothing in %s", (input) => {
  expect(check(input, { standard: "rfc3986" })).toEqual([]);
});
