import { check, equivalent, isValid, normalize } from "urikit";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";
import { MD4, schemes } from "./examples.js";
import { holdsRoundTrip } from "./laws.js";
import { RFC_EXAMPLES } from "./rfc-examples.js";

const { doi, ed2k, file, ftp, http, ldap, mailto, pack, parseScheme, snews, tel, urn } = schemes;
const rfc3986 = { standard: "rfc3986" };
const spanned = (input, { code, start, end }) => [code, input.slice(start, end)];

describe("the specifications' examples", () => {
  it.each(RFC_EXAMPLES)("%s: %s", (_, input, fields) => {
    expect(parseScheme(input)).toMatchObject(fields);
    holdsRoundTrip(input);
    expect(check(input).filter(({ code }) => /^field-(?!unsafe)/.test(code))).toEqual([]);
  });

  it.each([
    [
      "http://example.com:80/~smith/home.html",
      "http://EXAMPLE.com/%7Esmith/home.html",
      "http://EXAMPLE.com:/%7esmith/home.html",
    ],
    ["nntp://news.server.example/example.group.this", "news://news.server.example/example.group.this"],
    ["news://news.server.example/*", "news://news.server.example/"],
    [
      "mailto:addr1@an.example,addr2@an.example",
      "mailto:?to=addr1@an.example,addr2@an.example",
      "mailto:addr1@an.example?to=addr2@an.example",
    ],
    ["ldap://ldap.example.net", "ldap://ldap.example.net/", "ldap://ldap.example.net/?"],
    [
      "urn:example:a123,z456",
      "URN:example:a123,z456",
      "urn:EXAMPLE:a123,z456",
      "urn:example:a123,z456?+abc",
      "urn:example:a123,z456?=xyz",
      "urn:example:a123,z456#789",
    ],
    ["urn:example:a123%2Cz456", "URN:EXAMPLE:a123%2cz456"],
    ["geo:90,-22.43;crs=WGS84", "geo:90,46"],
    ["geo:22.300,-118.44", "geo:22.3,-118.4400"],
    ["geo:66,30;u=6.500;FOo=this%2dthat", "geo:66.0,30;u=6.5;foo=this-that"],
    ["geo:47,11;foo=blue;bar=white", "geo:47,11;bar=white;foo=blue"],
  ])("%s equals %s", (first, ...others) => {
    for (const other of others) expect(equivalent(first, other), other).toBe(true);
  });

  it.each(["a123,z456/foo", "a123%2Cz456", "A123,z456", "a123,Z456", "%D0%B0123,z456"])(
    "the NSS %s is not a123,z456",
    (nss) => {
      expect(equivalent(`urn:example:${nss}`, "urn:example:a123,z456")).toBe(false);
    },
  );

  // RFC 5870 §6.4 has a semicolon for the comma of §3.3 in the last two.
  it.each(["geo:94,0", "geo:22.300;-118.44", "geo:22.3;-118.4400"])("%s is refused", (input) => {
    expect(errorOf(() => parseScheme(input)).code).toMatch(/^field-/);
  });
});

describe("a field that a client sends", () => {
  it.each([
    ["ftp://h.example/a%0D%0ADELE%20b", "name", "%0D"],
    ["ftp://h/a%0a/b", "directories", "%0a"],
    ["ftp://u%0D%0A@h/", "user", "%0D"],
    ["ftp://u:%00@h/", "password", "%00"],
    ["telnet://u%0A@h", "user", "%0A"],
    ["http://u:%0A@h/", "password", "%0A"],
    ["file://u%0A@h/a", "user", "%0A"],
    ["news://u%0A@h/g", "user", "%0A"],
    ["news:a%3Eb@c.example", "messageId", "%3E"],
    ["nntp://u:%0A@h/g", "password", "%0A"],
    ["gopher://h/0a%00", "selector", "%00"],
    ["gopher://h/0a%09%09+%0D%0AQUIT", "gopherPlus", "%0D"],
    ["gopher://h/0a%09%09+%091%0D%0A+-1%0D%0A.%0D%0AQUIT%0D%0A.%0D%0A", "gopherPlus", "%0D"],
    ["wais://h/db?%0A", "search", "%0A"],
    ["prospero://h/a;b=%0A", "fields", "%0A"],
    ["ldap://h.example/cn=%00", "dn", "%00"],
    ["ldap://h/????e=%0A", "extensions", "%0A"],
    ["irc://h/a?key=%0D%0AQUIT", "options", "%0D"],
    ["xmpp:a@h/%0A", "resource", "%0A"],
    ["tel:+1;isub=%0A", "isub", "%0A"],
    ["mailto:?subject=%00", "subject", "%00"],
    ["magnet:?xt=urn:a:b&tr=%0A", "trackers", "%0A"],
  ])("is refused in %s, which check warns of and strict accepts", (input, name, span) => {
    const error = errorOf(() => parseScheme(input));
    expect([...spanned(input, error), error.message]).toEqual([
      "field-unsafe",
      span,
      expect.stringContaining(`"${name}"`),
    ]);
    expect(check(input, rfc3986).map((problem) => spanned(input, problem))).toContainEqual(["field-unsafe", span]);
    // Userinfo in an http URL has a warning of its own.
    expect(isValid(input, { ...rfc3986, strict: true })).toBe(!input.startsWith("http"));
  });

  it("is pointed at, and not the body before it", () => {
    expect(errorOf(() => mailto.parse("mailto:?body=%00&x=%00")).start).toBe(19);
  });

  it("still has its normal form", () => {
    expect(normalize("ldap://h/cn=%00??base")).toBe("ldap://h/cn=%00");
  });

  it("is not let through by written", () => {
    const fields = { ...ftp.parse("ftp://h/a"), name: "\n", written: "ftp://h/%0A" };
    expect(errorOf(() => ftp.format(fields)).code).toBe("field-invalid");
  });
});

