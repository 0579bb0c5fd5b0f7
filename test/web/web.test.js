import { createEnv } from "@t3-oss/env-core";
import fc from "fast-check";
import ipaddr from "ipaddr.js";
import { agreedHost, check, fix, isValid, parse } from "urikit";
import { filter } from "urikit/lists";
import {
  classifyHost,
  joinPath,
  origin,
  parseTarget,
  redact,
  safeRedirect,
  sameOrigin,
  sameSite,
  setParams,
  webUrl,
} from "urikit/web";
import { describe, expect, it } from "vitest";
import { URL as Oracle } from "whatwg-url";
import { urikit } from "../cli/support.js";
import { runOf } from "../links/support.js";
import { anyText, forAll } from "../support/arbitraries.js";
import { attempt, errorOf } from "../support/outcomes.js";
import { describeShared, readJson } from "../support/shared.js";

describe("origins and sites", () => {
  it.each([
    ["https://example.com/a", "blob:https://example.com:443/1", true, true],
    ["https://example.com/", "https://example.com:8443/", false, true],
    ["https://a.example.co.uk/", "https://b.example.co.uk/", false, true],
    ["https://example.com/", "http://example.com/", false, false],
    ["https://example.com/", "https://example.com./", false, false],
    ["https://a.github.io/", "https://b.github.io/", false, false],
    ["http://10.0.0.1/", "http://11.0.0.1/", false, false],
    ["http://localhost:1/", "http://localhost:2/", false, true],
    ["file:///a", "file:///a", false, false],
    ["app://h/", "app://h/", false, false],
    ["null", "null", false, false],
    [undefined, undefined, false, false],
  ])("%s and %s: same origin %s, same site %s", (a, b, ...expected) => {
    expect([sameOrigin(a, b), sameSite(a, b)]).toEqual(expected);
  });
});

describeShared("origin", () => {
  it("is what the web platform's tests expect", () => {
    const cases = readJson("conformance/wpt/urltestdata.json").filter((each) => each.origin !== undefined);
    expect(cases.length).toBeGreaterThan(300);
    expect(cases.filter((each) => origin(each.href) !== each.origin)).toEqual([]);
  });
});

describe("safeRedirect", () => {
  const options = { base: "https://app.example/login", hosts: ["ok.example", "*.Bücher.example", "localhost:3000"] };

  it.each([
    ["/a b?c[]=1#d", "https://app.example/a%20b?c[]=1#d"],
    ["next", "https://app.example/next"],
    ["/.//evil.example", "https://app.example//evil.example"],
    ["//OK.example/", "https://ok.example/"],
    ["http://a.bücher.example", "http://a.xn--bcher-kva.example/"],
    ["http://localhost:3000", "http://localhost:3000/"],
  ])("takes %j", (target, url) => expect(safeRedirect(target, options)).toBe(url));

  // biome-ignore format: a list
  it.each([
    "//evil.example", "/\\evil.example", "\\\\evil.example", "/\t/evil.example", "/a\r\nb: c", " //evil.example", "///ok.example",
    "https://app.example@evil.example", "https://u@app.example/", "https://ok.example\\@evil.example", "javascript:alert(1)",
    "blob:https://app.example/1", "http://app.example/", "https://app.example:8443/", "https://ok.example.evil.example",
    "https://xbücher.example", "https://bücher.example", "http://localhost:3001", "http:ok.example", undefined, [["/"]],
    "", "  ", null,
  ])("refuses %j", (target) => expect(safeRedirect(target, options)).toBeNull());

  it.each(["*", "*example.com", "https://example.com", "a.example,b.example", ""])(
    "refuses the host entry %j",
    (entry) => {
      expect(() => safeRedirect("/", { base: options.base, hosts: [entry] })).toThrow(/is no host/);
    },
  );

  it("gives only what whatwg-url and RFC 3986 both take to an allowed host", () => {
    const pieces =
      "https: http: javascript: // / \\ @ : . ? # %2f %09 \t \n ． app.example ok.example evil.example 443 1".split(
        " ",
      );
    let accepted = 0;
    forAll(runOf([...pieces, " "], 7), (target) => {
      const result = safeRedirect(target, { base: options.base, hosts: ["ok.example"] });
      if (result === null) return;
      accepted++;
      const url = new Oracle(target, options.base);
      expect([url.href, url.username + url.password]).toEqual([result, ""]);
      expect(url.origin === "https://app.example" || /^https?:\/\/ok\.example\.?(?::\d+)?$/.test(url.origin)).toBe(
        true,
      );
      expect(parse(`${url.origin}/`, { standard: "rfc3986" }).host).toBe(/^[^/]*\/\/([^/:]*)/.exec(result)[1]);
    });
    expect(accepted).toBeGreaterThan(300);
  });
});

