import fc from "fast-check";
import fastUri from "fast-uri";
import uriJs from "uri-js";
import ours, { escapeComponent, normalize, parse, SCHEMES, serialize, unescapeComponent } from "urikit/uri-js";
import { afterEach, describe, expect, it } from "vitest";
import { anyText, forAll } from "../support/arbitraries.js";

describe("SCHEMES", () => {
  const copyOf = (table) => Object.fromEntries(Object.entries(table).map(([name, handler]) => [name, { ...handler }]));
  const stock = copyOf(SCHEMES);
  afterEach(() => {
    for (const name of Object.keys(SCHEMES)) delete SCHEMES[name];
    Object.assign(SCHEMES, copyOf(stock));
  });

  it("has the entries of both packages, and inherits none", () => {
    expect(Object.keys(SCHEMES).sort()).toEqual(Object.keys(uriJs.SCHEMES).sort());
    expect(Object.keys(SCHEMES).sort()).toEqual(Object.keys(fastUri.SCHEMES).sort());
    expect(SCHEMES.constructor).toBeUndefined();
  });

  it.each([
    ["urikit", ours],
    ["uri-js", uriJs],
    ["fast-uri", fastUri],
  ])("%s consults a program's handler", (_, library) => {
    library.SCHEMES.note = {
      scheme: "note",
      domainHost: true,
      parse: (components) => Object.assign(components, { title: components.path.slice(1), path: undefined }),
      serialize: (components) => Object.assign(components, { path: `/${components.fragment.toUpperCase()}` }),
    };
    expect(library.parse("NOTE://é.example/a")).toMatchObject({ host: "xn--9ca.example", title: "a" });
    expect(library.parse("x://h/a", { scheme: "note" }).title).toBe("a");
    expect(library.serialize({ scheme: "note", host: "h", fragment: "a" })).toBe("note://h/A#a");
    delete library.SCHEMES.note;
  });

  it.each([
    [{ absolutePath: true }, "x:/a/../%41", "x:/a/../A"],
    [{ skipNormalize: true }, "x:/a/../%41", "x:/%41"],
    [{ domainHost: true, unicodeSupport: true }, "x://é/", "x://%C3%A9/"],
  ])("honours %j", (flags, text, expected) => {
    SCHEMES.x = { scheme: "x", ...flags };
    expect(normalize(text)).toBe(expected);
  });

  it("consults a handler for a URN namespace", () => {
    SCHEMES["urn:pair"] = {
      scheme: "urn:pair",
      parse: (components) => Object.assign(components, { pair: components.nss.split(",") }),
      serialize: (components) => Object.assign(components, { nss: components.pair.toSorted().join(",") }),
    };
    expect(normalize("urn:PAIR:b,a")).toBe("urn:pair:a,b");
  });

  it("takes no shortcut past a handler that was changed or replaced", () => {
    SCHEMES.http.parse = (components) => Object.assign(components, { port: 80 });
    expect(parse("http://example.com/").port).toBe(80);
    Object.assign(SCHEMES.http, stock.http);
    SCHEMES.https = { scheme: "https", serialize: (components) => Object.assign(components, { query: undefined }) };
    expect(normalize("https://example.com/?a")).toBe("https://example.com/");
  });

  it("treats a deleted scheme as any other", () => {
    delete SCHEMES.mailto;
    expect(parse("mailto:a@b?c=d")).toMatchObject({ path: "a@b", query: "c=d" });
  });
});

describe("escapeComponent and unescapeComponent", () => {
  it.each([undefined, { iri: true }])("escape as uri-js does, with the options %j", (options) => {
    const text = `${String.fromCharCode(...Array(128).keys())}é例`;
    expect(escapeComponent(text, options)).toBe(uriJs.escapeComponent(text, options));
  });

  it("undo each other", () => {
    forAll(anyText, (text) => unescapeComponent(escapeComponent(text)) === text.toWellFormed());
  });

  it("take any string", () => {
    expect([escapeComponent("😀\uD800"), unescapeComponent("%F0%9F%98%80%FF%2541%")]).toEqual([
      "%F0%9F%98%80%EF%BF%BD",
      "😀%FF%41%",
    ]);
  });
});

