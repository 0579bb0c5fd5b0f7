import { crawl } from "urikit/crawl";
import { join, readList } from "urikit/lists";
import { describe, expect, it } from "vitest";
import { file, lines, records, urikit } from "./support.js";

const [A, B, C] = ["a", "b", "c"].map((page) => `https://example.com/${page}`);
const PAGES = lines("url,status", `${A},200`, `${B},404`, "N/A,0");
const CLICKS = lines("url,clicks,ctr,lang", `${A}#x,3,5%,en`, `${A},4,9%,en`, `${C},9,1%,de`, "none,1,2%,fr");
const pages = file("pages.csv", PAGES);
const gsc = file("gsc.csv", CLICKS);
const joined = (...args) => urikit(["join", "--preset", "crawl", "--invalid", "keep", "-q", ...args]);

it("gives a row for each partner, keeps invalid rows, and counts what did not match", () => {
  const { status, stdout, stderr } = joined(pages, gsc);
  expect(stdout).toBe(
    lines("url,status,clicks,ctr,lang", `${A},200,3,5%,en`, `${A},200,4,9%,en`, `${B},404,,,`, "N/A,0,,,"),
  );
  expect(stderr).toContain("gsc.csv: 1 key matched several rows");
  expect([status, stderr.split("\n").at(-2)]).toEqual([
    0,
    "no partner: 2 of 3 rows in pages.csv, 2 of 4 rows in gsc.csv",
  ]);
});

it("says when the first file repeats a key, since its partner's figures then count twice", () => {
  expect(joined(gsc, pages).stderr).toContain("gsc.csv: 1 key matched several rows");
});

it("lists a row once in a sitemap, however many partners it has", () => {
  const { stdout } = urikit([
    "join",
    "--preset",
    "crawl",
    "--invalid",
    "drop",
    "--output-format",
    "sitemap",
    pages,
    gsc,
  ]);
  expect(stdout.match(/(?<=<loc>)[^<]+/g)).toEqual([A, B]);
});

describe("--sum", () => {
  it("leaves a cell empty where the merged rows differ, and says so", () => {
    const { stdout, stderr } = joined("--inner", "--sum", "Clicks", pages, gsc);
    expect(stdout).toBe(lines("url,status,clicks,ctr,lang", `${A},200,7,,en`));
    expect(stderr).toContain('gsc.csv: left empty where merged rows differ: "ctr"');
    expect(stderr).not.toContain("several rows");
  });

  it("merges the rows of the first file too", () => {
    const rows = [`${A}#x,7,,en,200`, `${C},9,1%,de,`, "none,1,2%,fr,"];
    expect(joined("--sum", "clicks", gsc, pages).stdout).toBe(lines("url,clicks,ctr,lang,status", ...rows));
  });

  it("is refused with the columns of each file if none has it", () => {
    expect(joined("--sum", "views", pages, gsc)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/gsc.csv: no column is "views".*"clicks".*pages.csv: no column.*"status"/),
    });
  });
});

it("--full gives one row to a key that two other files have, and stems the names that clash", () => {
  const ads = file("ads.2024.tsv", lines("Clicks\tlink\tstatus", `5\t${C}#y\ton`));
  expect(joined("--full", "--sum", "clicks", "--invalid", "drop", pages, gsc, ads).status).toBe(2);
  const { stdout } = urikit([
    "join",
    "--preset",
    "crawl",
    "--full",
    "--sum",
    "clicks",
    "--invalid",
    "drop",
    pages,
    gsc,
    ads,
  ]);
  const header = "url,status,gsc.clicks,ctr,lang,ads.2024.Clicks,ads.2024.status";
  expect(stdout).toBe(lines(header, `${A},200,7,,en,,`, `${B},404,,,,,`, `${C},,9,1%,de,5,on`));
});

it("takes a column for each file, the same file twice, and standard input", () => {
  const links = file("links.csv", lines("from,to", `${A},${B}`, `${B},${C}`));
  const { stdout } = urikit(["join", "--column", "to", "--column", "from", links, "-"], lines("from,to", `${B},${C}`));
  expect(stdout).toBe(lines("from,to,stdin.to", `${A},${B},${C}`, `${B},${C},`));
  expect(urikit(["join", "--inner", "--column", "to", "--column", "from", links, links]).stdout).toContain(
    `${A},${B},${C}`,
  );
  expect(urikit(["join", ...["to", "to", "to"].flatMap((name) => ["--column", name]), links, links]).status).toBe(2);
});

it("keeps the types of JSON, and a member that first appears late", () => {
  const early = Array.from({ length: 150 }, (_, n) => ({ url: `${C}/${n}`, n, tags: ["x"] }));
  const jsonl = file(
    "late.jsonl",
    lines(...[...early, { url: A, n: 1.5, status: true }].map((row) => JSON.stringify(row))),
  );
  expect(records(joined("--inner", "--json", pages, jsonl).stdout)).toEqual([
    { url: A, status: "200", n: 1.5, tags: null, "late.status": true },
  ]);
  expect(joined("--inner", pages, jsonl).stdout).toBe(lines("url,status,n,tags,late.status", `${A},200,1.5,,true`));
});

it("keeps a cell from becoming a formula, and replaces no input", () => {
  const notes = file("notes.csv", lines("url,note", `${A},=1+1`));
  expect(joined("--inner", pages, notes).stdout).toContain(",'=1+1\n");
  expect(joined(pages, notes, "-o", notes).status).toBe(2);
});

it.each([{}, { inner: true }, { full: true, sum: "clicks" }, { where: "status<400" }])(
  "urikit/lists agrees on %j",
  async (options) => {
    const flags = Object.entries(options).flatMap(([name, value]) =>
      value === true ? `--${name}` : [`--${name}`, value],
    );
    const rows = [];
    const lists = [readList(PAGES, { name: pages }), readList(CLICKS, { name: gsc })];
    for await (const row of join(lists, { rules: crawl, ...options })) rows.push(row);
    expect(rows).toEqual(records(joined("--json", ...flags, pages, gsc).stdout));
  },
);

it("urikit/lists reads no further into the first list than it is asked to", () => {
  function* endless() {
    for (let n = 0; ; n++) yield { link: `${A}/${n}`, n };
  }
  const [first] = join([endless(), [{ link: `${A}/0`, n: "x" }]], { url: ({ link }) => link });
  expect(first).toEqual({ link: `${A}/0`, n: 0, "list2.n": "x" });
});
