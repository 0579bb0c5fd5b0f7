// The shortcut to a table's other cells, and `where` on several threads.
import fc from "fast-check";
import * as records from "urikit/lists";
import * as files from "urikit/node";
import { describe, expect, it } from "vitest";
import { SETTINGS } from "../support/arbitraries.js";
import { collect, digestOf, pathTo } from "./jobs.js";

// biome-ignore format: a list
const CELLS = [
  "200", "200", "404", "0200", '"200"', ' "200" ', " 200", "200 ", "200.0", "-200", "2e2", "", '""', "n/a", "é", '"a""b"',
  '"2\n00"', "999999999999999", "9999999999999999", "2024-01-31", "#", "a",
];
const cell = fc.constantFrom(...CELLS);
const url = fc.constantFrom("http://a.example/N", '"http://a.example/N"', '"http://a.example/,N"', "bad", "", "# note");
const ROWS = fc.sample(fc.tuple(cell, url, fc.array(cell, { maxLength: 3 })), { ...SETTINGS, numRuns: 1500 });

describe.each([
  ["csv", ","],
  ["tsv", "\t"],
])("a job on a %s file reads cells as one on its rows does", (format, delimiter) => {
  const rows = ROWS.map((row, n) => row.flat().join(delimiter).replace("N", n));
  const text = `${["before", "url", "next", "last"].join(delimiter)}\n${rows.join("\n")}\n`;
  const reading = { format, column: "url" };

  async function expectAlike(options) {
    const path = pathTo(`cells.${format}`, text);
    const expected = await records.count(records.readList(text, reading), { ...options, decimal: "point" });
    const written = await collect((target) =>
      files.count(path, target, { ...reading, ...options, decimal: "point", json: true }),
    );
    expect(expected.length).toBeGreaterThan(5);
    expect(written.text.trimEnd().split("\n").map(JSON.parse)).toEqual(expected);
  }

  it.each([
    "before=200",
    "next=200",
    "last!=200",
    "next>=404",
    "before=a",
    'next=a"b',
    "last~^2",
    "next!=é",
    "last=",
    "next!=2024-01-31",
    "3=9999999999999999",
  ])("where %s", (where) => expectAlike({ where }));

  it("with two conditions", () => expectAlike({ where: ["before!=200", "last<404"] }));

  it("with sums", () => expectAlike({ sum: ["before", "next", "last"] }));
});

describe("`where` gives the same on any number of threads", () => {
  const rows = Array.from({ length: 40_000 }, (_, n) => {
    const figure = n % 997 === 0 ? "n/a" : n === 1 ? "1,5" : n % 5000 === 0 ? "1,234" : n % 9;
    return `${n % 1499 === 1498 ? "bad" : `https://example.com/${n % 30_000}`};${figure}\n`;
  });

  async function outcomeOf(text, threads) {
    const path = pathTo("figures.csv", `url;n\n${text}`);
    const outcome = await collect((target, options) =>
      files.dedupe(path, target, { ...options, where: "n<5", threads }).catch(({ message }) => ({ message })),
    );
    return { ...outcome, text: digestOf(outcome.text) };
  }

  it("with its notes, and cells whose meaning an earlier one decides", async () => {
    const alone = await outcomeOf(rows.join(""), 1);
    expect(alone.notes).toContain("999 not-a-number");
    expect(await outcomeOf(rows.join(""), 3)).toEqual({ ...alone, threads: 3 });
  });

  it("up to a cell that it refuses", async () => {
    const text = rows.with(25_000, "https://example.com/;1.5\n").join("");
    const alone = await outcomeOf(text, 1);
    expect(alone.message).toMatch(/:25002:1: "1.5" in the column "n" has a decimal point/);
    expect(await outcomeOf(text, 3)).toEqual(alone);
  });
});
