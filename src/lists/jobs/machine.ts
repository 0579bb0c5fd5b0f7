import type { Batch } from "../batch.js";
import { KeySet } from "../keys/key-set.js";
import type { Keyer } from "../keys/keyer.js";
import { type Gather, gather, type Output } from "./output.js";

/** The part of a job that works on group numbers. It sees every row of some keys, in order. */
export interface Grouping {
  /** The memory that it holds for its groups. */
  readonly byteLength: number;
  /** `groups` has the group of each row. A row that has a key but no group is for another to deal with. */
  take(batch: Batch, groups: Int32Array): Iterable<Output>;
  finish(): Iterable<Output>;
}

/** Makes one stream of the outputs of groupings that each saw some of the keys. */
export type Interleave = (streams: readonly Iterable<Output>[], gather: Gather) => Iterable<Output>;

/** What does the heavy work of a job. That of urikit/node adds a vector kernel, threads and a disk. */
export interface Machine {
  readonly gather: Gather;
  /** The batches with their keys, in order. */
  key(batches: AsyncIterable<Batch>, keyer: Keyer): AsyncIterable<Batch>;
  /** The output of a grouping over all the batches. It may start several, and interleave their outputs. */
  group(batches: AsyncIterable<Batch>, start: () => Grouping, interleave: Interleave): AsyncIterable<Output>;
}

/** One thread, and all keys in memory. */
export const PLAIN: Machine = {
  gather,
  async *key(batches, keyer) {
    for await (const batch of batches) yield keyer.keyBatch(batch);
  },
  async *group(batches, start) {
    const [store, grouping] = [new KeySet(), start()];
    for await (const batch of batches) yield* grouping.take(batch, store.intern(batch, true).groups);
    yield* grouping.finish();
  },
};
