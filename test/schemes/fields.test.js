import { isValid, UriError } from "urikit";
import { describe, expect, it } from "vitest";
import { reported } from "../support/reported.js";
import { BTIH, EXAMPLES, MD4, schemes } from "./examples.js";

const { doi, file, mailto, parseScheme } = schemes;
const naming = (field) => expect.objectContaining({ name: "UriError", message: expect.stringContaining(`"${field}"`) });

describe("parseScheme", () => {
  it.each(EXAMPLES)("reads %s, and format gives it back", (input, expected) => {
    const fields = parseScheme(input);
    expect(fields).toMatchObject(expected);
    expect(parseScheme(schemes[fields.scheme].format(fields))).toEqual(fields);
  });

  it.each(["Git+SSH", "constructor"])("gives the generic components of the unknown scheme %s", (scheme) => {
    expect(parseScheme(`${scheme}://h/a%20b?c`)).toMatchObject({
      scheme: scheme.toLowerCase(),
      host: "h",
      path: "/a%20b",
      query: "c",
    });
  });

  it.each([
    ["/a", "scheme"],
    ["http:///a", "host"],
    ["http://h:65536/", "port"],
    ["http://h/?a\0b", "query"],
    ["ws://example.com/chat#x", "fragment"],
    ["ws://u@h/", "user"],
    ["ws://h/a\0b", "resourceName"],
    ["ftp://h/a;type=x", "type"],
    ["ftp://a.example?@b.example/", "user"],
    ["irc://a.example#@b.example/", "user"],
    ["gopher://h/0a%0D%0Ab", "selector"],
    ["nntp://h", "group"],
    ["nntp://h/g/x", "articleNumber"],
    ["news:%3Ca@b%3E", "messageId"],
    ["telnet://h/a", "path"],
    ["wais://h/db/TEXT", "wpath"],
    ["prospero://u@h/a", "user"],
    ["mailto:nobody", "to"],
    ["mailto:?subject=a%0D%0ABcc:b@c", "subject"],
    ["mailto:?x=%0A", "headers"],
    ["mailto:?body=%FF", "body"],
    ["file:a", "segments"],
    ["irc://h/a%0Ab", "target"],
    ["ed2k://|file|a|1|00|/", "hash"],
    ["ldap:///??all", "scope"],
    ["tel:7042", "phoneContext"],
    ["tel:+1 2", "number"],
    ["tel:+1;a=1;A=2", "params"],
    ["urn:a:b", "nid"],
    ["urn:ab:/c", "nss"],
    ["urn:ab:c?d", "nss"],
    ["doi:11.1/a", "prefix"],
    ["xmpp://u:p@h", "account"],
    ["cid:", "contentId"],
    ["mid:a/b/c", "contentId"],
    ["pack://a%3A,/b./c", "partName"],
    ["data:text/plain", "bytes"],
    ["magnet:?dn=a", "topics"],
    ["geo:91,0", "latitude"],
    ["geo:1,+2", "longitude"],
    ["geo:1,2;u=1;crs=wgs84", "params"],
  ])("refuses %j for its %s", (input, field) => {
    expect(() => parseScheme(input)).toThrow(naming(field));
  });
});

it.each([
  ...["doi:", "info:doi/", "urn:doi:", "https://doi.org/", "http://dx.doi.org/", ""].map((lead) => [
    `${lead}10.1000/182`,
    "182",
  ]),
  ["https://doi.org/10.1000/456%23789", "456#789"],
])("doi reads %s", (input, suffix) => {
  expect(doi.parse(input)).toEqual({ scheme: "doi", prefix: "10.1000", suffix });
});