describe("classifyHost", () => {
  it.each(
    Object.entries({
      loopback:
        "0x7f.1 2130706433 0177.0.0.1. １２７．０．０．１ %31%32%37.1 LocalHost a.localhost. ::1 [::ffff:127.0.0.1]",
      private: "10.1 [64:ff9b::a00:1] [2002:c0a8:1::] fd00::1 100.64.0.1",
      "link-local": "169.254.0.1 fe80::1%eth0",
      unspecified: "0 ::",
      reserved: "192.0.2.1 255.255.255.255 [::127.0.0.1] [2001::1] [64:ff9b:1::1]",
      public: "8.8.8.8 [::ffff:8.8.8.8] [2606:4700::1]",
      domain: "example.com localhost.example 127.0.0.1.example",
    }),
  )("%s: %s", (kind, hosts) => expect(new Set(hosts.split(" ").map(classifyHost))).toEqual(new Set([kind])));

  it.each(["", "a:80", "1.2.3.256", "::g"])("throws for %j", (host) => {
    expect(errorOf(() => classifyHost(host)).start).toBeGreaterThanOrEqual(0);
  });

  const KINDS = { unicast: "public", linkLocal: "link-local", uniqueLocal: "private", carrierGradeNat: "private" };
  const OWN = ["private", "loopback", "multicast", "unspecified"];
  /** ipaddr.js names some blocks that IANA calls globally reachable. */
  const REACHABLE = ["as112", "amt", "as112v6", "orchid2", "droneRemoteIdProtocolEntityTags"];
  function kindOf(address) {
    const range = address.range();
    return KINDS[range] ?? (OWN.includes(range) ? range : REACHABLE.includes(range) ? "public" : "reserved");
  }

  it("agrees with ipaddr.js on IPv4, also inside IPv6", () => {
    const byte = fc.oneof(
      fc.constantFrom(
        0,
        2,
        10,
        16,
        18,
        31,
        32,
        51,
        64,
        88,
        99,
        100,
        113,
        127,
        128,
        168,
        169,
        172,
        192,
        198,
        203,
        224,
        240,
        254,
        255,
      ),
      fc.nat(255),
    );
    forAll(fc.tuple(byte, byte, byte, byte), (bytes) => {
      const address = ipaddr.fromByteArray(bytes);
      const [high, low] = [0, 2].map((at) => (256 * bytes[at] + bytes[at + 1]).toString(16));
      const spellings = [
        `${address}`,
        `0x${high}${low.padStart(4, "0")}`,
        `::ffff:${address}`,
        `64:ff9b::${address}`,
        `2002:${high}:${low}::1`,
      ];
      expect(spellings.map(classifyHost)).toEqual(spellings.map(() => kindOf(address)));
    });
  });

  it("agrees with ipaddr.js on IPv6, but calls nothing public outside 2000::/3", () => {
    const first = fc.oneof(
      fc.constantFrom(0x2001, 0x2620, 0x3fff, 0xfc00, 0xfe80, 0xfec0, 0xff02),
      fc.integer({ min: 0x100, max: 0xffff }),
    );
    forAll(first, fc.oneof(fc.constantFrom(0, 2, 3, 0x10, 0x20, 0x30, 0xdb8), fc.nat(0xffff)), (a, b) => {
      fc.pre(a !== 0x2002);
      const address = ipaddr.parse(`${a.toString(16)}:${b.toString(16)}::9`);
      const kind = kindOf(address);
      expect(classifyHost(`${address}`), `${address}`).toBe(kind === "public" && a >> 13 !== 1 ? "reserved" : kind);
    });
  });
});

