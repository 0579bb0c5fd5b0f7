import type { Block } from "../block.js";
import type { Span } from "../bytes.js";
import { Texts } from "./stores.js";

/** Keys that a job holds in order to sort them, each known by a handle, which is an integer. */
export interface KeyStore {
  readonly byteLength: number;
  /** Holds the key of a group's first row, which the job is being shown, and gives its handle. */
  add(group: number, entry: { readonly key: Uint8Array }): number;
  groupsOf(handles: Int32Array): Int32Array;
  /** As `Texts#compare`. */
  compare(a: number, b: number, shared: number): number;
  /** A shortcut for the first merges of a `KeySorter`. It sorts `BATCH` keys, and gives each its departure. */
  sortBatch?(handles: Int32Array, departures: Int32Array): void;
  /** The first few of these keys, and at least one. Ask once all rows are read. The spans last until the next call. */
  firstOf(handles: Int32Array): Span[];
  /** A shortcut. The output of its block has a line for each of the first keys: its count up to `MAX_RANK`, a tab and itself. */
  linesOf?(handles: Int32Array): Block;
}

/** How many keys are asked for at once. Their waits for memory then overlap. */
export const KEYS_AT_ONCE = 256;

/** For keys that are not in the kernel's table. */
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
