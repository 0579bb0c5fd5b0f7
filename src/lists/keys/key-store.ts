import type { Block } from "../block.js";
import type { Span } from "../bytes.js";
import { Texts } from "./stores.js";

/** Keys that a job holds in order to sort them, under numbers that it gives them. */
export interface KeyStore {
  readonly byteLength: number;
  /** Holds the key of the entry that the job is being shown. */
  add(number: number, entry: { readonly key: Uint8Array }): void;
  /** As `Texts#compare`. */
  compare(a: number, b: number, shared: number): number;
  /** The first few of these keys, and at least one. Ask once all rows are read. The spans last until the next call. */
  firstOf(numbers: Uint32Array): Span[];
  /** A shortcut. It gives the same keys as the output of a block, each after its count of rows up to `MAX_RANK` and a tab. */
  linesOf?(numbers: Uint32Array): Block;
}

/** How many keys are asked for at once. Their waits for memory then overlap. */
export const KEYS_AT_ONCE = 256;

/** For keys that are not in the kernel's table. */
export class CopiedKeys extends Texts implements KeyStore {
  add(number: number, { key }: { readonly key: Uint8Array }): void {
    this.set(number, key);
  }

  firstOf(numbers: Uint32Array): Span[] {
    return Array.from(numbers.subarray(0, KEYS_AT_ONCE), (number) => this.spanAt(number) as Span);
  }
}