describe("redact", () => {
  // What is to be hidden stands between ⸠ and ⸡.
  it.each([
    "https://u:⸠p⸡@example.com/@a?b=c@d.example",
    "postgres://app:⸠p@s/s#1⸡@db1:5432,db2:5432/main?sslmode=require&password=⸠a#b⸡",
    "mongodb+srv://a%40b:⸠s3⸡@h1:27017,h2:27017/db?appName=a@b redis://:⸠123/x⸡@h",
    "mongodb://h1:27017,h2:27017/db?appName=a@b",
    "jdbc:sqlserver://h:1433;user=a;password=⸠{a;b}⸡;encrypt=true jdbc:oracle:thin:a/⸠b⸡@h:1521",
    "u:⸠p⸡@tcp(h:3306)/db sip:a:⸠b⸡@example.com sip:a@example.com mailto:a@example.com",
    "https://⸠abc_0123456789abcdefghij⸡@example.com/a.git ssh://git@example.com:22/a",
    "/a?X-Amz-Signature=⸠1f⸡&X-Amz-Date=2&apiKey=⸠k⸡&user%5Bpassword%5D=⸠p⸡&sig=⸠a%2Bb⸡#top",
    "/cb?code=⸠1⸡&country_code=2&keyword=3&author=4&design=5#access_token=⸠6⸡&state=7",
    "/a?b=1&amp;token=⸠2⸡&amp;c=3",
    "/go?next=https%3A%2F%2Fu%3A⸠p⸡%40h%2F%3Ftoken%3D⸠t⸡%26a%3D1&b=2",
    'GET "http://localhost:3000/@a?key=⸠k⸡" by a@example.com; http://h:80 for b@example.com',
    "amqp://u:⸠two words⸡@h/\nhttp://[::1]:80/a@b",
    // Names, wherever they start and whatever they tell.
    "//registry.example/:_authToken=⸠t⸡ jdbc:db2://h:1/d:password=⸠p⸡ /v?hdnts=exp=1~hmac=⸠f⸡",
    "/a?oobCode=⸠1⸡&device_code=⸠2⸡&rlkey=⸠3⸡&tempauth=⸠4⸡&userpwd=⸠5⸡&passcode=⸠6⸡&DBPASS=⸠7⸡",
    "/a?authSource=admin&authMechanism=PLAIN&token_type=Bearer&SignatureVersion=2;SharedAccessKeyName=root",
    `/a?${"a".repeat(200)}_token=⸠t⸡`,
    // Where values end.
    "Server=h; User Id=a; Password=⸠two &words⸡; Encrypt=true",
    "host=h password = ⸠'a\\' b'⸡ dbname=d",
    '{"msg":"token=⸠\\"a b\\"⸡","url":"/a?b=1\\u0026sig=⸠s⸡","empty":"/a?key=","n":1}',
    'a;Password=⸠"a""b"⸡;c=1 token=⸠"cut off⸡',
    '/a?password=⸠a&b<c"d⸡&e=1',
    "/a;jsessionid=⸠1F⸡?page=2",
    // Passwords and tokens before a host.
    "https://u:⸠/a+b=⸡@h.example/ postgres://u:⸠12/a=⸡@h/d",
    `u:⸠a/b:c@d⸡@tcp(h:3306)/db u:⸠p@ss⸡@h u:⸠${"a".repeat(300)}⸡@h`,
    "redis://⸠pw⸡@h nats://⸠t⸡@h redis://u:⸠p⸡@h https://⸠abcdefghijKLMNOPQRST+=⸡@h",
    "https://u[1]:⸠p⸡@h/ db://u@[2001:db8::1]:1/a@b",
    // What only looks like them.
    "/css2?family=Inter:wght@400;700&family=Lato:ital,wght@0,400..700 u:⸠p⸡@10.0.0.1",
    "file:///C:/app/node_modules/@a/b.js npm:a@1 nginx:1.25@sha256:0f",
    "(http://h:80), for a@example.com",
    "GET http://example.com failed: ask a@example.com",
    "see http://a.example and http://b.example/@c",
    "/a?to=http%3A%2F%2Flocalhost%3A3000&hint=a%40example.com",
    // A URL, and an address later in the line.
    '{"origin":"https://example.com","user":"a@example.com","db":"postgres://u:⸠p⸡@h"}',
    '{"db":{"url":"postgres://h:5432/d"},"user":"a@example.com"}',
    '{"db":"redis://:⸠a","b⸡@h","user":"a@example.com"}',
    '{"msg":"{\\"db\\":\\"postgres://u:⸠p⸡@h/d\\",\\"user\\":\\"a@example.com\\"}"}',
    "from https://example.com at 10:30:01 by a@example.com",
    "origin=https://example.com time=2024-01-01T10:30:01Z db=postgres://u:⸠p⸡@h/d",
    // A port, and a path with an "@".
    "http://localhost:4873/@team/widget",
    "https://example.com:8443/pkg@1.2.3/a ws://h:5173/@vite/client //h:4873/@a/b git+ssh://git@h:22/@a/b",
    "https://u:⸠p⸡@h:4873/@a/b https://u:⸠p⸡@h/@a/b",
    // A token in the place of a user.
    "https://⸠abc⸡@example.com/ git+https://⸠t⸡:⸠x-oauth-basic⸡@h/ https://⸠sk_1⸡:@h/ amqp://⸠9f3c7a1e5b2d⸡@h",
    // Names that are run together.
    "/a?subscriptionkey=⸠1⸡&hapikey=⸠2⸡&adminpass=⸠3⸡&basicauth=⸠4⸡&urlsig=⸠5⸡&monkey=6&bypass=7&sortkey=8",
    // Secrets that no parameter names.
    "/verify/⸠eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln⸡?a=1 /services/T01/B01/⸠abc⸡ /bot123456:⸠a-b⸡/getMe",
    "Authorization: Bearer ⸠abc.def⸡, X-Api-Key: ⸠k⸡",
    '{"password": "⸠a\\"b⸡","accessToken":"⸠t⸡","code":"ENOENT","tokenUrl":"/a"}',
    // Quoted messages.
    'level=warn msg="GET \\"/?token=⸠abc⸡\\" failed"',
    '10:30 INFO {"url":"https:\\/\\/u:⸠p⸡@h\\/?token\\u003d⸠a⸡\\nnext"} key=⸠k⸡',
    'token=⸠{"a":"b"}⸡',
  ])("%j", (marked) => {
    const starred = marked.replace(/⸠(.*?)⸡/g, (_, secret) => "*".repeat(secret.length));
    expect(redact(marked.replace(/[⸠⸡]/g, ""))).toBe(starred);
  });

  it("changes nothing but into stars, and hides every password that the parser finds", () => {
    forAll(anyText, (text) => {
      const shown = redact(text);
      expect(
        shown
          .split("")
          .map((unit, at) => (unit === "*" ? text[at] : unit))
          .join(""),
      ).toBe(text);
    });
    forAll(fc.constantFrom("https", "db+srv"), runOf([..."aZ1:;,@/?#=&%!$é"], 8), (scheme, middle) => {
      expect(redact(`${scheme}://user:Q${middle}Q@host.example/a`)).not.toContain("Q");
    });
  });

  it.each(["pwd=", ";pwd=", 'pwd="', "pwd={", "key=", "db://u:"])("hides a huge value after %s", (start) => {
    expect(redact(`${start}${"Q".repeat(2 ** 24)}@h`).includes("Q")).toBe(false);
  });

  it("keeps JSON well-formed, and hides in each string what it would hide in that text", () => {
    const pieces = [
      "https://u:",
      "@h",
      "/?token=",
      ";pwd=",
      "&a=",
      "Q",
      '"',
      "'",
      "\\",
      "\n",
      "\0",
      " ",
      "{",
      "}",
      ",",
    ];
    forAll(runOf(pieces, 8), runOf(pieces, 8), (msg, more) => {
      const line = JSON.stringify({ msg, list: [more], n: 1 });
      const shown = JSON.parse(redact(line));
      expect([shown.list.length, shown.n]).toEqual([1, 1]);
      expect(shown.msg.replace(/\*+/g, "*")).toBe(redact(msg).replace(/\*+/g, "*"));
      for (const each of redact(`${line}\n${line}`).split("\n")) expect(JSON.parse(each)).toEqual(shown);
      expect(JSON.parse(JSON.parse(redact(JSON.stringify({ line }))).line).n).toBe(1);
    });
  });

  it("takes a URL object", () => expect(redact(new URL("https://u:p@example.com/"))).toBe("https://u:*@example.com/"));

  it.each([new Error("a"), { href: "a" }, undefined, null, 1])("throws for %o, which is no text", (value) => {
    expect(errorOf(() => redact(value)).code).toBe("not-a-string");
  });

  it("is used in the command's notes", () => {
    const { stdout, stderr } = urikit(["check", "https://example.com/a b?token=abc"]);
    expect(stdout + stderr).toContain("?token=***");
  });
});

