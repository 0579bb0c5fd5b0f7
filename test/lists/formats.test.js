import { describe, expect, it } from "vitest";
import { inPieces, outcomeOf, read, urlsOf } from "./reading.js";
import { A, accessLine, B, SAMPLES, warcRecord } from "./samples.js";

describe.each(Object.entries(SAMPLES))("%s", (name, text) => {
  it("is known by its content", async () => {
    const result = await read(text);
    expect([urlsOf(result), result.error, result.rows.filter(({ problem }) => problem)]).toEqual([[A, B], null, []]);
  });

  it("reads the same wherever its chunks end", async () => {
    const whole = outcomeOf(await read(text));
    for (const size of [1, 2, 3, 7, 64]) expect(outcomeOf(await read(inPieces(text, size)))).toEqual(whole);
  });

  // A WARC file is bytes, and has no charset.
  if (name === "warc") return;
  it("reads the same after a byte order mark", async () => {
    const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
    for (const bytes of [Buffer.from(`\uFEFF${text}`), utf16, Buffer.from(utf16).swap16()])
      expect(outcomeOf(await read(inPieces(bytes, 5)))).toEqual(outcomeOf(await read(text)));
  });
});

describe("a file that is cut off gives its whole rows, and then an error", () => {
  it.each([
    ["csv", `${B},5" disk\r\n`, '"https://exam'],
    ["jsonl", 'org\\/\\u00e9"}', ""],
    ["json of strings", '"]', ""],
    ["json of objects", '"\n  }\n]', ""],
    ["har", 'org/é"', ""],
    ["cdx", "org/é", ""],
    ["cdxj", "org/é", ""],
    ["crawl.log", "org/é", ""],
    ["access log of a proxy", "org/é", ""],
    ["sitemap", "org/é", ""],
    ["atom", "org/é", ""],
    ["bookmarks", "org/é", ""],
    ["warc", "org/é", ""],
  ])("%s", async (name, from, added) => {
    const text = SAMPLES[name];
    const result = await read(text.slice(0, text.lastIndexOf(from)) + added);
    expect([urlsOf(result), result.error?.code]).toEqual([[A], "damaged"]);
  });

  it("WARC within a block", async () => {
    const result = await read(
      (warcRecord("request", A, "") + warcRecord("response", B, "x".repeat(20_000))).slice(0, -9),
    );
    expect([urlsOf(result), result.error?.code]).toEqual([[A], "damaged"]);
  });

  it.each([
    ["an end tag that is missing", `<urlset><url><loc>${B}</loc></url><url><loc>https://exa</url></urlset>`],
    ["a start tag that is missing", `<urlset><url><loc>${B}</loc></url><url>https://example.com/</loc></url></urlset>`],
    ["a wrong Content-Length", warcRecord("request", B, "abc").replace(": 3", ": 1") + warcRecord("request", A, "")],
    ["a stray character in JSON", `["${B}", x "${A}"]`],
    ["half a character of UTF-16", Buffer.from(`\uFEFF${B}\n${A}`, "utf16le").subarray(0, -1)],
  ])("and so does %s", async (_, content) => {
    const result = await read(content);
    expect([urlsOf(result), result.error?.code]).toEqual([[B], "damaged"]);
  });

  it("but a table can only be suspected of it", async () => {
    expect((await read(`url,n\n${A},1\n${A},2\nhttps://exa`)).notes).toEqual(["last-row-short"]);
  });
});

describe("bytes that are not UTF-8 spoil their own row alone", () => {
  it.each(Object.entries(SAMPLES).filter(([name]) => name !== "jsonl"))("in %s", async (_, text) => {
    // As many bytes as "é" has, so that lengths hold.
    const at = Buffer.from(text).lastIndexOf("org/é") + 4;
    const { rows, error } = await read(Buffer.from(text).fill(0xe9, at, at + 2));
    expect([rows.map(({ problem }) => problem?.code), error]).toEqual([[undefined, "invalid-utf-8"], null]);
  });
});

