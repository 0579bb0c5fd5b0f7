import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { file, folder, lines, records, shell, succeeded, urikit } from "./support.js";

const A = "https://example.com/a";
const B = "https://example.com/b";
const TABLE = file("table.csv", lines("url,title,n", `${A},"a, b",7`, "https://EXAMPLE.com/a,x,1", `${B},東京,2`));

const textOf = (name) => readFileSync(join(folder, name), "utf8");
const as = (format, ...args) => urikit([...args, "--output-format", format]);
const convert = (name, content, format, ...args) => as(format, "filter", file(name, content), ...args);
const pages = (count, path = "") => Array.from({ length: count }, (_, index) => `${A}/${path}${index}\n`).join("");

/** The command ends with status 2 and this message, and leaves the folder as it was. */
function expectRefusal(args, message) {
  const before = readdirSync(folder);
  const { status, stdout, stderr } = urikit(args);
  expect(stderr).toMatch(message);
  expect({ status, stdout, files: readdirSync(folder) }).toEqual({ status: 2, stdout: "", files: before });
}

describe("every list command", () => {
  const earlier = file("earlier.txt", lines(A));
  const note = file("note.md", `See ${A} and ${B}.`);
  const whole = [
    { url: A, title: "a, b", n: "7" },
    { url: B, title: "東京", n: "2" },
  ];

  it.each([
    [["dedupe", TABLE], whole],
    [["dedupe", "--prefer", "max:n", TABLE], whole],
    [["diff", earlier, TABLE], [whole[1]]],
    [["filter", "--match", "b$", TABLE], [whole[1]]],
    [["normalize", "-f", TABLE], whole.toSpliced(1, 0, { url: A, title: "x", n: "1" })],
    [["dedupe", "--add-column", "clean", TABLE], whole.map((row) => ({ ...row, clean: row.url }))],
    [
      ["dedupe", "--urls", TABLE, earlier],
      [{ url: A }, { url: B }],
    ],
    [["resolve", "--base", A, "b"], [{ url: B }]],
    [["parse", "--get", "{host}", "--add-column", "host", A], [{ url: A, host: "example.com" }]],
    [
      ["extract", note],
      [{ url: A }, { url: B }],
    ],
    [
      ["count", "--sum", "n", TABLE],
      [
        { count: 2, n: 8, key: A },
        { count: 1, n: 2, key: B },
      ],
    ],
  ])("%j writes every format", (args, rows) => {
    expect(records(as("jsonl", ...args).stdout)).toEqual(rows);
    const column = "key" in rows[0] ? "key" : "url";
    const texts = (row) => Object.entries(row).map(([name, value]) => [name, String(value)]);
    for (const name of ["o.csv", "o.tsv", "o.jsonl.gz", "o.xlsx", "o.parquet"]) {
      expect(urikit([...args, "-o", name])).toEqual(succeeded());
      expect(records(as("jsonl", "filter", "--column", column, name).stdout).map(texts)).toEqual(rows.map(texts));
    }
    if (args.includes("--add-column")) return expectRefusal([...args, "-o", "o.xml"], /no room for --add-column/);
    expect(urikit([...args, "-o", "o.xml"])).toEqual(succeeded());
    expect(urikit(["filter", "o.xml"])).toEqual(succeeded(...rows.map((row) => row[column])));
  });

  it.each(["csv", "jsonl", "xlsx", "parquet", "sitemap"])("gives the same %s on threads and when spilled", (format) => {
    const rows = Array.from({ length: 40_000 }, (_, index) => JSON.stringify({ url: `${A}/${index % 30_000}`, index }));
    file("many.jsonl", lines(rows.join("\n")));
    const digests = ["--threads 1", "--threads 3", "--memory 1M"].map((flags) =>
      shell(`set -o pipefail; urikit dedupe ${flags} many.jsonl --output-format ${format} | cksum`),
    );
    expect(digests[0]).toMatchObject({ status: 0, stderr: "" });
    expect(digests.slice(1)).toEqual([digests[0], digests[0]]);
  });

  it("writes a table that has no rows", () => {
    for (const name of ["none.tsv", "none.xlsx"]) {
      expect(urikit(["filter", "--host", "example.org", TABLE, "-o", name])).toEqual(succeeded());
      expect(as("tsv", "filter", name)).toEqual(succeeded("url\ttitle\tn"));
    }
    expect(urikit(["filter", file("empty.txt", ""), "-o", "none.parquet"])).toEqual(succeeded());
    expect(urikit(["filter", "none.parquet"])).toEqual(succeeded());
  });
});

