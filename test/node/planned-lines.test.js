// The kernel writes the lines of conversions and joins by a plan. They are those that TypeScript writes without it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as pathOf } from "node:path";
import fc from "fast-check";
import { afterAll, expect, it, vi } from "vitest";
import { crawl } from "../../dist/entries/crawl.js";
import { dedupe, join } from "../../dist/entries/node.js";
import { PLANNED } from "../../dist/lists/block-layout.js";
import { Kernel } from "../../dist/node/kernel.js";

const folder = mkdtempSync(pathOf(tmpdir(), "urikit-"));
afterAll(() => rmSync(folder, { recursive: true }));
const RUNS = { seed: 1, numRuns: 150 };

const PIECES = [..."\"',;\t\n =+-@[\\/.01aé東😀\0\x7F\u00A0\u3000\uFEFF", "null", "e5", "0123456789abcdef"];
const TRUNCATED = "\uE000";
const text = fc.array(fc.constantFrom(...PIECES, TRUNCATED), { maxLength: 3 }).map((pieces) => pieces.join(""));
const cell = fc.oneof(fc.constantFrom("", "7", "-2", "a, b"), fc.constantFrom("en", 'a "b"'), text);
const url = fc.constantFrom(
  ...["a", "a#x", "b,c", "b?utm_source=x", "é", "d"].map((path) => `https://example.com/${path}`),
  " https://example.com/d ",
  "none",
);

const quoted = (each) => `"${each.replaceAll('"', '""')}"`;
const asNeeded = (each) => (/[",;\t\n]/.test(each) ? quoted(each) : each);
const spelt = fc.tuple(
  cell,
  fc.constantFrom(asNeeded, asNeeded, quoted, quoted, (each) => ` ${quoted(each)}`),
);
const tableOf = (names) =>
  fc
    .tuple(
      fc.constantFrom(",", ";", "\t"),
      fc.constantFrom("\n", "\r\n"),
      fc.array(fc.tuple(spelt, url, fc.nat(9), spelt, fc.constantFrom(4, 4, 4, 4, 3, 5)), { maxLength: 8 }),
    )
    .map(([delimiter, lineEnd, rows]) => {
      const records = rows.map(([[a, spellA], page, figure, [b, spellB], width]) =>
        [spellA(a), asNeeded(page), figure, spellB(b), "x"].slice(0, width),
      );
      const first = ["a", "https://example.com/a", 1, "b"];
      return [names, first, ...records].map((cells) => cells.join(delimiter) + lineEnd).join("");
    });

const value = fc.oneof(cell, fc.constantFrom(null, true, -1.5, 1e21, [1, "a"], { a: null }));
const escaped = (json) => json.replace(/[/é東]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
const SHAPES = [
  (a, url, b) => JSON.stringify({ a, url, b }),
  (a, url, b) => escaped(JSON.stringify({ a, url, b }, null, 1).replaceAll("\n", "")),
  (a, url) => JSON.stringify({ a, url }),
  (a, url, b) => JSON.stringify({ b, url, c: a }),
];
const objects = fc
  .array(fc.tuple(fc.constantFrom(SHAPES[0], ...SHAPES), value, url, value), { minLength: 1, maxLength: 8 })
  .map((rows) => rows.map(([shape, ...members]) => `${shape(...members)}\n`).join(""));
const list = fc.array(fc.tuple(url, fc.constantFrom("", "", " ", '"')), { minLength: 1 });

/** The last byte of `TRUNCATED` is left out, which is no UTF-8. */
function saved(name, content) {
  const [whole, bytes] = [TRUNCATED, content].map((each) => Buffer.from(each).toString("latin1"));
  writeFileSync(pathOf(folder, name), bytes.replaceAll(whole, whole.slice(0, -1)), "latin1");
  return pathOf(folder, name);
}

async function outcomeOf(job, input, options) {
  const pieces = [];
  const ending = await job(input, { write: (bytes) => pieces.push(bytes) }, options).catch(({ message }) => message);
  return { output: Buffer.concat(pieces).toString("latin1"), ending };
}

const { writeLines } = Kernel.prototype;
const spy = vi.spyOn(Kernel.prototype, "writeLines");

/** Holds a job's outcomes to those without a plan, and sees that the kernel has written a good share of the lines. */
async function expectAlike(cases) {
  let planned = 0;
  const property = fc.asyncProperty(cases, async ([job, contents, options]) => {
    const paths = Object.entries(contents).map(([name, content]) => saved(name, content));
    const run = () => outcomeOf(job, paths, { column: "url", rules: crawl, ...options });
    spy.mockImplementation(() => {});
    const expected = await run();
    spy.mockImplementation(function (block) {
      writeLines.call(this, block);
      planned += block.flags.subarray(0, block.count).filter((flags) => flags & PLANNED).length;
    });
    expect(await run()).toEqual(expected);
  });
  await fc.assert(property, RUNS);
  expect(planned).toBeGreaterThan(RUNS.numRuns / 2);
}

const conversions = (contents, ...formats) =>
  fc.tuple(
    fc.constant(dedupe),
    fc.record(contents),
    fc
      .tuple(
        fc.constantFrom(...formats),
        fc.constantFrom({}, { normalized: true }, { addColumn: "key" }, { urls: true }),
      )
      .map(([outputFormat, more]) => ({ outputFormat, ...more })),
  );

it("converts tables", () =>
  expectAlike(conversions({ "in.csv": tableOf(['"a""1"', "url", "n", "é"]) }, "csv", "tsv", "jsonl", undefined)));

it("converts JSON Lines", () => expectAlike(conversions({ "in.jsonl": objects }, "csv", "tsv")));

it("converts plain lists", () =>
  expectAlike(
    conversions({ "in.txt": list.map((rows) => rows.map((row) => `${row.join("")}\n`).join("")) }, "csv", "jsonl").map(
      ([job, contents, options]) => [job, contents, { ...options, column: undefined }],
    ),
  ));

it("joins", () =>
  expectAlike(
    fc.tuple(
      fc.constant(join),
      fc.record(
        {
          "a.csv": tableOf(["a", "url", "views", "b"]),
          "b.csv": tableOf(["a", "url", "clicks", "c"]),
          "c.jsonl": objects,
        },
        { requiredKeys: ["a.csv", "b.csv"] },
      ),
      fc.record({
        outputFormat: fc.constantFrom("csv", "tsv"),
        sum: fc.constantFrom(undefined, "clicks", "views", ["views", "clicks"], "url"),
        full: fc.boolean(),
      }),
    ),
  ));
