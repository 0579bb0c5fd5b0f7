// The jobs on files give what those on records give, on any number of threads and in any memory.
import { crawl } from "urikit/crawl";
import * as records from "urikit/lists";
import * as files from "urikit/node";
import { describe, expect, it } from "vitest";
import { lines } from "../cli/support.js";
import { collect, messyUrls, pathTo } from "./jobs.js";

const URLS = messyUrls(12_000);
const TABLE = pathTo("table.csv", lines("url,views", ...URLS.map((url, n) => `${url},${(n * 31) % 101}`)));
const EARLIER = pathTo("earlier.txt", lines(...messyUrls(15_000).filter((_, n) => n % 4 === 0)));

const all = async (items) => {
  const kept = [];
  for await (const item of items) kept.push(item);
  return kept;
};
const textOf = async (rows, header = ["url,views"]) => lines(...header, ...(await all(rows)).map(({ text }) => text));

describe.each([{ threads: 1 }, { threads: 2, memory: 1024 }])("with %j", (machine) => {
  const run = async (job, inputs, options) =>
    (await collect((target) => job(...inputs, target, { ...options, ...machine }))).text;

  it.each([
    { by: "host", max: 3 },
    { prefer: "max:views" },
    { prefer: "last", by: "path" },
    { prefer: "shortest", max: 2 },
  ])("dedupe %j", async (chosen) => {
    const options = { rules: crawl, ...chosen };
    expect(await run(files.dedupe, [TABLE], options)).toBe(
      await textOf(records.dedupe(files.readList(TABLE), options)),
    );
  });

  it("dedupe explains the rows that a better one replaces", async () => {
    const [told, expected] = [[], []];
    const telling = (list) => ({
      rules: crawl,
      prefer: "min:views",
      onMerge: ({ line }, { into, rules }) => list.push(`${line} ${into.line} ${rules.toSorted()}`),
    });
    await run(files.dedupe, [TABLE], telling(told));
    await all(records.dedupe(files.readList(TABLE), telling(expected)));
    expect([told.sort(), told.length > 1000]).toEqual([expected.sort(), true]);
  });

  it.each(["new", "gone", "both"])("diff, only %s", async (only) => {
    const options = { rules: crawl, only };
    const rows = records.diff(files.readList(EARLIER), files.readList(TABLE), options);
    expect(await run(files.diff, [EARLIER, TABLE], options)).toBe(await textOf(rows, only === "gone" ? [] : undefined));
  });

  it.each([{ sum: "Views" }, { by: "{host} {query:a}", top: 7 }, { by: "pattern", invalid: "drop" }])(
    "count %j",
    async (options) => {
      const tallies = await records.count(files.readList(TABLE), options);
      expect(await run(files.count, [TABLE], { ...options, json: true })).toBe(
        lines(...tallies.map((tally) => JSON.stringify(tally))),
      );
      if (options.sum)
        expect(tallies.reduce((total, { sum }) => total + sum, 0)).toBe(
          URLS.reduce((total, _, n) => total + ((n * 31) % 101), 0),
        );
    },
  );

  it.each([{}, { scope: ["s1.example.com", "s2.example.com/1"], match: /[05]$/ }, { host: "s1*", invert: true }])(
    "filter %j",
    async (options) => {
      expect(await run(files.filter, [TABLE], options)).toBe(
        await textOf(records.filter(files.readList(TABLE), options)),
      );
    },
  );
});
