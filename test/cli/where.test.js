import { readFileSync } from "node:fs";
import { join } from "node:path";
import { count, diff, filter, keyOf } from "urikit/lists";
import { describe, expect, it } from "vitest";
import { file, folder, lines, succeeded, urikit } from "./support.js";

const SITE = "https://example.com";
const table = file(
  "t.csv",
  lines(
    "url;Status Code;Clicks;Day;Title;a<b",
    `${SITE}/1;200;1.234,5;2024-01-31T23:00:00Z;Home;12345678901234567890`,
    `${SITE}/2;404,0;12;2024-02-01;;12345678901234567891`,
    `${SITE}/3;200;;2023-12-01 08:00;a=b;3`,
  ),
);
const pagesWhere = (...conditions) =>
  urikit(["filter", "--urls", ...conditions.flatMap((each) => ["--where", each]), table]);
const refusal = (pattern) => ({ status: 2, stdout: "", stderr: expect.stringMatching(pattern) });

describe("--where", () => {
  it.each([
    [["status code=404"], [2]],
    [["Status Code != 200"], [2]],
    [["Clicks>1000"], [1]],
    [["Clicks<=12"], [2]],
    [["Clicks="], [3]],
    [["Day<=2024-01-31"], [1, 3]],
    [["Day=2024-01-31"], [1]],
    [["Day>2024-01-31T22:00Z", "2<300"], [1]],
    [["Title==Home"], [1]],
    [["Title=a=b"], [3]],
    [["Title~^[Hh]"], [1]],
    [["Title!~."], [2]],
    [['"a<b"=12345678901234567891'], [2]],
  ])("%j", (conditions, pages) =>
    expect(pagesWhere(...conditions)).toEqual(succeeded(...pages.map((page) => `${SITE}/${page}`))),
  );

  it.each([
    ["Clicks", /is not a column, an operator and a value/],
    ["Clicks=>5", /two operators/],
    ["Clicks>many", /neither a number nor a date/],
    ["Clicks>1,234", /may be 1234 or 1.234/],
    ["Title~(", /an invalid pattern/],
    ["Views>1", /no column is "Views"; choose with --where from 1 "url", 2 "Status Code"/],
  ])("refuses %s", (condition, message) => expect(pagesWhere(condition)).toEqual(refusal(message)));

  it("notes a cell that is no number, and keeps a row that cannot be read", () => {
    const odd = file("odd.csv", lines("url,n", `${SITE}/1,n/a`, `${SITE}/2,5`, "N/A,0", `${SITE}/3,a,b`));
    const { status, stdout, stderr } = urikit(["dedupe", "--where", "n>1", odd]);
    expect([status, stdout]).toEqual([1, lines("url,n", `${SITE}/2,5`, `${SITE}/3,a,b`)]);
    expect(stderr.match(/^odd.csv:\d+:\d+: [\w-]+/gm)).toEqual([
      "odd.csv:2:1: not-a-number",
      "odd.csv:5:1: row-too-wide",
    ]);
  });

  it.each([
    ["dedupe"],
    ["count"],
    ["normalize", "-f"],
    ["check", "--fix", "-f"],
    ["edit", "--set", "host=a.example", "-f"],
  ])("works on %s", (...command) =>
    expect(urikit([...command, table, "--where", "Title=Home"]).stdout.match(/\/\d\b/g)).toEqual(["/1"]),
  );

  it("applies to the files that have the column, also a pipe, and is refused before any row if none has", () => {
    const list = file("l.txt", lines(`${SITE}/1`, `${SITE}/2`, `${SITE}/2`));
    const both = ["diff", "--only", "both", "--all", "--where"];
    expect(urikit([...both, "Clicks=12", table, list])).toEqual(succeeded(`${SITE}/2`, `${SITE}/2`));
    expect(urikit([...both, "n=1", "-", list], lines("url,n", `${SITE}/1,1`, `${SITE}/2,2`))).toEqual(
      succeeded(`${SITE}/1`),
    );
    expect(urikit(["dedupe", "--urls", "--where", "n=1", list, table])).toEqual(refusal(/no column is "n"/));
    expect(urikit(["normalize", "--where", "n=1", SITE])).toEqual(refusal(/needs a table/));
  });

  it("drops rows in place, but no blank line", () => {
    const own = file("own.csv", lines("url,n", `${SITE}/1,1`, "", `${SITE}/2,2`));
    urikit(["filter", "--where", "n=2", own, "-o", own]);
    expect(readFileSync(join(folder, own), "utf8")).toBe(lines("url,n", "", `${SITE}/2,2`));
  });

  it("is not inverted in silence", () =>
    expect(urikit(["filter", "--invert", "--where", "Clicks=12", table]).status).toBe(2));

  it("ends a run whose pattern hangs", { timeout: 30_000 }, () => {
    const slow = file("slow.csv", lines("url,title", `${SITE}/,${"a".repeat(60)}!`));
    expect(urikit(["dedupe", "--where", String.raw`title~^(?=a)(\w+\s?)+$`, slow]).stderr).toMatch(
      /slow.csv:2:1: the pattern/,
    );
  });

  it("works on a program's records", () => {
    const pages = [
      { link: `${SITE}/1`, n: 5, day: new Date("2024-01-31") },
      { link: `${SITE}/2`, day: new Date("2024-03-01") },
    ];
    const url = (page) => (typeof page === "string" ? page : page.link);
    expect([...filter(pages, { url, where: "n>1" })]).toEqual([pages[0]]);
    expect([...diff(pages, [`${SITE}/1`, `${SITE}/2`], { url, where: "day<2024-02-01" })]).toEqual([`${SITE}/2`]);
    expect(() => [...filter(pages, { url, where: "m>1" })]).toThrow('no record has the column "m"');
  });
});

