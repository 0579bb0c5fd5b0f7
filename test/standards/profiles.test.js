import { check, equivalent, isValid, normalize, parse, resolve, standards, toUri } from "urikit";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/outcomes.js";

// For each profile: valid input with the URI that it becomes, if that differs, and invalid input with its first error.
// biome-ignore format: a table
const EXAMPLES = {
  rfc1738: {
    valid: [
      ["http://example.com/%7Ea"], ["http://example.com"], ["http://999.1.1.1:80/a;b?c"], ["../a#b"], ["9p:x/?y"],
      ["ftp://u:p@example.com/a/b;type=i"], ["file:///a"], ["gopher://example.com/0a%09b"], ["mailto:a@example.com"],
      ["news:*"], ["news:comp.lang.c++"], ["news:1$x@example.com"], ["nntp://example.com/comp.misc/12"],
      ["telnet://u@example.com:23/"], ["wais://example.com/db/TEXT/p"], ["prospero://example.com/a;b=c"],
    ],
    invalid: {
      "invalid-character": ["http://example.com/~a", "/a[1]", "/é"],
      "scheme-grammar": [
        "http://example.com?q", "http://example.com:/", "http://example.1a/", "http://u@example.com/", "http:/a",
        "http://example.com/?a/b", "ftp://example.com/a;type=x", "file://example.com", "file://h:1/", "mailto:",
        "gopher://-a/", "news:1a", "news:a@", "nntp://example.com", "telnet://example.com/a", "wais://example.com/a/b",
        "prospero://example.com/a;b",
      ],
    },
  },
  rfc2396: {
    valid: [["/a?b[1]"], ["http://a:b:c/"], ["?y"], ["http://[::1]/#[a]"], ["urn:a[b]"], ["http://%41/"]],
    invalid: {
      "scheme-specific-part-missing": ["foo:", "foo:#a"],
      "invalid-character": ["/a[1]", "urn:[a]"],
      "invalid-ip-literal": ["http://[v1.a]/"],
    },
  },
  rfc3986: {
    valid: [["foo:"], ["http://%41/"]],
    invalid: {
      "invalid-character": ["/a?b[1]"],
      "port-invalid": ["http://a:b:c/"],
      "invalid-ip-literal": ["http://[fe80::1%25eth0]/"],
    },
  },
  rfc3987: {
    valid: [
      ["http://résumé.example.org", "http://r%C3%A9sum%C3%A9.example.org"], ["?\uE000", "?%EE%80%80"],
      ["http://example.com/e\u0301", "http://example.com/e%CC%81"],
      ["http://example.org/ア＝イ", "http://example.org/%E3%82%A2%EF%BC%9D%E3%82%A4"],
    ],
    invalid: {
      "private-use-character": ["/\uE000"],
      "bidi-formatting-character": ["/\u200E", "/\u202E"],
      "lone-surrogate": ["/\uD800"],
      "invalid-character": ["/akn/eu/act/2003-11-13/87/eng@2015-01-20/~art_3->art_5"],
    },
  },
  whatwg: {
    valid: [
      ["HTTP://Example.com:80\\a\\..\\b c", "http://example.com/b%20c"], ["http://0x7f.1/", "http://127.0.0.1/"],
      ["http://example.com/%zz", "http://example.com/%25zz"], ["http://h/\uD800", "http://h/%EF%BF%BD"],
      ["http://[::1]/a|b[1]#c#d", "http://[::1]/a%7Cb%5B1%5D#c%23d"],
    ],
    invalid: { "missing-scheme-non-relative-URL": ["/a"] },
  },
  "http-rfc2068": {
    valid: [["/a{b}", "/a%7Bb%7D"], ["/\xE9", "/%E9"], ["/~a"], ["//[a]/", "//%5Ba%5D/"], ["{a:b", "./%7Ba:b"]],
    invalid: { "invalid-character": ["/a b", "/<", "/\u0100"] },
  },
  leiri: {
    valid: [
      ["a b#c", "a%20b#c"], ["/\uE000", "/%EE%80%80"], ["/\u202E\0", "/%E2%80%AE%00"],
      ["/akn/eu/act/2003-11-13/87/eng@2015-01-20/~art_3->art_5", "/akn/eu/act/2003-11-13/87/eng@2015-01-20/~art_3-%3Eart_5"],
    ],
    invalid: { "invalid-percent-encoding": ["100%"], "invalid-character": ["a#b#c", "\uFFFE"] },
  },
  "xml-system-id": {
    valid: [["my é.dtd", "my%20%C3%A9.dtd"]],
    invalid: { "fragment-not-allowed": ["a.dtd#x"], "invalid-character": ["a?b[1]", "a\x01"] },
  },
  xlink: { valid: [["a b#é", "a%20b#%C3%A9"]], invalid: { "invalid-character": ["http://[::1]/"] } },
  "anyuri-1.0": {
    valid: [["http://[::1]/a b", "http://[::1]/a%20b"], ["a?b[1]"], [" a \t\n b\n", "a%20b"], ["a\x01", "a%01"]],
    invalid: { "invalid-percent-encoding": ["100%"] },
  },
  "anyuri-1.1": { valid: [["a b", "a%20b"], ["\na  b ", "a%20b"]], invalid: { "invalid-character": ["a\x01"] } },
  "rdf-2004": {
    valid: [["http://example.org/a b#c", "http://example.org/a%20b#c"], ["urn:x:\uFFFF", "urn:x:%EF%BF%BF"]],
    invalid: { "scheme-missing": ["a/b"], "invalid-character": ["urn:x:\x85", "urn:x:\t"] },
  },
  "xml-names-1.1": {
    valid: [["http://résumé.example.org/é", "http://xn--rsum-bpad.example.org/%C3%A9"], ["/\u200E", "/%E2%80%8E"]],
    invalid: { "private-use-character": ["/?\uE000"], "invalid-character": ["a b"], "domain-to-ASCII": ["//é_a/"] },
  },
  xinclude: {
    valid: [["a é.xml", "a%20%C3%A9.xml"], ["//é/", "//%C3%A9/"]],
    invalid: { "fragment-not-allowed": ["a.xml#"], "private-use-character": ["/?\uE000"] },
  },
  xpointer: {
    valid: [['d.xml#xpointer(//a[@b="#"])', "d.xml#xpointer(//a[@b=%22%23%22])"], ["#p(5%25)"]],
    invalid: { "invalid-percent-encoding": ["#p(5%)"] },
  },
  "webcgm-1": { valid: [["é.cgm", "%C3%A9.cgm"]], invalid: { "invalid-character": ["a b.cgm", "http://[::1]/"] } },
  "webcgm-2": {
    valid: [["100%.cgm", "100%25.cgm"], ["%41 é.cgm", "%41%20%C3%A9.cgm"]],
    invalid: { "invalid-character": ["a[1].cgm"] },
  },
  html4: { valid: [["/%E6%97%A5"]], invalid: { "invalid-character": ["/日本", "/a b"] } },
  "xtm-2.0": { valid: [["é%2F", "%C3%A9%2F"]], invalid: { "invalid-character": ["a b"] } },
  opc: {
    valid: [
      ["\\a\\%41 b.xml", "/a/A%20b.xml"], ["/a//b./100%.xml", "/a/b/100%25.xml"], ["/a/.../[b]%2Fc%5Cd/", "/a/%5Bb%5D/c/d"],
      ["http://example.com/a b//%41.", "http://example.com/a%20b//%41."],
    ],
    invalid: { "invalid-scheme": ["1:a"], "invalid-percent-encoding": ["http://example.com/100%"] },
  },
  x509: {
    valid: [
      ["http://example.com/e\u0301", "http://example.com/%C3%A9"], ["http://é.example/", "http://%C3%A9.example/"],
      ["urn:a:b"], ["ldap://[::1]/"], ["http://192.0.2.1/a.crl"],
    ],
    invalid: {
      "scheme-missing": ["/a"],
      "scheme-specific-part-missing": ["urn:"],
      "host-not-qualified": ["file:///a", "http://localhost/", "http://1.2.3/", "http://0X7F.0X1/", "http://*.example/"],
    },
  },
  "html5-2008": {
    valid: [
      ["../a?b=%E9"], ["//é.example/☺?e#é", "//%C3%A9.example/%E2%98%BA?e#%C3%A9"], ["#?é", "#?%C3%A9"],
    ],
    invalid: {
      // The last is the draft's example of a URL that resolves and is not valid.
      "invalid-character": ["?é", "?\uE000", " /a", "?a|b", "//example.com/a^b☺c%FFd%z/?e"],
      "lone-surrogate": ["?\uD800"],
    },
  },
  "xmpp-rfc4622": {
    valid: [
      // RFC 4622 §2.2 to §2.5
      ["xmpp:node@example.com"], ["xmpp://guest@example.com"], ["xmpp://guest@example.com/support@example.com?message"],
      ["xmpp:example-node@example.com/some-resource"], ["xmpp:example.com"],
      ["xmpp:example-node@example.com?message;subject=Hello%20World"],
      // §2.7.2 and §2.7.3, with the results that RFC 5122 has there
      ["xmpp:nasty!%23$%25()*+,-.;=%3F[\\]^_`{|}~node@example.com",
        "xmpp:nasty!%23$%25()*+,-.;=%3F%5B%5C%5D%5E_%60%7B%7C%7D~node@example.com"],
      ["xmpp:node@example.com/repulsive%20!%23\"$%25&'()*+,-.%2F:;<=>%3F%40[\\]^_`{|}~resource",
        "xmpp:node@example.com/repulsive%20!%23%22$%25&'()*+,-.%2F:;%3C=%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~resource"],
      ["xmpp:jiři@čechy.example/v%20Praze", "xmpp:ji%C5%99i@%C4%8Dechy.example/v%20Praze"],
      ["XMPP://[a]@[::1]/[b]@[::2]/[c]", "XMPP://%5Ba%5D@[::1]/%5Bb%5D@[::2]/%5Bc%5D"], ["xmpp:[::1]"],
      ["http://example.com/é?a&b", "http://example.com/%C3%A9?a&b"], ["../a"],
    ],
    invalid: {
      "invalid-character": [
        "xmpp:a<b@h", "xmpp:a'b@h", "xmpp:a@b@h", "xmpp:a@h|", "xmpp:a@h:5222", "xmpp:h/a/b", "xmpp:h/a@b", "xmpp:h/a b",
        "xmpp:h?a=b", "xmpp:h?m;a=b&c", "xmpp:h?m;a={", "xmpp:h#{", "xmpp://a&b@h", "http://h/a|b", "a|b@h",
      ],
      // §2.8.2 misprints the example of §2.7.2.
      "invalid-percent-encoding": ["xmpp:nasty!%23$%()*+,-.;=%3F[\\]^_`{|}~node@example.com"],
      "invalid-ip-literal": ["xmpp:a@[b]", "xmpp:[::1]:5222"],
      "scheme-grammar": ["xmpp://h", "xmpp://a:b@h", "xmpp://a@h:5222", "xmpp:h?m;a", "xmpp:h?m;"],
    },
  },
};