describe("the choice of format", () => {
  it("leaves rows as they came if they have the format", () => {
    const rows = ['"url";n', `${A}; 007`];
    expect(convert("own.csv", lines(...rows), "csv")).toEqual(succeeded(...rows));
    expect(convert("own.jsonl", `{ "url": "${A}" }`, "jsonl")).toEqual(succeeded(`{ "url": "${A}" }`));
  });

  it("keeps the tabs of a .csv file in another, unless the format is named", () => {
    const tabs = file("tabs.csv", lines("url\tn", `${A}\t1`));
    urikit(["filter", tabs, "-o", "tabs-2.csv"]);
    expect(textOf("tabs-2.csv")).toBe(textOf(tabs));
    expect(as("csv", "filter", tabs)).toEqual(succeeded("url,n", `${A},1`));
  });

  it("takes the flag over the name", () => {
    as("tsv", "filter", file("one.txt", A), "-o", "export.xml");
    expect(textOf("export.xml")).toBe(lines("url", A));
  });

  it.each([
    [["dedupe", TABLE, "--json", "-o", "j.csv"], /--json writes jsonl, and not csv/],
    [["check", A, "-o", "report.xlsx"], /this report has no columns/],
    [["parse", A, "--output-format", "csv"], /this report has no columns/],
    [["dedupe", TABLE, "-o", "feed.rss"], /does not write this kind of file/],
    [["dedupe", TABLE, "-o", TABLE, "--output-format", "jsonl"], /would be replaced by its rows in another format/],
    [["normalize", A, "-f", TABLE, "-o", "mixed.jsonl"], /the files are lines and csv/],
    [["dedupe", TABLE, file("part-2.csv", `${B},x y,1\n`), "-o", "parts.jsonl"], /its header differs/],
  ])("refuses %j", expectRefusal);

  it("keeps a mark and line ends in a table, and in nothing else", () => {
    const marked = file("marked.csv", `\uFEFFurl,n\r\n${A},1\r\n`);
    const written = (name, ...args) => urikit([...args, "-o", name]).stderr + textOf(name);
    expect(written("m.tsv", "dedupe", marked)).toBe(`\uFEFFurl\tn\r\n${A}\t1\r\n`);
    expect(written("m.csv", "count", marked)).toBe(`\uFEFFcount,key\r\n1,${A}\r\n`);
    expect(written("m.jsonl", "dedupe", marked)).toBe(lines(`{"url":"${A}","n":"1"}`));
    expect(written("m.csv", "dedupe", file("crlf.jsonl", `{"url":"${A}"}\r\n`))).toBe(`url\r\n${A}\r\n`);
    expect(as("tsv", "dedupe", marked)).toEqual(succeeded("url\tn", `${A}\t1`));
    urikit(["dedupe", marked, "-o", "m.xlsx"]);
    expect(written("m.tsv", "dedupe", "m.xlsx")).toBe(`\uFEFF${lines("url\tn", `${A}\t1`)}`);
  });
});

