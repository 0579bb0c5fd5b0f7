// The kernel sorts keys and writes their lines as the general code does, and both as a plain sort would.
import * as records from "urikit/lists";
import * as files from "urikit/node";
import { describe, expect, it } from "vitest";
import { BATCH, MAX_SHARED } from "../../dist/lists/block-layout.js";
import { collect, digestOf, pathTo } from "./jobs.js";

const SCHEMES = ["http://", "https://", "httpx://", "http://", "ftp://"];
/** Keys that are prefixes of others, and that share much or nothing. One URL is invalid, so its key is empty. */
function urlOf(n) {
  if (n % 101 === 0) return `a:${n % 7 ? n : ""}`;
  const path = n.toString(3).replaceAll("2", n % 2 ? "é" : "directory/");
  return `${SCHEMES[n % 5]}h${n % 13}.example/${path}`;
}

const listOf = (keys) =>
  Array.from({ length: keys }, (_, n) => urlOf((n * 7919) % keys)).flatMap((url, n) =>
    Array(n % 999 === 0 ? 12 : 1 + Number(n % 4 === 0)).fill(url),
  );

function expectedOf(urls, { sort, top, ...reading }) {
  const counts = new Map();
  for (const key of urls.map((url) => records.keyOf(url, reading) ?? "")) counts.set(key, 1 + (counts.get(key) ?? 0));
  return Array.from(counts, ([key, count]) => ({ key, count, bytes: Buffer.from(key) }))
    .sort((a, b) => (sort === "key" ? 0 : b.count - a.count) || Buffer.compare(a.bytes, b.bytes))
    .slice(0, top);
}

const textOf = (tallies) => tallies.map(({ count, key }) => `${count}\t${key}\n`).join("");

async function expectSorted(urls, settings, machines) {
  const options = { standard: "rfc3987", ...settings };
  const expected = digestOf(textOf(expectedOf(urls, options)));
  const path = pathTo("keys.txt", `${urls.join("\n")}\n`);
  expect(digestOf(textOf(records.count(urls, options)))).toBe(expected);
  for (const machine of machines) {
    const { text } = await collect((target) => files.count(path, target, { ...options, ...machine }));
    const lines = machine.json ? textOf(text.trimEnd().split("\n").map(JSON.parse)) : text;
    expect(digestOf(lines), JSON.stringify(machine)).toBe(expected);
  }
}

describe("count sorts by count, and then by the bytes of the key", () => {
  it.each([1, 2, 3, 5, 100, 1000])("%i keys", (keys) => expectSorted(listOf(keys), {}, [{}, { json: true }]));

  it.each([BATCH, 2 * BATCH, 2 * BATCH + 1])("exactly %i keys", (length) =>
    expectSorted(
      Array.from({ length }, (_, n) => `http://a.example/${(n * 7919) % length}`),
      {},
      [{}],
    ),
  );

  it.each([
    [{}, [{ threads: 2 }, { json: true }, { memory: 2 ** 22 }]],
    [{ sort: "key" }, [{}]],
    [{ top: BATCH + 5 }, [{}]],
  ])("several batches of keys, with %j", (options, machines) => expectSorted(listOf(3.5 * BATCH), options, machines));

  it("keys that are longer than a block, and share more than a comparison tells", () => {
    const urls = ["c", "", "ab", "a", "b"].map((end) => `http://a.example/${"x".repeat(MAX_SHARED + 99)}${end}`);
    return expectSorted(urls, { maxLength: 2 * MAX_SHARED }, [{}]);
  });
});

it("count lets the event loop turn while it sorts", async () => {
  const path = pathTo("many.txt", `${listOf(3.5 * BATCH).join("\n")}\n`);
  let turns = 0;
  let timer;
  const turn = () => {
    turns++;
    timer = setImmediate(turn);
  };
  let turnsWhileSorting;
  const write = () => {
    turnsWhileSorting ??= turns;
  };
  const onProgress = ({ share }) => {
    if (share === 1 && timer === undefined) turn();
  };
  await files.count(path, { write }, { top: 3 * BATCH, sort: "key", threads: 1, onProgress });
  clearImmediate(timer);
  expect(turnsWhileSorting).toBeGreaterThan(4);
});
