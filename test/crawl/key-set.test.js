import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { KeySet } from "../../src/lists/key-set.js";
import { forAll } from "../support/arbitraries.js";

const text = fc.string({ unit: fc.constantFrom("a", "\0", "é", "😀", "\uFEFF"), maxLength: 6 });
const PAGE_BYTES = 1 << 24;

/** The indices at which a KeySet and a Set disagree on whether the key is new. */
function disagreements(keys) {
  const [ours, theirs] = [new KeySet(), new Set()];
  return keys.flatMap((key, index) => (ours.add(key) === theirs.size < theirs.add(key).size ? [] : index));
}

function wrongNotes(entries) {
  const [ours, theirs] = [new KeySet(), new Map()];
  return entries.flatMap(([key, note], index) => {
    const expected = theirs.get(key);
    if (expected === undefined) theirs.set(key, note);
    return ours.addNoted(key, note) === expected ? [] : index;
  });
}

describe("KeySet agrees with Set", () => {
  it("on short keys that differ only in their padding", () => {
    forAll(fc.array(text, { size: "medium" }), (keys) => {
      expect(disagreements(keys)).toEqual([]);
    });
  });

  it("across pages, and on enough keys that hashes collide", () => {
    const keys = Array.from({ length: 300_000 }, (_, index) => "x".repeat(index % 130) + index);
    expect(disagreements([...keys, ...keys])).toEqual([]);
  }, 30_000);

  it("on keys about as large as a page", () => {
    const huge = [-9, -8, -4, 0, 5].map((extra) => "x".repeat(PAGE_BYTES + extra));
    const keys = huge.flatMap((key, index) => [key, `${index}`]);
    expect(disagreements([...keys, ...keys])).toEqual([]);
  }, 30_000);

  it("on a key given as text and as bytes", () => {
    const set = new KeySet();
    const bytes = new DataView(new TextEncoder().encode("..café..").buffer);
    expect([set.add("café"), set.addLines(bytes, [2, 8]), set.addLines(bytes, [2, 9])]).toEqual([true, [0], []]);
  });
});

describe("KeySet gives back the first note of a key", () => {
  it("for any text", () => {
    forAll(fc.array(fc.tuple(text, text), { size: "medium" }), (entries) => {
      expect(wrongNotes(entries)).toEqual([]);
    });
  });

  it("across pages, and behind a key that fills one", () => {
    const entries = Array.from({ length: 20_000 }, (_, index) => [`${index}`, "é".repeat(index % 97)]);
    entries.splice(9000, 0, ["x".repeat(PAGE_BYTES), "last"]);
    expect(wrongNotes([...entries, ...entries])).toEqual([]);
  }, 30_000);
});

it("stays exact after a repeated key that is larger than a page", () => {
  const set = new KeySet();
  const huge = "a".repeat(20_000_000);
  expect([set.add(huge), set.add(huge)]).toEqual([true, false]);

  const batch = (first) => {
    const text = Array.from({ length: 1000 }, (_, index) => `${String(first + index).padStart(999, "0")}\n`).join("");
    return set.addLines(
      new DataView(new TextEncoder().encode(text).buffer),
      Array.from({ length: 1001 }, (_, index) => index * 1000),
    ).length;
  };
  const repeats = () => Array.from({ length: 20 }, (_, index) => batch(index * 1000));
  expect([repeats(), repeats()]).toEqual([Array(20).fill(0), Array(20).fill(1000)]);
});