describe("cells", () => {
  it("gives a late member its column, a nested value as JSON, and numbers unrounded", () => {
    const rows = [...Array(500).fill(`{"url":"${A}"}`), `{"id":12345678901234567890,"url":"${B}","in":{"a":[1.0]}}`];
    const written = convert("late.jsonl", lines(...rows), "csv", "--invalid", "keep").stdout.split("\n");
    expect([written[0], written[1], written[501]]).toEqual([
      "url,id,in",
      `${A},,`,
      `${B},12345678901234567890,"{""a"":[1.0]}"`,
    ]);
  });

  it("keeps an added column last", () => {
    const rows = file("added.jsonl", lines(`{"url":"${A}"}`, `{"url":"${B}","n":1}`));
    expect(as("csv", "normalize", "-f", rows, "--add-column", "c")).toEqual(
      succeeded("url,n,c", `${A},,${A}`, `${B},1,${B}`),
    );
  });

  it("names columns that lack a name or repeat one", () => {
    expect(records(convert("names.csv", lines("url,,a,a,a_2,1", `${A},p,q,r,s,t`), "jsonl").stdout)).toEqual([
      { url: A, column2: "p", a: "q", a_3: "r", a_2: "s", 1: "t" },
    ]);
    expect(convert("ragged.tsv", lines(`1\t${A}`, `2\t${B}\tx`), "csv").stdout).toBe(
      lines("column1,url,column3", `1,${A},`, `2,${B},x`),
    );
    expect(convert("arrays.jsonl", lines('["url","n"]', `["${A}",1]`), "csv").stdout).toBe(lines("url,n", `${A},1`));
  });

  it("passes invalid rows on whole", () => {
    const wide = convert("wide.csv", lines("url,n", `${A},1`, `${A},2`, `${B}?ll=1,2,3`, ",4"), "jsonl");
    expect(records(wide.stdout).slice(2)).toEqual([
      { url: `${B}?ll=1`, n: "2", column3: "3" },
      { url: "", n: "4" },
    ]);
    const broken = convert("broken.jsonl", lines(`{"url":"${A}","n":1}`, "{oops"), "csv");
    expect(broken).toMatchObject({ status: 1, stdout: lines("url,n", `${A},1`, "{oops,") });
  });

  it("gives a log's request as a URL, a hyphen as no value, and fields without a name as extra", () => {
    const time = "10/Mar/2025:10:00:00 +0000";
    const log = lines(`192.0.2.1 - - [${time}] "GET /a HTTP/1.1" 200 12 "-" "UA" "198.51.100.7" 0.2`, "# a comment");
    expect(convert("access.log", log, "csv", "--base", A).stdout).toBe(
      lines(
        "client,user,time,method,url,status,bytes,referer,user-agent,extra",
        `192.0.2.1,,${time},GET,${A},200,12,,UA,"""198.51.100.7"" 0.2"`,
      ),
    );
  });

  it("gives a W3C log the columns of each of its #Fields, and the URL that is built", () => {
    const log = lines(
      "#Fields: cs-uri-stem cs-uri-query sc-status",
      "/a x=1 200",
      "#Fields: cs-uri-stem time-taken",
      "/b 7",
    );
    expect(convert("w3c.log", log, "csv", "--base", A)).toEqual(
      succeeded("cs-uri-stem,cs-uri-query,sc-status,url,time-taken", `/a,x=1,200,${A}?x=1,`, `/b,,,${B},7`),
    );
  });

  it("gives a load balancer's log its fields, and a result in the column of the URL", () => {
    const request = "GET https://EXAMPLE.com:443/a HTTP/1.1";
    const log = file(
      "elb.log",
      `2025-03-10T10:00:00.000000Z lb 192.0.2.1:1 192.0.2.2:80 0.1 0.1 0.1 200 200 0 5 "${request}" "U A" - - new\n`,
    );
    expect(records(as("jsonl", "normalize", "-f", log).stdout)).toMatchObject([
      { request, user_agent: "U A", ssl_cipher: null, url: A, extra: "new" },
    ]);
  });

  it("gives a JSON log the whole URL and its prefix, unless it goes from one .jsonl file to another", () => {
    const entry = { request: { method: "GET", host: "example.com", uri: "/a", tls: {} }, status: 200 };
    const line = JSON.stringify(entry);
    expect(records(convert("caddy.log", line, "jsonl").stdout)).toEqual([{ ...entry, url: A }]);
    urikit(["dedupe", file("caddy.jsonl", line), "-o", "same.jsonl"]);
    expect(textOf("same.jsonl")).toBe(lines(line));
    expect(convert("caddy.log", line, "tsv").stdout).toMatch(
      /^request\tstatus\turl\n.*\t200\thttps:\/\/example.com\/a\n$/,
    );
    expect(records(convert("compose.log", lines(`web-1  | ${line}`), "jsonl").stdout)).toEqual([
      { ...entry, url: A, extra: "web-1  |" },
    ]);
  });

  it("gives the name url to the URL that is built, and not to a log's own member", () => {
    const line = JSON.stringify({ scheme: "https", host: "example.com", request_uri: "/a?x", url: "/a" });
    expect(convert("nginx.log", line, "csv")).toEqual(
      succeeded("scheme,host,request_uri,url_2,url", `https,example.com,/a?x,/a,${A}?x`),
    );
  });

  it("keeps text in CSV from being a formula, and leaves signed figures alone", () => {
    const row = { url: A, a: "=1+1", b: "@x", c: "-1+2", d: -5, e: "-1,5%", f: "-" };
    expect(convert("formula.jsonl", JSON.stringify(row), "tsv").stdout).toContain(
      `${A}\t'=1+1\t'@x\t'-1+2\t-5\t-1,5%\t-\n`,
    );
  });

  it("keeps the escape of half a surrogate pair", () => {
    expect(convert("half.jsonl", `{"url":"${A}","t":"x\\ud83d"}`, "csv")).toEqual(succeeded("url,t", `${A},x\\ud83d`));
  });

  it.each(["tsv", "jsonl", "xlsx", "parquet"])(
    "refuses bytes that are not UTF-8 in %s, until they have a charset",
    (format) => {
      const latin = file("latin.csv", Buffer.from(`url,t\n${A},caf\xE9\n`, "latin1"));
      expectRefusal(["dedupe", latin, "-o", `latin.${format}`], /latin.csv:2: this row is not UTF-8.*--encoding/);
      urikit(["dedupe", latin, "--encoding", "latin1", "-o", `latin.${format}`]);
      expect(urikit(["dedupe", `latin.${format}`]).stdout).toContain("café");
    },
  );

  it("refuses a cell that TSV would read as rows", () => {
    expectRefusal(
      ["dedupe", file("both.csv", `url,t\n${A},"a\tb\nc"\n`), "-o", "both.tsv"],
      /both.csv:2: TSV cannot hold/,
    );
  });

  it("refuses objects whose names never end", () => {
    const rows = Array.from({ length: 16_384 }, (_, index) => `{"url":"${A}","k${index}":1}`);
    expectRefusal(["filter", file("keys.jsonl", rows.join("\n")), "-o", "keys.csv"], /more than 16,384 columns/);
  });
});