it.each([
  ["ftp://h.example/../a", ".."],
  ["mailto:joe@example.com?cc=bob@example.com?body=hello", "?"],
  ["mailto:Mike&family@example.org", "&"],
  ["mailto:a@example.com?subject=Issue%20#12&body=x", "#"],
  ["mailto:a@example.com?subject=C#", "#"],
  ["magnet:?xt=urn:sha1:YNCKHTQCWBTRNJIV4WNAE52SJUQCZO5C&dn=Issue#12", "#"],
  ["ldap://h.example/cn=Room#12", "#"],
  ["data:image/svg+xml,%3Csvg%20fill='#fff'/%3E", "#"],
  ["mailto:a@@b", "a@@b"],
  ["mailto:a%20b@c%20d", "a%20b@c%20d"],
  ["mailto:?cc=a@b,c..d@e", "c..d@e"],
  ["urn:ex:a?+/b", "/"],
  ["urn:ex:a?=?b", "?"],
  ["pack://http%3a,,a.example,p.docx/%41.xml", "%41.xml"],
  ["pack://pack%3a,,a%253a,b/c", "pack%3a,,a%253a,b"],
  ["pack://a%3ab%23c/d", "a%3ab%23c"],
  ["tel:-+1", "-+1"],
  ["tel:%2B1555", "%2B1555"],
  ["tel:1;phone-context=123", "123"],
  ["geo:001,2", "001"],
  ["geo:1,0002", "0002"],
  ["geo:1,2;u=-0", "-0"],
  ["geo:90.0000000000000001,0", "90.0000000000000001"],
  ["wais://wais.abcd.com:10080", ""],
])("%s is read, with a warning that strict leaves a warning", (input, span) => {
  expect(
    check(input, { ...rfc3986, strict: true }).map((problem) => [problem.severity, ...spanned(input, problem)]),
  ).toEqual([["warning", "field-irregular", span]]);
  holdsRoundTrip(input);
});

it.each(["data:image/svg+xml,%3Csvg/%3E#icon", "data:application/pdf;base64,AAAA#page=2", "urn:ex:a#b"])(
  "%s has a fragment that cuts nothing off",
  (input) => expect(check(input, rfc3986)).toEqual([]),
);

it.each([
  ["snews://a.example:563/g", "snews://a.example/g", true],
  ["snews://a.example:119/g", "snews://a.example/g", false],
  ["snews://a.example/g", "news://a.example/g", false],
  ["pack://http%3a,,A.example,p.docx/a", "pack://http%3a,,a.example,p.docx/a", true],
  ["pack://http%3a,,a.example%3a80,p.docx/a", "pack://http%3a,,a.example,p.docx/a", true],
  ["pack://http%3a,,a.example,P.docx/a", "pack://http%3a,,a.example,p.docx/a", false],
  ["news:a@[192.0.2.1]", "news:a@%5B192.0.2.1%5D", true],
  ["data:,a", "data:text/plain;charset=US-ASCII,a", true],
  ["data:;base64,YQ==", "data:text/plain;charset=us-ascii;base64,YQ==", true],
  ["data:;charset=utf-8,a", "data:text/plain;charset=utf-8,a", true],
  ["data:,a", "data:text/plain;charset=utf-8,a", false],
  ["https://doi.org/urn:doi:10.123:456", "doi:10.123/456", true],
  ["mailto:%22a@X,b%22@y", "mailto:%22a@x,b%22@y", false],
  ["mailto:%22a,b%22@Y", "mailto:%22a,b%22@y", true],
  ["mailto:%22a@x?to=b%22@y", "mailto:%22a@x,b%22@y", false],
])("%s and %s are equivalent: %s", (a, b, expected) => {
  expect(equivalent(a, b)).toBe(expected);
});