describe.each(standards.map(({ id }) => id))("%s", (standard) => {
  const { valid, invalid } = EXAMPLES[standard];

  it.each(valid.map(([input, uri = input]) => [input, uri]))("turns %j into %j", (input, uri) => {
    expect(isValid(input, { standard })).toBe(true);
    expect(toUri(input, { standard })).toBe(uri);
  });

  const refused = Object.entries(invalid).flatMap(([code, inputs]) => inputs.map((input) => [input, code]));
  it.each(refused)("refuses %j with %s", (input, code) => {
    expect(errorOf(() => parse(input, { standard })).code).toBe(code);
    expect(errorOf(() => toUri(input, { standard })).code).toBe(code);
  });
});

describe("what a profile does besides validating", () => {
  it.each([
    ["anyuri-1.1", "100%", "invalid-percent-encoding"],
    ["anyuri-1.1", "a#b#c", "invalid-character"],
    ["xtm-2.0", "%E9", "invalid-utf-8"],
  ])("%s accepts %j, which has no URI", (standard, input, code) => {
    expect(isValid(input, { standard })).toBe(true);
    expect(errorOf(() => toUri(input, { standard })).code).toBe(code);
  });

  it.each([
    ["xtm-2.0", "%C3%A9", "http://example.org/t/m.xtm", "http://example.org/t/é"],
    ["xtm-2.0", "a%2Fb", "http://example.org/t/m.xtm", "http://example.org/t/a/b"],
    ["xtm-2.0", "%2541", "http://example.org/t/m.xtm", "http://example.org/t/%41"],
    ["opc", "..\\media\\a b.png", "/word/document.xml", "/media/a%20b.png"],
    ["xml-system-id", "my é.dtd", "file:///a b/c.xml", "file:///a b/my é.dtd"],
    ["anyuri-1.0", " a  b ", "http://h/", "http://h/a b"],
    ["sparql", "#a", "http://h/b", "http://h/b#a"],
    ["rfc2396", "..//c", "app:/a/b", "app:/.//c"],
  ])("%s resolves %j against %j", (standard, reference, base, target) => {
    expect(resolve(reference, base, { standard })).toBe(target);
  });

  it("xtm-2.0 cannot resolve escapes that are not UTF-8", () => {
    const error = errorOf(() => resolve("a%E9", "http://example.org/t/m.xtm", { standard: "xtm-2.0" }));
    expect(error).toMatchObject({ code: "invalid-utf-8", start: 1, end: 4 });
  });

  it("anyURI keeps surrounding white space in href alone, and counts it in spans", () => {
    const standard = "anyuri-1.0";
    expect(parse(" http://h/a\n", { standard })).toMatchObject({ href: " http://h/a\n", host: "h", path: "/a" });
    expect(check("  100%", { standard })).toMatchObject([
      { start: 5, end: 6, fix: "%25" },
      { start: 0, end: 2, fix: "" },
    ]);
  });

  it.each([
    ["x509", "HTTP://Bücher.example:80/a/../%7e", "http://xn--bcher-kva.example/~", true],
    ["x509", "http://example.com/e\u0301", "http://example.com/%C3%A9", true],
    ["x509", "ldap://Example.com/o=a", "LDAP://example.com/o=a", true],
    ["x509", "ftp://example.com:21/a", "ftp://example.com/a", true],
    ["x509", "http://example.com/a", "http://example.com/A", false],
    ["rfc3987", "http://example.com/e\u0301", "http://example.com/é", false],
    ["http-rfc2068", "/a{b}", "/a%7bb%7d", true],
    ["rdf-2004", "http://h/é", "http://h/%C3%A9", false],
    ["xml-names-1.1", "http://H/", "http://h/", false],
    ["opc", "/a.xml", "/A.xml", true],
    ["opc", "/é.xml", "/É.xml", false],
    ["opc", "http://h/a", "http://h/A", false],
    ["anyuri-1.1", "http://H/", "http://h/", false],
    ["anyuri-1.1", " a ", "a", true],
    ["anyuri-1.1", "a \n b", "a b", true],
  ])("%s compares %j with %j: %s", (standard, a, b, expected) => {
    expect(equivalent(a, b, { standard })).toBe(expected);
  });

  it("normalises under a standard that compares strings only if a level is given", () => {
    expect(normalize("HTTP://H/%7e", { standard: "rdf-2004" })).toBe("HTTP://H/%7e");
    expect(normalize("HTTP://H/%7e", { standard: "rdf-2004", level: "syntax" })).toBe("http://h/~");
  });
});

