const MICHIGAN = "o=University%20of%20Michigan,c=US";
const michigan = { dn: "o=University of Michigan,c=US" };
const bindname = { type: "e-bindname", value: "cn=Manager,dc=example,dc=com" };
const each = (inputs, fields) => inputs.map((input) => [input, fields]);
const pathToFile = ["path", "to", "file"];
const GIF =
  "R0lGODdhMAAwAPAAAAAAAP///ywAAAAAMAAwAAAC8IyPqcvt3wCcDkiLc7C0qwyGHhSWpjQu5yqmCYsapyuvUUlvONmOZtfzgFz" +
  "ByTB10QgxOR0TqBQejhRNzOfkVJ+5YiUqrXF5Y5lKh/DeuNcP5yLWGsEbtLiOSpa/TPg7JpJHxyendzWTBfX0cxOnKPjgBzi4diinWGdkF8kjdfnycQZXZeYGejmJl" +
  "ZeGl9i2icVqaNVailT6F5iJ90m6mvuTS4OK05M0vDk0Q4XUtwvKOzrcd3iq9uisF81M1OIcR7lEewwcLp7tuNNkM3uNna3F2JQFo97Vriy/Xl4/f1cf5VWzXyym7PH" +
  "hhx4dbgYKAAA7";

/** The example identifiers of each scheme's specification, with the fields that it says they have. */
export const RFC_EXAMPLES = Object.entries({
  "RFC 1738": [
    ["ftp://@host.com/", { user: "", password: null }],
    ["ftp://host.com/", { user: "anonymous", password: null }],
    ["ftp://foo:@host.com/", { user: "foo", password: "" }],
    ["ftp://myname@host.dom/%2Fetc/motd", { user: "myname", directories: ["/etc"], name: "motd" }],
    ["ftp://myname@host.dom/etc/motd", { directories: ["etc"], name: "motd" }],
    ["ftp://myname@host.dom//etc/motd", { directories: ["", "etc"], name: "motd" }],
    ["ftp://info.cern.ch/pub/www/doc;type=d", { directories: ["pub", "www"], name: "doc", type: "d" }],
    ["ftp://ds.internic.net/rfc", { directories: [], name: "rfc" }],
    ["ftp://ds.internic.net/rfc/rfc1436.txt;type=a", { name: "rfc1436.txt", type: "a" }],
    ["http://ds.internic.net/instructions/overview.html#WARNING", { fragment: "WARNING" }],
    [
      "file://vms.host.edu/disk$user/my/notes/note12345.txt",
      { segments: ["disk$user", "my", "notes", "note12345.txt"] },
    ],
    ["prospero://host.dom//pros/name", { hsoname: "/pros/name" }],
  ],
  "RFC 4157": [["prospero://example.com//pros/name", { hsoname: "/pros/name" }]],
  // It gives Gopher+ strings, and no whole URL.
  "RFC 4266": [
    ["gopher://h/0a%09%09+application/postscript%20Es_ES", { gopherPlus: "+application/postscript Es_ES" }],
    ["gopher://h/0a%09%09!+ABSTRACT%20+SMELL", { gopherPlus: "!+ABSTRACT +SMELL" }],
    ["gopher://h/0a%09%09+%091%0D%0A+-1%0D%0Ax%0D%0Ay%0D%0A.%0D%0A", { gopherPlus: "+\t1\r\n+-1\r\nx\r\ny\r\n.\r\n" }],
  ],
  "RFC 9110": each(
    [
      "http://example.com:80/~smith/home.html",
      "http://EXAMPLE.com/%7Esmith/home.html",
      "http://EXAMPLE.com:/%7esmith/home.html",
    ],
    { host: "example.com", port: 80, segments: ["~smith", "home.html"] },
  ),
  "RFC 6455": [["ws://example.com/chat", { secure: false, port: 80, resourceName: "/chat" }]],
  "RFC 5538": [
    ["nntp://news.server.example/example.group.this/12345", { group: "example.group.this", articleNumber: 12345 }],
    ["nntp://wild.server.example/example.group.n%2Fa/12345", { group: "example.group.n/a" }],
    ["nntp://news.server.example/example.group.this", { articleNumber: null }],
    ["news://news.server.example/example.group.this", { groupPattern: "example.group.this" }],
    ...each(["news://news.server.example/*", "news://news.server.example/"], { groupPattern: "*" }),
    ["news://wild.server.example/example.group.th%3Fse", { groupPattern: "example.group.th?se" }],
    ["news:example.group.*", { host: null, groupPattern: "example.group.*" }],
    ["news:example.group.this", { groupPattern: "example.group.this" }],
    ["news://news.gmane.org/gmane.ietf.tools", { groupPattern: "gmane.ietf.tools" }],
    ["nntp://news.gmane.org/gmane.ietf.tools/742", { articleNumber: 742 }],
    [
      "news://news.gmane.org/p0624081dc30b8699bf9b@%5B10.20.30.108%5D",
      { messageId: "p0624081dc30b8699bf9b@[10.20.30.108]" },
    ],
  ],
  "RFC 6068": [
    ...each(
      [
        "mailto:addr1@an.example,addr2@an.example",
        "mailto:?to=addr1@an.example,addr2@an.example",
        "mailto:addr1@an.example?to=addr2@an.example",
      ],
      { to: ["addr1@an.example", "addr2@an.example"] },
    ),
    ["mailto:chris@example.com", { to: ["chris@example.com"] }],
    ["mailto:infobot@example.com?subject=current-issue", { subject: "current-issue" }],
    ["mailto:infobot@example.com?body=send%20current-issue", { body: "send current-issue" }],
    [
      "mailto:infobot@example.com?body=send%20current-issue%0D%0Asend%20index",
      { body: "send current-issue\r\nsend index" },
    ],
    [
      "mailto:list@example.org?In-Reply-To=%3C3469A91.D10AF4C@example.com%3E",
      { headers: [["in-reply-to", "<3469A91.D10AF4C@example.com>"]] },
    ],
    ["mailto:majordomo@example.com?body=subscribe%20bamboo-l", { body: "subscribe bamboo-l" }],
    ["mailto:joe@example.com?cc=bob@example.com&body=hello", { cc: ["bob@example.com"], body: "hello" }],
    ["mailto:gorby%25kremvax@example.com", { to: ["gorby%kremvax@example.com"] }],
    [
      "mailto:unlikely%3Faddress@example.com?blat=foop",
      { to: ["unlikely?address@example.com"], headers: [["blat", "foop"]] },
    ],
    ["mailto:Mike%26family@example.org", { to: ["Mike&family@example.org"] }],
    ["mailto:%22not%40me%22@example.org", { to: ['"not@me"@example.org'] }],
    ["mailto:%22oh%5C%5Cno%22@example.org", { to: ['"oh\\\\no"@example.org'] }],
    [
      "mailto:%22%5C%5C%5C%22it's%5C%20ugly%5C%5C%5C%22%22@example.org",
      { to: [String.raw`"\\\"it's\ ugly\\\""@example.org`] },
    ],
    ["mailto:user@example.org?subject=caf%C3%A9", { subject: "café" }],
    ["mailto:user@example.org?subject=%3D%3Futf-8%3FQ%3Fcaf%3DC3%3DA9%3F%3D", { subject: "=?utf-8?Q?caf=C3=A9?=" }],
    ["mailto:user@example.org?subject=%3D%3Fiso-8859-1%3FQ%3Fcaf%3DE9%3F%3D", { subject: "=?iso-8859-1?Q?caf=E9?=" }],
    ["mailto:user@example.org?subject=caf%C3%A9&body=caf%C3%A9", { subject: "café", body: "café" }],
    ["mailto:user@%E7%B4%8D%E8%B1%86.example.org?subject=Test&body=NATTO", { to: ["user@納豆.example.org"] }],
  ],
  "RFC 8089": [
    ...each(["file:///path/to/file", "file:/path/to/file"], { isLocal: true, segments: pathToFile }),
    ["file://host.example.com/path/to/file", { host: "host.example.com", isLocal: false, segments: pathToFile }],
    ["file://host.example.com/Share/path/to/file.txt", { segments: ["Share", "path", "to", "file.txt"] }],
    ...each(
      [
        "file:c:/path/to/file",
        "file:///c:/path/to/file",
        "file:///c|/path/to/file",
        "file:/c|/path/to/file",
        "file:c|/path/to/file",
      ],
      { drive: "c", isLocal: true, segments: pathToFile },
    ),
    ...each(
      ["file:///c:/path/to/file.txt", "file:///c:/some/other/thing.bmp", "file:///c:/foo.txt", "file:///c:/bar.txt"],
      { drive: "c" },
    ),
    ...each(["file:////host.example.com/path/to/file", "file://///host.example.com/path/to/file"], { isLocal: false }),
  ],
  "RFC 4516": [
    [`ldap:///${MICHIGAN}`, { host: null, ...michigan }],
    [`ldap://ldap1.example.net/${MICHIGAN}`, { scope: "base", filter: "(objectClass=*)", ...michigan }],
    [`ldap://ldap1.example.net/${MICHIGAN}?postalAddress`, { attributes: ["postalAddress"] }],
    [
      `ldap://ldap1.example.net:6666/${MICHIGAN}??sub?(cn=Babs%20Jensen)`,
      { port: 6666, scope: "sub", filter: "(cn=Babs Jensen)" },
    ],
    ["LDAP://ldap1.example.com/c=GB?objectClass?ONE", { attributes: ["objectClass"], scope: "one" }],
    ["ldap://ldap2.example.com/o=Question%3f,c=US?mail", { dn: "o=Question?,c=US" }],
    [
      "ldap://ldap3.example.com/o=Babsco,c=US???(four-octet=%5c00%5c00%5c00%5c04)",
      { filter: "(four-octet=\\00\\00\\00\\04)" },
    ],
    ["ldap://ldap.example.com/o=An%20Example%5C2C%20Inc.,c=US", { dn: "o=An Example\\2C Inc.,c=US" }],
    ...each(["ldap://ldap.example.net", "ldap://ldap.example.net/", "ldap://ldap.example.net/?"], { dn: "" }),
    ["ldap:///??sub??e-bindname=cn=Manager%2cdc=example%2cdc=com", { extensions: [{ ...bindname, critical: false }] }],
    ["ldap:///??sub??!e-bindname=cn=Manager%2cdc=example%2cdc=com", { extensions: [{ ...bindname, critical: true }] }],
  ],
  "RFC 3966": [
    ...["201-555-0123", "212-555-0101", "201-555-0111", "555-438-3732", "900-555-0191", "800-555-0191"].map(
      (digits) => [`tel:+1-${digits}`, { global: true, number: `+1${digits.replaceAll("-", "")}` }],
    ),
    ["tel:7042;phone-context=example.com", { number: "7042", phoneContext: "example.com" }],
    ["tel:863-1234;phone-context=+1-914-555", { number: "8631234", phoneContext: "+1914555" }],
    ["tel:1234;phone-context=munich.example.com", { global: false, phoneContext: "munich.example.com" }],
  ],
  "RFC 8141": [
    ...each(
      [
        "urn:example:a123,z456",
        "URN:example:a123,z456",
        "urn:EXAMPLE:a123,z456",
        "urn:example:a123%2Cz456",
        "URN:EXAMPLE:a123%2cz456",
      ],
      { nid: "example", nss: "a123,z456" },
    ),
    ["urn:example:a123,z456?+abc", { r: "abc" }],
    ["urn:example:a123,z456?=xyz", { q: "xyz" }],
    ["urn:example:a123,z456#789", { f: "789" }],
    ...[
      "a123,z456/foo",
      "a123,z456/bar",
      "a123,z456/baz",
      "A123,z456",
      "a123,Z456",
      "1/406/47452/2",
      "apple:pear:plum:cherry",
      "foo",
    ].map((nss) => [`urn:example:${nss}`, { nss }]),
    ["urn:example:%D0%B0123,z456", { nss: "\u0430123,z456" }],
    ["urn:example:foo-bar-baz-qux?+CCResolve:cc=uk", { r: "CCResolve:cc=uk" }],
    ["urn:example:foo-bar-baz-qux#somepart", { f: "somepart" }],
    [
      "urn:example:weather?=op=map&lat=39.56&lon=-104.85&datetime=1969-07-21T02:56:15Z",
      { q: "op=map&lat=39.56&lon=-104.85&datetime=1969-07-21T02:56:15Z" },
    ],
  ],
  "RFC 2648": ["rfc:2141", "std:50", "id:ietf-urn-ietf-06", "mtg:41-urn"].map((nss) => [`urn:ietf:${nss}`, { nss }]),
  "RFC 3121": [
    "member:A00024:x",
    "names:specification:docbook:dtd:xml:4.1.2",
    "names:tc:docbook:dtd:xml:docbook:5.0b1",
    "names:technical:memo:9502:1995",
  ].map((nss) => [`urn:oasis:${nss}`, { nss }]),
  "RFC 4122": [["urn:uuid:f81d4fae-7dec-11d0-a765-00a0c91e6bf6", { nid: "uuid" }]],
  "RFC 5122": [
    ...["node", "guest", "example-node"].map((node) => [`xmpp:${node}@example.com`, { account: null, node }]),
    ["xmpp://guest@example.com", { account: "guest@example.com", domain: null }],
    ["xmpp://guest@example.com/support@example.com?message", { account: "guest@example.com", node: "support" }],
    ...each(["xmpp:support@example.com?message", "xmpp:example-node@example.com?message"], { action: "message" }),
    ["xmpp:example-node@example.com?query", { action: "query" }],
    ["xmpp:example-node@example.com/some-resource", { resource: "some-resource" }],
    ["xmpp:example.com", { node: null, domain: "example.com" }],
    ["xmpp:example-node@example.com?message;subject=Hello%20World", { params: [["subject", "Hello World"]] }],
    [
      "xmpp:nasty!%23$%25()*+,-.;=%3F%5B%5C%5D%5E_%60%7B%7C%7D~node@example.com",
      { node: "nasty!#$%()*+,-.;=?[\\]^_`{|}~node" },
    ],
    [
      "xmpp:node@example.com/repulsive%20!%23%22$%25&'()*+,-.%2F:;%3C=%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~resource",
      { resource: "repulsive !#\"$%&'()*+,-./:;<=>?@[\\]^_`{|}~resource" },
    ],
    ...each(["xmpp:jiři@čechy.example/v%20Praze", "xmpp:ji%C5%99i@%C4%8Dechy.example/v%20Praze"], {
      node: "jiři",
      domain: "čechy.example",
      resource: "v Praze",
    }),
  ],
  "RFC 2392": [
    ["cid:foo4%25foo1@bar.net", { contentId: "foo4%foo1@bar.net" }],
    ["cid:foo4*foo1@bar.net", { contentId: "foo4*foo1@bar.net" }],
    [
      "mid:960830.1639@XIson.com/partA.960830.1639@XIson.com",
      { messageId: "960830.1639@XIson.com", contentId: "partA.960830.1639@XIson.com" },
    ],
  ],
  "RFC 2397": [
    ["data:,A%20brief%20note", { mediaType: "text/plain", bytes: new TextEncoder().encode("A brief note") }],
    [`data:image/gif;base64,${GIF}`, { mediaType: "image/gif", bytes: new Uint8Array(Buffer.from(GIF, "base64")) }],
    // "%fg" is no escape, and Fetch leaves it as it is.
    [
      "data:text/plain;charset=iso-8859-7,%be%fg%be",
      { params: { charset: "iso-8859-7" }, bytes: new Uint8Array([0xbe, 37, 102, 103, 0xbe]) },
    ],
    [
      "data:application/vnd-xxx-query,select_vcount,fcol_from_fieldtable/local",
      { mediaType: "application/vnd-xxx-query" },
    ],
  ],
  "RFC 5870": [
    ["geo:13.4125,103.8667", { latitude: 13.4125, longitude: 103.8667 }],
    ["geo:48.2010,16.3695,183", { altitude: 183 }],
    ["geo:48.198634,16.371648;crs=wgs84;u=40", { crs: "wgs84", uncertainty: 40 }],
    ...each(["geo:90,-22.43;crs=WGS84", "geo:90,46"], { latitude: 90, crs: "wgs84" }),
    ...each(["geo:66,30;u=6.500;FOo=this%2dthat", "geo:66.0,30;u=6.5;foo=this-that"], {
      uncertainty: 6.5,
      params: { foo: "this-that" },
    }),
    ["geo:70,20;foo=1.00;bar=white", { params: { foo: "1.00" } }],
    ["geo:70,20;foo=1;bar=white", { params: { foo: "1" } }],
    ...each(["geo:47,11;foo=blue;bar=white", "geo:47,11;bar=white;foo=blue"], {
      params: { foo: "blue", bar: "white" },
    }),
    ["geo:22,0;bar=Blue", { params: { bar: "Blue" } }],
    ["geo:22,0;BAR=blue", { params: { bar: "blue" } }],
  ],
  // The copy that was read has "%3c" for each colon, a slip for "%3a".
  "ECMA-376-2": [
    [
      "pack://http%3a,,www.openxmlformats.org,my.container/a/b/foo.xml",
      { packageUri: "http://www.openxmlformats.org/my.container", partName: "/a/b/foo.xml" },
    ],
    ...each(
      ["pack://http%3a,,www.openxmlformats.org,my.container", "pack://http%3a,,www.openxmlformats.org,my.container/"],
      { partName: null },
    ),
    [
      "pack://http%3a,,myalias%3apswr%40www.my.com,containers.aspx%3fmy.container/c/d/bar.xml",
      { packageUri: "http://myalias:pswr@www.my.com/containers.aspx?my.container" },
    ],
    [
      "pack://http%3a,,www.my.com,packages.aspx%3fmy.package/a/b/foo.xml",
      { packageUri: "http://www.my.com/packages.aspx?my.package" },
    ],
  ],
}).flatMap(([source, examples]) => examples.map((example) => [source, ...example]));
