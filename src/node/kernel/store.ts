import type { Batch } from "../../lists/batch.js";
import type { KeyStore } from "../../lists/keys/key-set.js";
import { KernelMemory, VECTOR_BYTES } from "./memory.js";

const FIRST_BITS = 12;
const SLOT_BYTES = 8;
const ENTRY_BYTES = 8;

/** The kernel's table of keys. A key costs its bytes and 19 to 30 more. It is twice as fast as a `KeySet`. */
export class KernelStore implements KeyStore {
  /** One WebAssembly memory holds 4 GiB. The rest is room for the largest batch. */
  readonly maxBytes = 3.5 * 2 ** 30;
  readonly #memory: KernelMemory;
  #slots = { start: 0, bits: 0 };
  #arenaEnd = 0;
  /** The tables that were outgrown. They take entries next. */
  #outgrown: { start: number; end: number }[] = [];

  static create(): KernelStore | undefined {
    const memory = KernelMemory.create();
    return memory && new KernelStore(memory);
  }

  private constructor(memory: KernelMemory) {
    this.#memory = memory;
    this.clear();
  }

  get size(): number {
    return this.#memory.exports.size.value;
  }

  clear(): void {
    const memory = this.#memory;
    const { HASH_KEY, HASH_KEY_BYTES, clear, setArena } = memory.exports;
    const key = memory.words(HASH_KEY.value, (HASH_KEY_BYTES.value + VECTOR_BYTES) / 4);
    for (const index of key.keys()) key[index] = Math.random() * 2 ** 32;
    memory.release();
    clear();
    setArena(0);
    [this.#slots, this.#arenaEnd, this.#outgrown] = [{ start: 0, bits: 0 }, 0, []];
  }

  bytesWith(batch: Batch): number {
    const bits = this.#bitsFor(batch.count);
    return this.#memory.top + entryBytesOf(batch) + (bits > this.#slots.bits ? SLOT_BYTES * 2 ** bits : 0);
  }

  intern(batch: Batch, adds: boolean): { groups: Int32Array; hashes: Int32Array } {
    const memory = this.#memory;
    const { bytes, table, count } = batch;
    this.#reserveSlots(adds ? count : 0);
    if (adds) this.#reserveArena(entryBytesOf(batch));
    const [input, rows, groups, hashes] = memory.scratch(bytes.length, table.byteLength, 4 * count, 4 * count);
    memory.write(input, bytes);
    memory.write(rows, table);
    memory.exports.intern(input, rows, count, groups, hashes, adds);
    const { buffer } = memory.exports.memory;
    return { groups: new Int32Array(buffer, groups, count), hashes: new Int32Array(buffer, hashes, count) };
  }

  /** The table is at most three quarters full. */
  #bitsFor(count: number): number {
    let bits = Math.max(FIRST_BITS, this.#slots.bits);
    while (4 * (this.size + count) > 3 * 2 ** bits) bits++;
    return bits;
  }

  #reserveSlots(count: number): void {
    const [old, bits] = [this.#slots, this.#bitsFor(count)];
    if (bits === old.bits) return;
    this.#slots = { start: this.#memory.allocate(SLOT_BYTES * 2 ** bits), bits };
    this.#memory.exports.rehash(this.#slots.start, bits);
    if (old.bits > 0) this.#outgrown.push({ start: old.start, end: old.start + SLOT_BYTES * 2 ** old.bits });
  }

  #reserveArena(size: number): void {
    const memory = this.#memory;
    const { arena, setArena } = memory.exports;
    const lacking = size - (this.#arenaEnd - (arena.value >>> 0));
    if (lacking <= 0) return;
    const table = this.#outgrown.pop();
    if (table !== undefined && table.end - table.start >= size) {
      setArena(table.start);
      this.#arenaEnd = table.end;
      return;
    }
    if (this.#arenaEnd === memory.top) memory.allocate(lacking);
    else setArena(memory.allocate(size));
    this.#arenaEnd = memory.top;
  }
}

function entryBytesOf({ bytes, count }: Batch): number {
  return bytes.length + ENTRY_BYTES * count + VECTOR_BYTES;
}
