import type { Identifier } from "../../syntax/uri/identifier.js";
import { KeySet } from "../keys/key-set.js";
import { Kept } from "../keys/merges.js";
import { RecordKeyer, type RecordOptions, type Records, through } from "./records.js";

/**
 * Options of `dedupe`: those of `normalize`, and more.
 *
 * @example
 * [...dedupe(["N/A", "https://example.com/"], { invalid: "drop" })]; // => ["https://example.com/"]
 */
export interface DedupeOptions<T = Identifier> extends RecordOptions<T> {
  /** Hears of each record that is dropped: which came first in its group, and the rules that made them equal. */
  onMerge?: ((record: T, merge: { into: T; rules: string[] }) => void) | undefined;
}

/**
 * Yields the first of each group of equivalent records, as it is and in order. It is exact, and holds only the keys,
 * outside the JavaScript heap. An async iterable gives an async generator.
 *
 * @example
 * [...dedupe(["https://example.com/a#x", "HTTPS://example.com/a"], { rules: crawl })]; // => ["https://example.com/a#x"]
 */
export function dedupe<T = string>(inputs: Iterable<T>, options?: DedupeOptions<T>): Generator<T, void>;
export function dedupe<T = string>(inputs: AsyncIterable<T>, options?: DedupeOptions<T>): AsyncGenerator<T, void>;
export function dedupe<T>(
  inputs: Records<T>,
  options: DedupeOptions<T> = {},
): Generator<T, void> | AsyncGenerator<T, void> {
  const { onMerge } = options;
  const [keyer, keys] = [new RecordKeyer(options), new KeySet()];
  const firsts: { record: T; kept?: Kept }[] = [];
  return through(inputs, {
    keeps(record) {
      const key = keyer.keyOf(record);
      if (key === null) return keyer.keepsInvalid;
      const { size } = keys;
      const group = keys.groupOf(key);
      if (onMerge === undefined) return group === size;
      const first = firsts[group];
      if (first === undefined) return firsts.push({ record }) > 0;
      first.kept ??= new Kept(keyer.spellingOf(first.record));
      onMerge(record, { into: first.record, rules: first.kept.rulesFor(keyer.spellingOf(record)) });
      return false;
    },
  });
}