describe("count", () => {
  const clicks = file(
    "c.csv",
    lines("url,Clicks,Views", `${SITE}/a,,1`, `${SITE}/a,,2`, `${SITE}/b,9882,1`, `${SITE}/c,-1,7`),
  );
  const sums = ["--sum", "Clicks", "--sum", "Views"];

  it.each([
    [sums, ["1\t9882\t1\tb", "1\t-1\t7\tc", "2\t\t3\ta"]],
    [
      [...sums, "--sort", "views", "--top", "2"],
      ["1\t-1\t7\tc", "2\t\t3\ta"],
    ],
    [["--sum", "Clicks", "--sort", "count", "--top", "1"], ["2\t\ta"]],
    [
      ["--sort", "key", "--header"],
      ["count\tkey", "2\ta", "1\tb", "1\tc"],
    ],
  ])("%j", (flags, rows) =>
    expect(urikit(["count", ...flags, clicks]).stdout.replaceAll(`${SITE}/`, "")).toBe(lines(...rows)),
  );

  it("gives several sums by their columns in JSON", () => {
    const tally = { key: `${SITE}/a`, count: 2, sums: { Clicks: null, Views: 3 } };
    expect(urikit(["count", ...sums, "--sort", "count", "--top", "1", "--json", clicks])).toEqual(
      succeeded(JSON.stringify(tally)),
    );
  });

  it("refuses to sort by a column that it does not sum", () =>
    expect(urikit(["count", "--sort", "Views", clicks]).status).toBe(2));

  it("counts a row once for each parameter that it has", () => {
    const urls = [`${SITE}/?a=1&a=2&b`, `${SITE}/x?a#?c`, `${SITE}/?`, "N/A"];
    expect(count(urls, { by: "param" }).map(({ key, count }) => `${count} ${key}`)).toEqual(["2 a", "1 ", "1 b"]);
    expect(() => keyOf(SITE, { by: "param" })).toThrow("only count");
  });

  it.each([
    ["folder", "/shop/a/b?x=/y", `${SITE}/shop/`],
    ["folder", "/about", `${SITE}/`],
    ["folder:2", "/shop/a/b/c", `${SITE}/shop/a/`],
    ["folder:3", "/shop/a", `${SITE}/shop/`],
    ["ext", "/a.b/Report.PDF;v=1?x=y.z", "pdf"],
    ["ext", "/v1.2", ""],
    ["ext", "/.htaccess", ""],
  ])("by %s of %s", (by, path, key) => expect(keyOf(SITE + path, { by })).toBe(key));
});
