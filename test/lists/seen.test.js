import fc from "fast-check";
import { crawl } from "urikit/crawl";
import { Seen } from "urikit/lists";
import { expect, it, vi } from "vitest";

const urlOf = (number, length = 0) => `https://example.com/${number}/${"x".repeat(length)}`;

it("deletes by the key, and says whether it was there", () => {
  const seen = new Seen({ rules: crawl });
  seen.add("https://example.com/a");
  const answers = ["N/A", "https://example.com/b", "HTTPS://example.com/a#x", "https://example.com/a"].map((url) =>
    seen.delete(url),
  );
  expect([answers, seen.size, [...seen]]).toEqual([[false, false, true, false], 0, []]);
  expect(seen.add("https://example.com/a")).toBe(true);
});

it.each(["url", "surt", "site", "pattern", "ext", "é {query:q}"])("is restored from its keys by %s", (by) => {
  const urls = ["https://www.example.com/é/1?q=%F0%9F%99%82", "https://example.org/a.pdf", "mailto:a@example.com"];
  const seen = new Seen({ by });
  for (const url of urls) seen.add(url);
  const restored = Seen.from(JSON.parse(JSON.stringify([...seen, ...seen])), { by });
  expect([[...restored], restored.size]).toEqual([[...seen], seen.size]);
  expect(urls.map((url) => restored.add(url))).toEqual([false, false, false]);
});

it("refuses what are not keys", () => {
  expect(() => Seen.from("https://example.com/")).toThrow("expected the keys as an array");
  expect(() => Seen.from((async function* () {})())).toThrow("not async");
  expect(() => Seen.from([new URL("https://example.com/")])).toThrow("each key as a string");
  expect(() => Seen.from([], { bye: "site" })).toThrow('no option "bye"');
});

it("acts as a Set does, also for an iterator that is under way", () => {
  const step = fc.tuple(fc.constantFrom("add", "add", "delete", "delete", "has", "next", "restart"), fc.nat(20));
  // Long keys fill pages, and make a few deletions worth a copy.
  const property = fc.property(fc.array(step, { minLength: 400, maxLength: 600 }), (steps) => {
    const [actual, expected] = [new Seen(), new Set()].map((set) => {
      let iterator = set[Symbol.iterator]();
      const answers = steps.map(([action, number]) => {
        const url = urlOf(number, (number % 4) * 4001);
        if (action === "restart" && number < 5) iterator = set[Symbol.iterator]();
        if (action === "restart" || action === "next") return iterator.next().value;
        const answer = set[action](url);
        return action === "add" ? set.size : answer;
      });
      return [answers, [...set]];
    });
    expect(actual).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

it("finds the keys that shared a run of slots with deleted ones", () => {
  const urls = Array.from({ length: 3000 }, (_, number) => urlOf(number));
  const seen = Seen.from(urls);
  for (const url of urls.filter((_, number) => number % 3 === 0)) seen.delete(url);
  expect(urls.map((url) => seen.has(url))).toEqual(urls.map((_, number) => number % 3 !== 0));
});

it("takes no more room as keys come and go", () => {
  let largest = 0;
  class Measured extends Int32Array {
    constructor(length) {
      super(length);
      largest = Math.max(largest, this.byteLength);
    }
  }
  vi.stubGlobal("Int32Array", Measured);
  try {
    const seen = new Seen();
    for (let number = 0; number < 20_000; number++) {
      seen.add(urlOf(number, 200));
      seen.delete(urlOf(number - 10, 200));
    }
    expect(seen.size).toBe(10);
  } finally {
    vi.unstubAllGlobals();
  }
  // The keys come to over 4 MB.
  expect(largest).toBeGreaterThan(0);
  expect(largest).toBeLessThan(200_000);
});
