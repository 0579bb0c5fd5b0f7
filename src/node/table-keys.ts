import type { Block } from "../lists/block.js";
import type { BlockEntry } from "../lists/block-entry.js";
import { MAX_ROWS } from "../lists/block-layout.js";
import type { Span } from "../lists/bytes.js";
import { KEYS_AT_ONCE, type KeyStore } from "../lists/keys/key-store.js";
import type { SharedBlock } from "./shared-memory.js";

/** What src/kernel/stored-keys.ts exports. */
export interface KeyExports {
  compareKeys(a: number, b: number, shared: number): number;
  groupOf(entry: number): number;
  copyKeys(columns: number, bytes: number, count: number, capacity: number): number;
}

/** Keys that stay where the kernel's table has them. A handle is the address of an entry. */
export class TableKeys implements KeyStore {
  readonly byteLength = 0;
  readonly compare: KeyStore["compare"];
  readonly groupOf: KeyStore["groupOf"];
  readonly #copyKeys: KeyExports["copyKeys"];
  /** Keys are copied to it, once it has no rows to hold. */
  readonly #block: SharedBlock;

  constructor({ compareKeys, groupOf, copyKeys }: KeyExports, block: SharedBlock) {
    this.compare = compareKeys;
    this.groupOf = groupOf;
    this.#copyKeys = copyKeys;
    this.#block = block;
  }

  add(_: number, { block, index }: BlockEntry): number {
    return (block.outStarts[index] as number) | 0;
  }

  firstOf(handles: Int32Array): Span[] {
    const { view, keyStarts, keyEnds, outLines } = this.linesOf(handles.subarray(0, KEYS_AT_ONCE));
    const spans = new Array<Span>(outLines);
    for (let index = 0; index < outLines; index++)
      spans[index] = { view, start: keyStarts[index] as number, end: keyEnds[index] as number };
    return spans;
  }

  linesOf(handles: Int32Array): Block {
    const block = this.#block;
    const wanted = Math.min(handles.length, MAX_ROWS);
    for (let index = 0; index < wanted; index++) block.outStarts[index] = handles[index] as number;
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