describe("types", () => {
  const through = (format, name, content) => {
    expect(urikit(["filter", file(name, content), "-o", `typed.${format}`])).toEqual(succeeded());
    return records(as("jsonl", "filter", `typed.${format}`).stdout).map(({ v }) => v);
  };

  it.each([
    [
      ["7", "-12", ""],
      [7, -12, null],
    ],
    [
      ["0.5", "2", "1.234"],
      [0.5, 2, 1.234],
    ],
    [
      ["1.50", "2.25"],
      [1.5, 2.25],
    ],
    [["01234", "12345"]],
    [["1234567890123456", "1"]],
    [["1.234", "12"]],
    [["1e5", "2"]],
    [["404", "Not found"]],
    [["=1+1", "'=1+1", "-x", "TRUE", "_x0041_", " a\r\n\x01b "]],
  ])("a column of CSV with %j", (cells, values = cells) => {
    const table = lines("url,v", ...cells.map((cell) => `${A},"${cell}"`));
    for (const format of ["xlsx", "parquet"]) expect(through(format, "typed.csv", table)).toEqual(values);
  });

  it.each([
    [
      ["true", "false", "null"],
      [true, false, null],
    ],
    [
      ['"7"', '"007"'],
      ["7", "007"],
    ],
    [
      ["1e-7", "0.25"],
      [1e-7, 0.25],
    ],
    [["123456789012345678901"], ["123456789012345678901"]],
    [["0.1234567890123456789"], ["0.1234567890123456789"]],
    [['{"a": [1]}'], ['{"a": [1]}']],
  ])("a member of JSON with %j", (texts, values) => {
    const rows = lines(...texts.map((text) => `{"url":"${A}","v":${text}}`));
    for (const format of ["xlsx", "parquet"]) expect(through(format, "typed.jsonl", rows)).toEqual(values);
  });

  it("takes 1.234 for a fraction if another column has three decimals, but not for a version there", () => {
    expect(through("xlsx", "point.csv", lines("url,v,time", `${A},1.234,0.250`))).toEqual([1.234]);
    expect(through("xlsx", "point.csv", lines("url,v,http", `${A},1.234,1.1`))).toEqual(["1.234"]);
  });

  it("mixes types in a sheet's column, and not in Parquet's", () => {
    const table = lines("url,v", `${A},1`, `${A},n/a`);
    expect([through("xlsx", "mixed.csv", table), through("parquet", "mixed.csv", table)]).toEqual([
      [1, "n/a"],
      ["1", "n/a"],
    ]);
    expect(through("parquet", "versions.csv", lines("url,v", `${A},1.1`, `${A},1.10`))).toEqual(["1.1", "1.10"]);
  });
});