describe("webUrl", () => {
  const faultOf = (value, options) =>
    webUrl(options)
      ["~standard"].validate(value)
      .issues?.map(({ code, start, end }) => [code, String(value).slice(start, end)]);

  it.each([
    "https://example.com",
    "HTTP://bücher.example:8080/é?a[]=1|2#b",
    "http://[::1]/",
    "http://a_b-.example.com.//a",
    "http://intranet:80",
  ])("takes %s as it is", (value) => {
    expect(webUrl()["~standard"].validate(value)).toEqual({ value });
  });

  it.each([
    ["javascript:alert(1)", {}, "scheme-not-allowed", "javascript"],
    ["example.com", {}, "missing-scheme-non-relative-URL", "example.com"],
    ["https://example.com:99999/", {}, "port-out-of-range", "99999"],
    [" https://example.com/", {}, "invalid-character", " "],
    ["https://a\nb.example/", {}, "invalid-character", "\n"],
    ["https:example.com", {}, "host-ambiguous", "example.com"],
    ["https://a.example\\@b.example/", {}, "host-ambiguous", "//a.example\\@b.example"],
    ["https://u:p@example.com/", {}, "invalid-credentials", "u:p@"],
    ["https://u@example.org/", { credentials: true, hosts: ["example.com"] }, "host-not-allowed", "example.org"],
    ["app://0x7f.1/", { schemes: ["app:"], public: true }, "host-not-allowed", "0x7f.1"],
    ["https://www.example,com/", {}, "domain-to-ASCII", "www.example,com"],
    ["https://example.com;/", {}, "domain-to-ASCII", "example.com;"],
    ["https://a..example/", {}, "domain-to-ASCII", "a..example"],
    ["https://.example.com/", {}, "domain-to-ASCII", ".example.com"],
    ["https://example-.com/", {}, "domain-to-ASCII", "example-.com"],
    [`https://${"a".repeat(64)}.com/`, {}, "domain-to-ASCII", `${"a".repeat(64)}.com`],
    ["https://https://example.com", {}, "domain-to-ASCII", "https"],
    ["https://http//example.com", {}, "domain-to-ASCII", "http"],
    ["https://example.com/\u200B", {}, "invalid-character", "\u200B"],
    ["app:a", { schemes: ["app"] }, "host-missing", ""],
    ["https://example.com/", { maxLength: 19 }, "too-long", "/"],
    [1, {}, "not-a-string", ""],
  ])("refuses %j under %j", (value, options, ...fault) => expect(faultOf(value, options)).toEqual([fault]));

  it.each([
    ["example.com example.co.za. пример.рф 8.8.8.8 [2606:4700::1]", true],
    ["intranet com nas.lan wiki.corp a.default.svc a.internal a.local a.test a.example a.onion a.home.arpa", false],
    ["localhost a.localhost 10.0.0.1 [::1] a..com a,b.com", false],
  ])("agrees with filter on whether %s are public: %s", (hosts, isPublic) => {
    const urls = hosts.split(" ").map((host) => `http://${host}/`);
    expect(urls.filter((url) => faultOf(url, { public: true }) === undefined)).toEqual(isPublic ? urls : []);
    expect([...filter(urls, { public: true })]).toEqual(isPublic ? urls : []);
  });

  it("works in a consumer of Standard Schema", () => {
    const onValidationError = (issues) => {
      throw new Error(`${issues[0].path}: ${issues[0].message}`);
    };
    const read = (HOOK) => createEnv({ server: { HOOK: webUrl() }, runtimeEnv: { HOOK }, onValidationError }).HOOK;
    expect(read("https://example.com/a")).toBe("https://example.com/a");
    expect(() => read("ftp://example.com/")).toThrow("HOOK: The address must start with http:// or https://");
  });
});

