import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { alb, BASE, caddy, combined, IIS_FIELDS, LOGGED, LOGS } from "../lists/log-samples.js";
import { workbook, zip } from "../node/workbook.js";
import { file, lines, MAIN, shell, succeeded, urikit } from "./support.js";

const [A, B] = LOGGED;
const refused = (pattern) => ({ status: 2, stdout: "", stderr: expect.stringMatching(pattern) });

describe("a W3C log whose fields change", () => {
  const log = LOGS["W3C whose fields change"];

  it.each([
    ["filter", "--host", "example.org"],
    ["diff", file("seen.txt", lines(A))],
  ])("keeps its directives under %s", (...args) => {
    const { stdout } = urikit([...args, "--base", BASE, file("w3c.log", log)]);
    expect(stdout).toBe(log.replace("b=1&c=2 /a 200\n", ""));
  });

  it("is not reordered across them, unless it becomes a table", () => {
    const args = ["dedupe", "--base", BASE, "--prefer", "last", file("w3c.log", log)];
    expect(urikit(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("its #Fields changes") });
    expect(urikit([...args, "--output-format", "csv"]).status).toBe(0);
  });

  it("is summed by a column's name, and goes with another log", () => {
    const files = [file("w3c.log", log), file("iis.log", LOGS.IIS)];
    const counted = urikit(["count", "--base", BASE, "--sum", "sc-status", ...files]);
    expect(counted).toEqual(succeeded(`2\t400\t${A}`, `2\t400\t${B}`));
    expect(urikit(["dedupe", "--base", BASE, ...files]).status).toBe(0);
  });
});

it.each([
  ["W3C", `${IIS_FIELDS}\n`, (path) => `1 GET ${path} - 80 - - 200`],
  ["ALB", "", (path) => alb(`GET ${BASE}:443${path} HTTP/1.1`)],
  ["Caddy", "", (path) => JSON.stringify(caddy("example.com", path))],
  ["syslog", "", (path) => `Mar 10 10:00:00 web1 nginx: ${combined(path)}`],
])("threads read a long log of %s", (_, head, lineOf) => {
  const paths = Array.from({ length: 12_000 }, (_, index) => `/${index % 9000}${index % 50 ? "" : "/%zz\u00A0"}`);
  const name = file("long.log", head + lines(...paths.map(lineOf)));
  const urls = [...new Set(paths)].map((path) => BASE + path);
  expect(urikit(["dedupe", "--urls", "--threads", "2", "--base", BASE, name])).toEqual(succeeded(...urls));
});

describe("a zip archive", () => {
  const members = {
    "__MACOSX/._Pages.csv": "\0\0\0\0",
    "README.txt": `See ${BASE} for more\n`,
    "Queries.csv": "Top queries,Clicks\nred hat,4\n",
    "export/Pages.csv": `url,Clicks\n${A},3\n`,
    "old.txt.gz": gzipSync(lines(B)),
    "book.xlsx": workbook([{ name: "S", rows: [["url"], [B]] }]),
  };
  const archive = file("gsc.zip", zip(members));

  it("gives its first list of URLs, and names the other members", () => {
    const { stdout, stderr } = urikit(["dedupe", archive]);
    expect(stdout).toBe(members["export/Pages.csv"]);
    expect(stderr).toMatch(/^gsc\.zip:1:1: archive: read the member "export\/Pages\.csv", not "README.txt", .*--sheet/);
    expect(urikit(["extract"], zip(members)).stdout).toBe(lines(A));
  });

  it.each([
    ["pages", A],
    ["export/pages.csv", A],
    ["old.txt.gz", B],
    ["5", B],
  ])("gives the member %s", (sheet, url) => {
    expect(urikit(["dedupe", "--urls", "--sheet", sheet, archive])).toEqual(succeeded(url));
  });

  it("is refused with a list of its members", () => {
    expect(urikit(["dedupe", "--sheet", "x", archive])).toEqual(refused(/no member "x".*"Queries.csv"/));
    expect(urikit(["dedupe"], zip({ a: "1\n", b: "2\n" }))).toEqual(refused(/no member .* "a", "b"/));
    const numbers = Object.fromEntries(Array.from({ length: 64 }, (_, index) => [`n${index}`, "1\n"]));
    const late = zip({ ...numbers, late: "https://example.com/\n" });
    expect(urikit(["dedupe"], late)).toEqual(refused(/none of the first 64 members/));
  });

  it("is damaged if it is cut off, or if a member's checksum is wrong", () => {
    const bytes = zip({ "a.txt": lines(A), "b.txt": lines(B) });
    expect(urikit(["dedupe", file("cut.zip", bytes.subarray(0, -30))])).toEqual(refused(/zip archive is cut off/));
    bytes[bytes.indexOf("PK\x01\x02") + 16] ^= 1;
    expect(urikit(["dedupe"], bytes)).toMatchObject({ status: 2, stderr: expect.stringMatching(/a\.txt: .*checksum/) });
  });

  it("is not replaced by its rows", () => {
    expect(urikit(["dedupe", "-q", archive, "-o", archive]).status).toBe(2);
  });
});