// biome-ignore format: a table
const PLAIN_ALIASES = {
  whatwg: "html5",
  rfc3986: "iodef-2",
  rfc3987: `xpath xquery xdm atompub svg-1.1-2e svg-tiny-1.2 xml-names-1.1-2e smil ccxml grddl json-ld xhtml2 xframes
    xbl2 html5-draft charmod odf-anyiri web-annotation rdfa its-2.0 widgets`,
  rfc2396: "iodef-1 xhtml-m12n-1.0 xml-events cellml http-rfc2616 p3p xop",
  leiri: "xml-base-2e xlink-1.1 mathml xscd",
  "xml-system-id": "xml-1.0-5e xinclude-2e xml-1.0-4e xml-1.1-2e",
  xlink: "xml-base-1e xml-catalogs svg-1.0 svg-1.1",
  "anyuri-1.0": `xslt-3.0 xpath-functions relax-ng uddi wsdl-2.0 xslt-2.0 xpl xhtml-m12n-1.1 sparql-results emma inkml
    pls ssml-1.1`,
  "anyuri-1.1": "media-ontology dom-3",
  "rdf-2004": "rdf-xml r2rml",
  "webcgm-1": "xml-1.0-1e rdf-1999",
};

describe("aliases", () => {
  const plain = Object.entries(PLAIN_ALIASES).flatMap(([id, names]) => names.split(/\s+/).map((name) => [name, id]));
  const changed = [
    ...["xml-1.0-2e", "xml-1.0-3e", "xml-1.1-1e"].map((id) => [id, " a  b?[1]", "%20a%20%20b?[1]", "a#b"]),
    ...["rif", "sparql", "rdb-direct-mapping"].map((id) => [id, "urn:é#a", "urn:%C3%A9#a", "a/b"]),
    ...["xml-signature", "xml-encryption"].map((id) => [id, "//[::1]/a b#p(//a[1])", "//[::1]/a%20b#p(//a[1])", "%"]),
    ["xml-names-1.0", "foo:", "foo:", "é"],
    ["akoma-ntoso", "/akn/eu/act/~art_3->art_5", "/akn/eu/act/~art_3-%3Eart_5", "a b"],
    ["xml-1.0-1e-e66", "http://[::1]/é", "http://[::1]/%C3%A9", "a b"],
  ];

  it.each(plain)("%s is %s", (standard, profile) => {
    expect(parse("http://example.com/", { standard }).standard).toBe(profile);
  });

  it.each(changed)("%s turns %j into %j and refuses %j", (standard, input, uri, refused) => {
    expect(parse(input, { standard }).standard).toBe(standard);
    expect(toUri(input, { standard })).toBe(uri);
    expect(isValid(refused, { standard })).toBe(false);
  });

  it.each(["xslt-2.0", "xslt-3.0", "xpath-functions", "wsdl-2.0", "xml-names-1.0"])(
    "%s resolves by RFC 3986",
    (standard) => {
      const resolved = ["?y", "../../../g"].map((reference) => resolve(reference, "http://a/b/c/d;p?q", { standard }));
      expect(resolved).toEqual(["http://a/b/c/d;p?y", "http://a/g"]);
    },
  );

  it.each(["xml-names-1.0", "xml-names-1.1-2e", "json-ld", "sparql", "xpath", "xslt-3.0"])(
    "%s compares strings",
    (standard) => {
      const others = [
        "http://example.org/~a",
        "http://example.org/%7ea",
        "http://Example.org/~a",
        "http://example.org/./~a",
      ];
      expect(others.map((other) => equivalent(others[0], other, { standard }))).toEqual([true, false, false, false]);
    },
  );

  it("warns of a namespace name that only the first edition allows", () => {
    const options = { standard: "xml-names-1.0", strict: true };
    expect([isValid("a:b?[1]", options), check("a:b?[1]", options)[0].code]).toEqual([true, "earlier-edition"]);
  });

  it.each(["-é.example", "é-.example", "a_b.example", "a..example", `${"é".repeat(70)}.example`])(
    "xml-names-1.1 refuses the host %s",
    (host) => {
      expect(check(`http://${host}/`, { standard: "xml-names-1.1" })[0]).toMatchObject({
        code: "domain-to-ASCII",
        severity: "error",
        start: 7,
      });
    },
  );

  it.each(["rfc3986", "rfc3987", "rfc2396", "leiri"])(
    "%s names a space before the scheme, and removes it",
    (standard) => {
      expect(check("  http://example.com/", { standard })).toEqual([
        {
          code: "invalid-character",
          severity: "error",
          start: 0,
          end: 2,
          message: "a space is not allowed before the scheme",
          fix: "",
        },
      ]);
    },
  );

  it("are those that the catalogue lists under its 23 profiles", () => {
    expect(standards).toHaveLength(23);
    expect(standards.flatMap(({ aliases }) => aliases).sort()).toEqual([...plain, ...changed].map(([id]) => id).sort());
  });

  it.each([
    ["rfc3897", "rfc3987"],
    ["RFC3986", "rfc3986"],
    ["jsonld", "json-ld"],
    ["x.509", "x509"],
  ])("suggests for the unknown %s the nearest, %s", (standard, nearest) => {
    const { code, message } = errorOf(() => parse("a:b", { standard }));
    expect([code, message]).toEqual(["unknown-standard", `unknown standard "${standard}"; did you mean "${nearest}"?`]);
  });

  it("lists the standards for a name that is near none", () => {
    const { message } = errorOf(() => parse("a:b", { standard: "iri" }));
    expect(message).toMatch(/^unknown standard "iri"; choose from auto, whatwg, html5, rfc3986, /);
  });
});