describe("a misspelt option", () => {
  const url = "https://example.com/";

  it.each([
    ["webUrl", "host", (options) => webUrl(options)],
    ["safeRedirect", "host", (options) => safeRedirect("/", { base: url, ...options })],
    ["agreedHost", "scheme", (options) => agreedHost(url, options)],
    ["isValid", "strcit", (options) => isValid(url, options)],
    ["fix", "strcit", (options) => fix(url, options)],
    ["check", "strcit", (options) => check(url, options)],
  ])("is refused by %s", (owner, name, call) => {
    expect(() => call({ [name]: undefined })).toThrow(`${owner} has no option "${name}"; its options are `);
  });

  it("is not seen in the index that an array's filter passes", () => expect([url, "a"].filter(isValid)).toEqual([url]));
});

describe("parseTarget", () => {
  it.each([
    [
      "/search?f[a]=1+2",
      { authority: null, path: "/search", query: "f[a]=1+2", params: [{ name: "f[a]", value: "1 2" }] },
    ],
    ["//a/b", { authority: null, path: "//a/b", segments: ["", "a", "b"], query: null, params: [] }],
    ["/%zz/a%2Fb/../%FF?#c", { segments: ["%zz", "a/b", "..", "%FF"], query: "" }],
    ["http://example.com?a", { authority: "example.com", path: "/", query: "a" }],
    ["[::1]:443", { authority: "[::1]:443", path: "", segments: [] }],
    ["*", { authority: null, path: "*", segments: [] }],
  ])("%s", (target, parts) => expect(parseTarget(target)).toMatchObject(parts));
});

