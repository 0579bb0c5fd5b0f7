import type { Block } from "../block.js";
import type { Span } from "../bytes.js";
import { Texts } from "./stores.js";

/** Keys that a job holds in order to sort them, each known by a handle, which is an integer. */
export interface KeyStore {
  readonly byteLength: number;
  /** Stores the key of the job's current row, which must be the first of its group. Returns the key's handle. */
  add(group: number, entry: { readonly key: Uint8Array }): number;
  /** The groups of at most `BATCH` keys. The array is valid until the next call. */
  groupsOf(handles: Int32Array): Int32Array;
  /** Compares two keys in the same way as `Texts#compare`. */
  compare(a: number, b: number, shared: number): number;
  /**
   * A shortcut for the first merges of a `KeySorter`. It sorts `BATCH` keys, and fills in their departures (sort.ts).
   */
  sortBatch?(handles: Int32Array, departures: Int32Array): void;
  /**
   * The bytes of the first few keys, at least one. Call it after all rows are read. The spans are valid until the next
   * call.
   */
  firstOf(handles: Int32Array): Span[];
  /**
   * A shortcut. Returns a block whose output has a line for each of the first keys: its count up to `MAX_RANK`, a tab,
   * the key.
   */
  linesOf?(handles: Int32Array): Block;
}

/** How many keys are fetched together, so that their cache misses overlap. */
export const KEYS_AT_ONCE = 256;

/** A store with its own copy of each key, for keys that are not in the kernel's table. */
export class CopiedKeys extends Texts implements KeyStore {
  add(group: number, { key }: { readonly key: Uint8Array }): number {
    this.set(group, key);
    return group;
  }

  groupsOf(handles: Int32Array): Int32Array {
    return handles;
  }

  firstOf(handles: Int32Array): Span[] {
    return Array.from(handles.subarray(0, KEYS_AT_ONCE), (group) => this.spanAt(group) as Span);
  }
}