describe("a workbook", () => {
  it("holds a cell of 32,767 characters, and no more", () => {
    const table = (length) => file("long.csv", lines("url,t", `${A},${"x".repeat(length)}`));
    expectRefusal(["dedupe", table(32_768), "-o", "long.xlsx"], /row 2 of the sheet would have 32768 under "t"/);
    expect(urikit(["dedupe", table(32_767), "-o", "long.xlsx"])).toEqual(succeeded());
  });

  it("refuses more rows than a sheet has", () => {
    expectRefusal(["filter", file("rows.txt", "a:b\n".repeat(1_048_576)), "-o", "rows.xlsx"], /up to 1,048,575 rows/);
  });

  it("stores no keys of rows that it refused", () => {
    const long = file("unseen.csv", lines("url,t", `${A},x`));
    const longer = file("unseen-2.csv", lines("url,t", `${B},${"x".repeat(40_000)}`));
    expect(as("xlsx", "dedupe", "--seen", "held.keys", long, longer).status).toBe(2);
    expect(urikit(["dedupe", "--urls", "--seen", "held.keys", long])).toEqual(succeeded(A));
  });

  it("is not written to a terminal", () => {
    const { stdout } = shell(`script -qec '"$NODE" "$MAIN" dedupe ${TABLE} --output-format xlsx' /dev/null`);
    expect(stdout).toContain("xlsx is not text for a terminal");
  });
});

