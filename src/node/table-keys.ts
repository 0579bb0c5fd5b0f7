import type { Block } from "../lists/block.js";
import type { BlockEntry } from "../lists/block-entry.js";
import { MAX_ROWS } from "../lists/block-layout.js";
import type { Span } from "../lists/bytes.js";
import { KEYS_AT_ONCE, type KeyStore } from "../lists/keys/key-store.js";
import type { SharedBlock } from "./shared-memory.js";

/** What src/kernel/stored-keys.ts exports. */
export interface KeyExports {
  compareKeys(a: number, b: number, shared: number): number;
  copyKeys(columns: number, bytes: number, count: number, capacity: number): number;
}

/** Keys that stay where the kernel's table has them. */
export class TableKeys implements KeyStore {
  readonly #compareKeys: KeyExports["compareKeys"];
  readonly #copyKeys: KeyExports["copyKeys"];
  /** Keys are copied to it, once it has no rows to hold. */
  readonly #block: SharedBlock;
  /** The address of each key's entry. */
  #entries = new Int32Array(0);

  constructor({ compareKeys, copyKeys }: KeyExports, block: SharedBlock) {
    this.#compareKeys = compareKeys;
    this.#copyKeys = copyKeys;
    this.#block = block;
  }

  get byteLength(): number {
    return this.#entries.byteLength;
  }

  add(number: number, { block, index }: BlockEntry): void {
    if (number >= this.#entries.length) {
      const entries = new Int32Array(2 * number + 64);
      entries.set(this.#entries);
      this.#entries = entries;
    }
    this.#entries[number] = block.outStarts[index] as number;
  }

  compare(a: number, b: number, shared: number): number {
    return this.#compareKeys(this.#entries[a] as number, this.#entries[b] as number, shared);
  }

  firstOf(numbers: Uint32Array): Span[] {
    const { view, keyStarts, keyEnds, outLines } = this.linesOf(numbers.subarray(0, KEYS_AT_ONCE));
    const spans = new Array<Span>(outLines);
    for (let index = 0; index < outLines; index++)
      spans[index] = { view, start: keyStarts[index] as number, end: keyEnds[index] as number };
    return spans;
  }

  linesOf(numbers: Uint32Array): Block {
    const block = this.#block;
    const wanted = Math.min(numbers.length, MAX_ROWS);
    for (let index = 0; index < wanted; index++)
      block.outStarts[index] = this.#entries[numbers[index] as number] as number;
    block.takeOver();
    block.clear();
    for (let room = 1; block.outLines === 0; room = 2 * block.buffer.length) {
      block.reserve(room);
      block.outLines = this.#copyKeys(block.columns, block.address, wanted, block.buffer.length);
    }
    block.outputStart = 0;
    block.length = (block.keyEnds[block.outLines - 1] as number) + 1;
    block.handOver();
    return block;
  }
}
