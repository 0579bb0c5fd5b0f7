import type { Block } from "../lists/block.js";
import type { BlockEntry } from "../lists/block-entry.js";
import { BATCH, MAX_ROWS } from "../lists/block-layout.js";
import type { Span } from "../lists/bytes.js";
import { KEYS_AT_ONCE, type KeyStore } from "../lists/keys/key-store.js";
import type { SharedBlock, SharedMemory } from "./shared-memory.js";

/** What src/kernel/stored-keys.ts exports. */
export interface KeyExports {
  compareKeys(a: number, b: number, shared: number): number;
  sortBatch(entries: number): void;
  readGroups(entries: number, count: number): void;
  copyKeys(columns: number, bytes: number, count: number, capacity: number): number;
}

/** Keys that stay where the kernel's table has them. A handle is the address of an entry. */
export class TableKeys implements KeyStore {
  readonly byteLength = 0;
  readonly compare: KeyStore["compare"];
  readonly #exports: KeyExports;
  /** The block into which keys are copied for output. It is free for that once all rows have been read. */
  readonly #block: SharedBlock;
  /** Room in the shared memory through which a batch of handles is passed to the kernel. */
  readonly #room: Int32Array;

  constructor(exports: KeyExports, memory: SharedMemory, block: SharedBlock) {
    const address = memory.allocate(16 * BATCH);
    this.compare = exports.compareKeys;
    this.#exports = exports;
    this.#block = block;
    this.#room = new Int32Array(memory.buffer, address, 4 * BATCH);
  }

  add(_: number, { block, index }: BlockEntry): number {
    return (block.outStarts[index] as number) | 0;
  }

  groupsOf(handles: Int32Array): Int32Array {
    this.#room.set(handles);
    this.#exports.readGroups(this.#room.byteOffset, handles.length);
    return this.#room.subarray(0, handles.length);
  }

  sortBatch(handles: Int32Array, departures: Int32Array): void {
    this.#room.set(handles);
    this.#exports.sortBatch(this.#room.byteOffset);
    handles.set(this.#room.subarray(0, BATCH));
    departures.set(this.#room.subarray(BATCH, 2 * BATCH));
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
      block.outLines = this.#exports.copyKeys(block.columns, block.address, wanted, block.buffer.length);
    }
    block.outputStart = 0;
    block.length = (block.keyEnds[block.outLines - 1] as number) + 1;
    block.handOver();
    return block;
  }
}