describe("a plain list stays one", () => {
  it.each([
    ["with commas in some URLs", `${A},1\n${B}\n`, [`${A},1`, B], []],
    ["with a comma in each, and a note", `${A},1\n${B},2\n`, [`${A},1`, `${B},2`], ["format-ambiguous"]],
    ["under a title", `My links, from May\n${A}\n${B}\n`, ["My links, from May", A, B], []],
    ["when it is indented", `\t${A}\n\t${B}\t\n`, [A, B], []],
    ["with a tab in one row", `${A}\t1\n${B}\n`, [`${A}\t1`, B], []],
    ["when it starts with an address in brackets", "[::1]/a\n", ["[::1]/a"], []],
  ])("%s", async (_, text, urls, notes) => {
    const result = await read(text);
    expect([urlsOf(result), result.notes]).toEqual([urls, notes]);
  });

  it.each(["urls.log", "links.json", "list.xml", "a.cdx"])("under the name %s", async (name) => {
    expect(urlsOf(await read(`# mine\n${A}\n`, { name }))).toEqual(["# mine", A]);
  });

  it("and flows before its end has come", async () => {
    const { readList } = await import("urikit/lists");
    async function* slow() {
      yield `${A}\n`;
      await new Promise(() => {});
    }
    expect((await readList(slow()).next()).value.url).toBe(A);
  });
});

describe("an access log", () => {
  const requests = [
    "GET /a?b=\\x22\\xC3\\xA9 HTTP/1.1",
    "GET //other.example/ HTTP/1.0",
    "GET /a b",
    "-",
    "OPTIONS * HTTP/1.0",
    "CONNECT h:443 HTTP/1.1",
    "\\x16\\x03",
  ];
  const log = requests.map(accessLine).join("");

  it("gives each target on the base's origin, and no URL where a request has none", async () => {
    const paths = ["/a?b=%22%C3%A9", "//other.example/", "/a b"];
    const result = await read(log, { base: "https://example.com/x/y" });
    expect(urlsOf(result)).toEqual([...paths.map((path) => `https://example.com${path}`), "", "", "", ""]);
    expect(result.rows.filter(({ problem }) => problem)).toEqual([]);
  });

  it("has columns", async () => {
    const { rows } = await read(`example.com:443 ${accessLine("GET / HTTP/1.1")}`, { column: "referer" });
    expect([rows[0].url, rows[0].cell("client"), rows[0].cell("status")]).toEqual([A, "192.0.2.1", "200"]);
  });
});

it.each([
  ["csv", "note", 'a\r\n"b"'],
  ["jsonl", "n", "12345678901234567890"],
  ["json of objects", "a.1.b", ""],
  ["json of arrays", "urlkey", "a"],
  ["cdx", "status", "200"],
  ["cdxj", "timestamp", "20240101000000"],
  ["crawl.log", "hops", "LL"],
  ["warc", "type", "response"],
])("a row of %s has the column %s", async (name, column, value) => {
  expect((await read(SAMPLES[name])).rows[0].cell(column)).toBe(value);
});

it.each([
  ["csv", [3, 4], [6, 3]],
  ["tsv", [1, 4], [3, 4]],
  ["sitemap", [3, 29], [5, 102]],
])("the rows of %s know where their identifiers stand", async (name, ...places) => {
  expect((await read(SAMPLES[name])).rows.map(({ line, column }) => [line, column])).toEqual(places);
});

it.each([
  ["%PDF-1.7\n", /PDF/],
  [Buffer.from("\x89PNG\r\n\x1A\n", "latin1"), /PNG image/],
  [Buffer.from("\xD0\xCF\x11\xE0\xA1\xB1", "latin1"), /\.xls/],
  [Buffer.from(`${A}\n`, "utf16le"), /binary.*`charset: "utf-16le"`/],
  ['{"roots": {"children": []}\n}', /neither an array nor a HAR/],
  ['<?xml version="1.0"?><project/>', /<project>/],
])("%j is named as what it is", async (content, message) => {
  expect((await read(content)).error).toMatchObject({ code: "unreadable", message: expect.stringMatching(message) });
});

it.each([
  ["JSON", "[".repeat(100_000), "too-large"],
  ["XML", `<urlset>${"<a>".repeat(100_000)}`, "damaged"],
])("%s that nests too deep is refused", async (_, text, code) => {
  expect((await read(text)).error).toMatchObject({ code, message: expect.stringContaining("512") });
});

it.each([
  ["a line", `${A}\n`],
  ["a quoted cell", `url,n\n${A},1\n${B},"`],
  ["a string of JSON", `["${A}","`],
  ["a sitemap's URL", `<urlset><url><loc>${A.replace("&", "&amp;")}</loc></url><url><loc>`],
])("%s that never ends is refused at the limit", async (_, start) => {
  function* endless() {
    yield start;
    for (const filler = Buffer.alloc(1 << 20, "x"); ; ) yield filler;
  }
  const result = await read(endless());
  expect([urlsOf(result), result.error?.code]).toEqual([[A], "too-large"]);
});