describe("extract", () => {
  it.each([
    [`${BASE}/a@@${BASE}/@@@@${BASE}@@${B}@@`, [`${BASE}/a`, `${BASE}/`, `${BASE}/`, B]],
    [`${BASE}/a@@/relative`, [`${BASE}/a`]],
    [`${BASE}/a/@@images/b?c=@@version`, [`${BASE}/a/@@images/b?c=@@version`]],
  ])("reads %s", (cell, links) => {
    expect(urikit(["extract"], `${JSON.stringify({ links: cell })}\n`)).toEqual(succeeded(...links));
  });

  it.each([
    ["t.csv", `url,links\n${BASE},"see ${A} and ${B}"\n${BASE},\n`, "links"],
    ["t.jl", lines(JSON.stringify({ url: BASE, page: { links: [A, B] } }), "{}"), "page.links"],
    ["t.xlsx", workbook([{ name: "S", rows: [["url", "links"], ...LOGGED.map((url) => [BASE, url])] }]), "2"],
    ["t.log", LOGS.ALB, "url"],
  ])("takes one column of %s", (name, content, column) => {
    expect(urikit(["extract", "--column", column, file(name, content)])).toEqual(succeeded(A, B));
  });

  it("refuses a column that is not there", () => {
    expect(urikit(["extract", "--column", "x"], `url,n\n${A},1\n`)).toEqual(refused(/no column is "x"/));
    expect(urikit(["extract", "--column", "x"], `<html><a href="${A}">`)).toEqual(refused(/needs a table/));
  });
});

describe("notes", () => {
  const paths = Array.from({ length: 30 }, (_, index) => `/${index}`);

  it.each([["dedupe"], ["normalize"], ["edit", "--set", "port=1"]])("are one if no row is valid in %s", (...args) => {
    const { status, stderr } = urikit(args, lines(...paths));
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^[^\n]*none of the 30 rows is valid: .*--base [^\n]*\n$/),
    ]);
  });

  it("are given for each row if a later one is valid, and stop after twenty on a terminal", () => {
    const name = file("some.txt", lines(...paths, A));
    expect(urikit(["dedupe", name]).stderr.match(/missing-scheme/g)).toHaveLength(30);
    const { stdout } = shell(`script -qec '"$NODE" ${MAIN} dedupe ${name} >/dev/null' /dev/null`);
    expect(stdout.match(/some\.txt:/g)).toHaveLength(20);
    expect(stdout).toMatch(/10 more missing-scheme-non-relative-URL notes/);
  });
});

it("the advice for a zstd file that holds its dictionary unpacks it", () => {
  const { stdout } = shell(String.raw`set -e
    for n in $(seq 400); do echo "${BASE}/page/$n/of/a/site?with=$((n * n))" > sample.$n; done
    zstd -q --train sample.* --maxdict=1024 -o words; zstd -q words
    for words in words words.zst; do
      size=$(wc -c < $words)
      printf "\x5D\x2A\x4D\x18\x$(printf %x $((size % 256)))\x$(printf %x $((size / 256)))\0\0" > d.zst
      cat $words >> d.zst; zstd -qc -D words sample.1 >> d.zst
      advice=$(urikit dedupe d.zst 2>&1 | sed 's/.*first, with //; s/FILE/d.zst/g')
      bash -c "$advice" 2>/dev/null; cat d; rm d
    done`);
  expect(stdout).toBe(`${BASE}/page/1/of/a/site?with=1\n`.repeat(2));
});