it.each([
  ...["a@x,b@y", "a@x;b@y", "a@x b@y", "a@x,root", "root,a@x", '"a"@x,b@y', "a@x\r\nBcc: b@y"].map((address) => [
    "mailto",
    { to: [address] },
    "to",
  ]),
  ["mailto", { subject: "a\nb" }, "subject"],
  ["mailto", { headers: [["x", "a\rb"]] }, "headers"],
  ["mailto", { headers: [["BCC", "b@y"]] }, "headers"],
  ["mailto", { headers: [["bcc:b@y", ""]] }, "headers"],
  ["http", { host: "a/b" }, "host"],
  ["http", { host: "a@b" }, "host"],
  ["http", { host: "h", segments: [".."] }, "segments"],
  ["ftp", { host: "h", directories: [".."] }, "directories"],
  ["ftp", { host: "h", name: "a\r\nDELE b" }, "name"],
  ["gopher", { host: "h", selector: "a\tb" }, "selector"],
  ["tel", { number: "+1", params: { EXT: "1" } }, "params"],
  ["geo", { latitude: 1, longitude: 2, params: { "a;u": "1" } }, "params"],
  ["geo", { latitude: Number.NaN, longitude: 2 }, "latitude"],
  ["magnet", { topics: [BTIH], params: [["tr", "a"]] }, "params"],
  ["data", { params: { a: "b,c" }, bytes: new Uint8Array() }, "params"],
  ["ed2k", { name: "a", size: -1, hash: MD4 }, "size"],
])("%s.format refuses %j for its %s", (scheme, fields, field) => {
  expect(() => schemes[scheme].format(fields)).toThrow(naming(field));
});

it.each([
  ["http://www.foo.co.jp/Yamada Taro/index.html", "rfc3986", false],
  ["wais://wais.abcd.com:10080", "rfc3986", true],
  ["file:/home/users/alice/myhome.html", "rfc1738", false],
  ...["rfc3986", "whatwg"].flatMap((standard) => [
    ["pack://application:,,,/a.xaml", standard, false],
    [`ed2k://|file|a|0|${MD4}|/`, standard, false],
  ]),
])("%s under %s is valid: %s", (input, standard, expected) => {
  expect(isValid(input, { standard })).toBe(expected);
});

describe("file paths", () => {
  it.each([
    ["/a b/%41#?é\\", "posix", "file:///a%20b/%2541%23%3F%C3%A9%5C"],
    ["/c:/a", "posix", "file:///c:/a"],
    ["C:\\", "windows", "file:///C:/"],
    ["\\\\nas\\share\\a b", "windows", "file://nas/share/a%20b"],
  ])("%s on %s is %s, both ways", (path, platform, url) => {
    expect(file.fromPath(path, { platform })).toBe(url);
    expect(file.toPath(url, { platform })).toBe(path);
  });

  it.each([
    ["file:///c|/a", "c:\\a"],
    ["file:///c%3A/a", "c:\\a"],
    ["file:///c:/../a", "c:\\a"],
    ["file://///nas/a", "\\\\nas\\a"],
  ])("reads the Windows variant %s", (url, path) => {
    expect(file.toPath(url, { platform: "windows" })).toBe(path);
  });

  it.each([
    ["toPath", "file:///a%2Fb", "posix"],
    ["toPath", "file:///c:/a%5Cb", "windows"],
    ["toPath", "file:///a%00", "posix"],
    ["toPath", "file://nas/a", "posix"],
    ["toPath", "file:///a", "windows"],
    ["toPath", "file://./pipe/a", "windows"],
    ["toPath", "file:///a", "win32"],
    ["fromPath", "a", "posix"],
    ["fromPath", "c:a", "windows"],
  ])("%s refuses %s on %s", (method, input, platform) => {
    expect(() => file[method](input, { platform })).toThrow(UriError);
  });
});

describe("faults reported in other tools", () => {
  it.each(reported("mailto"))("$kind", ({ args, expect: fields }) => {
    expect(mailto.parse(...args)).toMatchObject(fields);
  });
  it.each(reported("fileToPath"))("$kind", ({ args: [url, platform], expect: path }) => {
    expect(file.toPath(url, { platform })).toBe(path);
  });
  it.each(reported("pathToFile"))("$kind", ({ args: [path, platform], expect: url }) => {
    expect(file.fromPath(path, { platform })).toBe(url);
  });
});

it("mailto writes no space before an address, wherever it stands", () => {
  expect(mailto.format({ to: [" a@x", " b@x"] })).toBe("mailto:a@x,b@x");
});