describe("joinPath", () => {
  it.each([
    ["https://example.com", "a", "https://example.com/a"],
    ["https://example.com/v1//", "//a/b/", "https://example.com/v1/a/b/"],
    ["HTTPS://Example.com/%7e?k=/1#f/", "a", "HTTPS://Example.com/%7e/a?k=/1#f/"],
    ["https://example.com?k=/1", "/", "https://example.com/?k=/1"],
    ["https://example.com/a?k", "", "https://example.com/a?k"],
    ["https://example.com", "@example.org/a b?c#d\\%2F%", "https://example.com/@example.org/a%20b%3Fc%23d%5C%2F%25"],
    ["file:///", "a", "file:///a"],
    ["/", "//example.org", "/example.org"],
    ["/", "\\example.org", "/%5Cexample.org"],
    ["api", "..a/b..", "api/..a/b.."],
    [new URL("https://example.com/a"), "é", "https://example.com/a/%C3%A9"],
  ])("%s and %j", (url, path, joined) => expect(joinPath(url, path)).toBe(joined));

  it.each(["..", "a/../b", "./a", "a/%2E%2e", "/.%2e/"])("does not climb by %j", (path) => {
    expect(errorOf(() => joinPath("https://example.com/v1/", path)).code).toBe("impossible-edit");
  });

  it("stays below the path, as a browser reads it", () => {
    forAll(runOf([..."./\\?#a\t %", "%2e"], 6), (path) => {
      if (attempt(() => joinPath("/", path)) === null) return;
      const url = new Oracle(joinPath("https://example.com/v1/?k#f", path));
      expect([url.pathname.slice(0, 4), url.search, url.hash]).toEqual(["/v1/", "?k", "#f"]);
    });
  });
});

it.each(["https://", "HTTP:", "https:///?a", "//"])("joinPath does not let the path name the host of %s", (url) => {
  expect(() => joinPath(url, "example.org/a")).toThrow("the host is missing");
});

describe("setParams", () => {
  it.each([
    ["HTTP://Example.com?x=%93&&a=0&y&a=9#f?a=1", { a: [1, 2] }, "HTTP://Example.com?x=%93&&a=1&a=2&y#f?a=1"],
    ["/s?f%5Ba%5D=1&a+b=2", { "f[a]": "x&y", "a b": undefined }, "/s?f%5Ba%5D=x%26y"],
    ["/s#f", { a: null, b: false, c: [], "d=": "" }, "/s?a&b=false&d%3D=#f"],
    ["/s?a=1", { a: undefined }, "/s"],
    ["/s?", {}, "/s?"],
    ["/s?constructor=1", {}, "/s?constructor=1"],
  ])("%s with %j", (url, params, result) => expect(setParams(url, params)).toBe(result));

  it.each([{ a: {} }, new URLSearchParams("a=1"), "a=1", null])("refuses %o", (params) => {
    expect(() => setParams("/", params)).toThrow(TypeError);
    expect(() => setParams("/", params)).toThrow(/ must be /);
  });
});

it("joinPath refuses a second path, which it would otherwise leave out", () => {
  expect(() => joinPath("https://example.com/v1", "users", "7")).toThrow("joinPath takes one path");
  expect(["https://example.com/v1", "users", "7"].reduce(joinPath)).toBe("https://example.com/v1/users/7");
});

it.each([[{}], [undefined]])("safeRedirect with the options %j says that it needs a base", (options) => {
  expect(() => safeRedirect("/a", options)).toThrow("safeRedirect needs the option base");
});