describe("a sitemap", () => {
  it("has each URL as a full URI, in XML's escapes", () => {
    const list = file("spelled.txt", lines("https://bücher.example/café?a=1&b='|", "/x's", "bücher.example"));
    const { stdout } = as("sitemap", "filter", list, "--base", "https://bücher.example/", "--default-scheme", "https");
    expect(stdout).toBe(
      lines(
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        "<url><loc>https://xn--bcher-kva.example/caf%C3%A9?a=1&amp;b=%27%7C</loc></url>",
        "<url><loc>https://xn--bcher-kva.example/x&apos;s</loc></url>",
        "<url><loc>https://xn--bcher-kva.example/</loc></url>",
        "</urlset>",
      ),
    );
  });

  it.each([
    ["https://example.org/", /holds one host/],
    ["http://example.com/", /holds one host/],
    ["https://example.com:8443/", /holds one host/],
    ["mailto:a@example.com", /bad.txt:2: .*not an http or https URL/],
    ["https://user:secret@example.com/", /^(?!.*secret).*would publish/],
    [`${A}/${"é".repeat(400)}`, /has 2422 characters/],
    ["not a URL", /bad.txt:2: .*--invalid drop/],
  ])("refuses %s", (url, message) =>
    expectRefusal(["filter", file("bad.txt", lines(A, url)), "-o", "bad.xml"], message),
  );

  it("leaves invalid rows out when told to, and is never empty", () => {
    const args = ["dedupe", "--invalid", "drop", "-o", "dropped.xml"];
    expectRefusal([...args, file("invalid.txt", "not a URL\n")], /at least one URL/);
    expect(urikit([...args, file("some.txt", lines(A, "not a URL"))]).status).toBe(0);
    expect(urikit(["filter", "dropped.xml"])).toEqual(succeeded(A));
  });

  it("is one file up to 50,000 URLs", () => {
    expect(urikit(["dedupe", file("full.txt", pages(50_000)), "-o", "full.xml"])).toEqual(succeeded());
    expect(existsSync(join(folder, "full-1.xml"))).toBe(false);
  });

  it("is an index of numbered files beyond that", () => {
    const list = file("more.txt", pages(50_001));
    expect(urikit(["dedupe", list, "--base", "https://example.com/maps/", "-o", "a b.xml.gz"])).toEqual(succeeded());
    expect(urikit(["filter", "a b.xml.gz"]).stdout).toBe(
      lines("https://example.com/maps/a%20b-1.xml.gz", "https://example.com/maps/a%20b-2.xml.gz"),
    );
    expect(urikit(["filter", "a b-1.xml.gz", "a b-2.xml.gz"]).stdout).toBe(textOf(list));
  });

  it("starts a new file at 50 MB", () => {
    const list = file("heavy.txt", pages(5500, "&".repeat(2000)));
    expect(urikit(["dedupe", list, "--base", A, "-o", "heavy.xml.gz"])).toEqual(succeeded());
    const { length } = gunzipSync(readFileSync(join(folder, "heavy-1.xml.gz")));
    expect(52_428_800 - length).toSatisfy((room) => room >= 0 && room < 10_100);
    expect(urikit(["count", "--by", "host", "heavy-1.xml.gz", "heavy-2.xml.gz"])).toEqual(
      succeeded("5500\texample.com"),
    );
  });

  it("leaves no numbered file behind, and the old ones as they were, if it is refused", () => {
    const list = file("late.txt", `${pages(100_001)}https://example.org/\n`);
    const old = file("late-1.xml", lines(B));
    expectRefusal(["dedupe", list, "--base", A, "-o", "late.xml"], /holds one host/);
    expectRefusal(["dedupe", list, "-o", "late.xml"], /as in --base https:\/\/example.com\//);
    expectRefusal(["dedupe", list, "--base", "https://example.net/", "-o", "late.xml"], /on the site of their URLs/);
    expectRefusal(["dedupe", list, "--base", A, "--output-format", "sitemap"], /name a file with --output/);
    expectRefusal(["dedupe", old, list, "--base", A, "-o", "late.xml"], /late-1.xml: this input would be replaced/);
    expect(textOf(old)).toBe(lines(B));
  });
});

describe("an export of analytics", () => {
  const exported = (...rows) => file("ga4.csv", lines("# ------", "# Pages", "# ------", "Page,Views", ...rows));
  const base = ["-q", "--base", "https://example.com"];

  it("is converted without its comments and its total", () => {
    const name = exported(",9,Gesamtsumme", "/a,6", "(not set),3", "Total,9", "", "# All Users");
    expect(as("tsv", "dedupe", ...base, name).stdout).toBe(lines("Page\tViews", "/a\t6", "(not set)\t3"));
  });

  it("has no figure of its second table summed", () => {
    const name = exported("/a,600", "/b,1", "", "# Start date: 20231201", "Page,Views", "/a,4000");
    const sum = (...args) => urikit(["count", ...base, name, "--sum", "Views", ...args]);
    expect(sum("--invalid", "drop").stdout).toBe(lines(`1\t600\t${A}`, `1\t1\t${B}`));
    expect(sum()).toMatchObject({ status: 1, stdout: expect.not.stringMatching(/4[06]00/) });
  });
});

it("a conversion takes the spaces off the names of columns", () => {
  const { stdout } = convert("spaced.csv", lines("Title, URL, Zip", `a,${A},1`), "jsonl");
  expect(records(stdout)).toEqual([{ Title: "a", URL: A, Zip: "1" }]);
});

it("extract resolves a column of paths, or says that it needs a base", () => {
  const args = ["extract", file("paths.csv", lines("Page,Views", "/a,1", "/b,2")), "--column", "1"];
  expect(urikit([...args, "--base", A])).toEqual(succeeded(A, B));
  expect(urikit(args).stderr).toMatch(/^paths.csv:2:1: skipped: .* --base\n$/);
});