describe("written", () => {
  it.each([
    "urn:example:a123%2Cz456",
    "urn:example:a%2Fb",
    "urn:example:a?=b%26c",
    "http://h/a%2Cb",
    "ftp://h/a#b",
    "pack://a%3Ab/c%2Cd?e#f%2Fg",
    "pack://a%3Ab%23c/d",
    "data:;base64,YQ#b",
  ])("gives %s back", (input) => {
    const fields = JSON.parse(JSON.stringify(parseScheme(input)));
    if (fields.bytes) fields.bytes = new Uint8Array(Object.values(fields.bytes));
    expect(schemes[fields.scheme].format(fields)).toBe(input);
  });

  it("is absent where the fields suffice, so format still tidies", () => {
    expect(tel.parse("TEL:+1-816")).not.toHaveProperty("written");
    expect(http.format(http.parse("HTTP://H:80/%61 b"))).toBe("http://h/a%20b");
  });

  it("is escaped like any other URI", () => {
    expect(http.format(http.parse('http://h/%2C"<é> '))).toBe("http://h/%2C%22%3C%C3%A9%3E");
  });

  it("yields to an edit, and carries no password to another host", () => {
    expect(http.format({ ...http.parse("http://u:p@a.example/"), host: "b.example" })).toBe("http://b.example/");
    expect(ftp.format({ host: "h", written: "javascript:a" })).toBe("ftp://h/");
  });

  it.each(["/", "/a%2Cb"])("brings no userinfo back into an http URL with the path %s", (path) => {
    const fields = http.parse(`https://u:secret@h${path}`);
    expect(http.format(fields)).toBe(`https://h${path}`);
    expect(http.format({ ...fields, written: `https://a.example@h${path}` })).toBe(`https://h${path}`);
  });

  it.each([
    "http://u:secret@h/a%2Cb",
    "https://secret@h/a%2Cb",
    "ftp://u:secret@h/a#b",
    "telnet://u:secret@h/#b",
    "file://u:secret@h/a?b",
    "news://u:secret@h/a#b",
  ])("takes no credentials of %s into a copy", (input) => {
    const fields = parseScheme(input);
    const { password: _, ...rest } = fields;
    expect(fields.written).toBe(input);
    expect(JSON.stringify(rest)).not.toContain("secret");
    if ("password" in fields) expect(schemes[fields.scheme].format(fields)).toBe(input);
  });

  it("yields to a password that is removed in place", () => {
    expect(ftp.format(Object.assign(ftp.parse("ftp://u:secret@h/a#b"), { password: null }))).toBe("ftp://u@h/a");
  });

  it("keeps the escapes of a URN's other parts through an edit", () => {
    const fields = urn.parse("urn:example:a%2Cb?=c%26d");
    expect(urn.format({ ...fields, f: "e" })).toBe("urn:example:a%2Cb?=c%26d#e");
    expect(urn.format({ ...fields, nss: "x,y" })).toBe("urn:example:x,y?=c%26d");
  });
});

it("ed2k keeps every source, and the parts that it does not know", () => {
  const link = `ed2k://|file|a|1|${MD4}|`;
  const twice = `${link}/|sources,192.0.2.1:1|sources,192.0.2.2:2|/`;
  expect(ed2k.parse(twice).sources.map(({ port }) => port)).toEqual([1, 2]);
  expect(normalize(twice)).toBe(`${link}/|sources,192.0.2.1:1,192.0.2.2:2|/`);
  const rare = `${link}f=x|/|sources@191231,192.0.2.1:1|/`;
  expect(ed2k.parse(rare).expiringSources).toEqual([{ expires: "191231", sources: [{ host: "192.0.2.1", port: 1 }] }]);
  expect(normalize(rare)).toBe(rare);
});

describe("a pack part name", () => {
  const format = (partName) => pack.format({ packageUri: "a:b", partName });

  it.each([
    ["/a%20b.xml", "/a%20b.xml"],
    ["/a b.xml", "/a%20b.xml"],
    ["/100%.xml", "/100%25.xml"],
    ["/%41.xml", "/A.xml"],
  ])("%s is written %s", (partName, path) => {
    expect(format(partName)).toBe(`pack://a%3Ab${path}`);
  });

  it.each(["/a%2Fb", "/a%5Cb", "/%2E%2E/a", "/%FF"])("cannot be %s", (partName) => {
    expect(errorOf(() => format(partName)).message).toContain('"partName"');
  });

  it("keeps an escaped percent sign that would read as an escape", () => {
    expect(pack.parse("pack://a%3Ab/a%2520b").partName).toBe("/a%2520b");
  });
});

it("tel escapes a plus in a value, and its normal form does not", () => {
  expect(tel.format({ number: "+1", isub: "+", params: { a: "b+c" } })).toBe("tel:+1;isub=%2B;a=b%2Bc");
  expect(normalize("tel:+1;a=b%2Bc")).toBe("tel:+1;a=b+c");
});

it.each(["10.123:456", "10.123/456"])("doi reads the resolver's urn:doi:%s", (name) => {
  expect(doi.parse(`https://doi.org/urn:doi:${name}`)).toEqual({ scheme: "doi", prefix: "10.123", suffix: "456" });
});

it("snews has the fields of news", () => {
  expect(snews.parse("snews://a.example/g")).toMatchObject({ scheme: "snews", port: 563, groupPattern: "g" });
});

it("ldap writes a port without a host", () => {
  expect(ldap.format({ port: 390 })).toBe("ldap://:390/");
});

it("a file URL with a host in its path is still a POSIX path", () => {
  expect(file.toPath(file.fromPath("//a/b"))).toBe("//a/b");
});