describe("mailto", () => {
  it.each([
    ["a@b?X-Tag=1&SUBJECT=s", { to: ["a@b"], subject: "s", headers: { "X-Tag": "1" } }],
    ["a@b?to=c@D&CC=e@f&cc=g@h", { to: ["a@b", "c@d"], headers: { CC: "e@f,g@h" } }],
    ["%22a%40b%22@%5B::1%5D?", { to: ['"a@b"@[::1]'] }],
    ["a@10.1?body=\uD800%0D%0A", { to: ["a@10.1"], body: "\uFFFD\r\n" }],
    ["?__proto__=a", { to: [], headers: { ["__proto__"]: "a" } }],
  ])("parses %j", (rest, fields) => {
    expect(parse(`mailto:${rest}`)).toEqual({ scheme: "mailto", reference: "absolute", ...fields });
  });

  it.each(["a", "a@", "a@b@c", "a@b:1", "a@b/c", "a@[b"])("finds no domain in %j", (address) => {
    const error = "URI mailto has an invalid recipient domain.";
    expect(parse(`mailto:${address}`)).toMatchObject({ to: [address], error });
  });

  it("reports a question mark that stands for an ampersand", () => {
    expect(parse("mailto:a@b?body=c?d=e")).toMatchObject({
      body: "c?d=e",
      error: fastUri.parse("mailto:a@b?c=?d=").error,
    });
    expect(normalize("mailto:a@b?body=c?d=e")).toBe("mailto:a@b?body=c%3Fd%3De");
  });

  it("takes any other second question mark as data", () => {
    expect(parse("mailto:a@b?body=c?")).toMatchObject({ body: "c?", to: ["a@b"] });
    expect(normalize("mailto:a@b?body=c?")).toBe("mailto:a@b?body=c%3F");
  });

  it.each(["mailto://h/a@b", "mailto:%E9@b", "mailto:a%0A@b"])("leaves the malformed %s alone", (text) => {
    expect([parse(text).error, normalize(text)]).toEqual(["Email address or header is malformed.", text]);
  });

  it.each(["a", "subject=a&subject=b", "a=%E9", "a=%0A"])("keeps the query %j, which no fields can hold", (query) => {
    expect(parse(`mailto:a@b?${query}`)).toMatchObject({ to: ["a@b"], query, error: expect.any(String) });
    expect(serialize(parse(`mailto:a@b?${query}`))).toBe(`mailto:a@b?${query}`);
  });

  it.each([
    [{ to: ["a@b"], headers: { body: "c", "X-Tag": "d" } }, "a@b?body=c&X-Tag=d"],
    [{ to: ["a@b"], subject: "c", headers: { subject: "d" } }, "a@b?subject=c"],
    [{ to: "a@b" }, "a@b"],
    [{ to: ['"a@b"@c', "d,e@[::1]"] }, "%22a%40b%22@c,d%2Ce@%5B::1%5D"],
    [{ to: ["\uD800@b"], subject: "\uDC80", body: "\uDBFF" }, "%EF%BF%BD@b?subject=%EF%BF%BD&body=%EF%BF%BD"],
    [{ to: ["a%41@b"], body: "/a%20b" }, "a%2541@b?body=%2Fa%2520b"],
    [{ path: "a@b?c" }, "a@b%3Fc"],
  ])("serializes %j", (fields, rest) => {
    expect(serialize({ scheme: "mailto", ...fields })).toBe(`mailto:${rest}`);
  });

  it("keeps a Unicode domain on request", () => {
    expect(serialize({ scheme: "mailto", to: ["a@É.example"] }, { unicodeSupport: true })).toBe("mailto:a@é.example");
  });

  it("reads back any body and any local part", () => {
    forAll(fc.string({ unit: "binary" }), anyText, (local, body) => {
      const to = [`${local}@example.com`];
      expect(parse(serialize({ scheme: "mailto", to, body }))).toMatchObject({ to, body: body.toWellFormed() });
    });
  });
});

describe("URNs", () => {
  it.each(["urn:a|b:c", "urn:ab:c|d", "urn:%61b:c", "urn:-a:b", "urn:ab:", "urn:ab:é"])("%s is malformed", (text) => {
    expect(parse(text)).toMatchObject({ error: "URN can not be parsed.", path: text.slice(4) });
    expect(normalize(text)).toBe(text);
  });

  it("the option nid chooses the namespace's handler", () => {
    const uuid = "00000000-0000-4000-8000-00000000000A";
    expect(parse(`urn:own:${uuid}`, { nid: "uuid" })).toMatchObject({ nid: "own", uuid, nss: undefined });
    expect(serialize({ scheme: "urn", uuid }, { nid: "uuid" })).toBe(`urn:uuid:${uuid.toLowerCase()}`);
  });

  it("one without a namespace is written without throwing", () => {
    expect(serialize({ scheme: "urn" })).toBe("urn:");
  });
});

describe("hosts in brackets", () => {
  it.each([
    ["fe80::1%eth0", "eth0"],
    ["fe80::1%25eth0", "eth0"],
    ["fe80::1%25", "25"],
  ])("the zone of %s is escaped once", (host, zone) => {
    expect(serialize({ host })).toBe(`//[fe80::1%25${zone}]`);
  });

  it.each(["25", "251", "2525"])("the zone %s survives a round trip", (zone) => {
    const text = `//[fe80::1%25${zone}]`;
    expect(parse(text)).toMatchObject({ host: `fe80::1%${zone}`, ipv6Zone: zone });
    expect(serialize(parse(text))).toBe(text);
  });

  it.each(["eth%2D0", "%41", "a%25b", "%25"])("the zone %s keeps its escapes", (zone) => {
    const text = `//[fe80::1%25${zone}]`;
    expect(parse(text).host).toBe(`fe80::1%${zone}`);
    expect([parse(text).error, serialize(parse(text))]).toEqual([undefined, text]);
  });

  it.each(["%25", "%", "%25a%", "%25a%2", "%25a%ZZ", "%25a b"])("%j is no zone", (zone) => {
    expect(parse(`//[fe80::1${zone}]`).error).toBe("URI host is malformed.");
  });

  it("what is no address is given as written, and is escaped when serialized", () => {
    const components = parse("http://[::ZZ]/");
    expect(components).toMatchObject({ host: "[::zz]", error: "URI host is malformed." });
    expect(serialize(components)).toBe("http://%5B%3A%3Azz%5D/");
  });
});
