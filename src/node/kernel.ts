import { readFileSync } from "node:fs";
import {
  COPIED,
  DROPPED,
  HASH_KEY,
  HASH_KEY_BYTES,
  HEAP,
  KEY_MASK,
  PARTITION_STATES,
  RECORD_KIND,
  VERDICTS,
  VERDICTS_BYTES,
} from "../kernel/addresses.js";
import type { Block } from "../lists/block.js";
import { LOCATED, SOME_ROWS } from "../lists/block-layout.js";
import type { Engine, Verdict } from "../lists/engine.js";
import type { Layout } from "../lists/formats/layout.js";
import { splitOne } from "../lists/input/blocks.js";
import type { KeyStore } from "../lists/keys/key-store.js";
import type { Keyer } from "../lists/keys/keyer.js";
import type { LinePlan } from "../lists/output/plan.js";
import { hasPlan, writePlan } from "./kernel-plan.js";
import { writeDescription } from "./kernel-records.js";
import { canNormalizeFor, hostJudgeOf, writeTables } from "./kernel-tables.js";
import { MEMORY_LIMITS, SHARED_BLOCK_BYTES, SharedBlock, SharedMemory, type WasmMemory } from "./shared-memory.js";
import { type KeyExports, TableKeys } from "./table-keys.js";

/** What src/kernel/index.ts exports. */
// biome-ignore format: a line for each
interface Exports extends KeyExports {
  splitLines(columns: number, bytes: number, from: number, length: number, count: number, line: number, flags: number): number;
  splitTable(columns: number, bytes: number, from: number, length: number, count: number, line: number, delimiter: number, urlColumn: number, width: number): number;
  readonly splitEnd: { readonly value: number };
  readonly nextLine: { readonly value: number };
  locate(columns: number, bytes: number, count: number, free: number, capacity: number): number;
  normalize(columns: number, bytes: number, count: number, free: number, capacity: number): number;
  readonly declined: { readonly value: number };
  sortByPartition(columns: number, bytes: number, count: number): void;
  lookUp(columns: number, bytes: number, partition: number, isEarlier: boolean, adds: boolean): number;
  writeLines(columns: number, bytes: number, count: number, free: number, capacity: number): number;
  verdictOf(columns: number, index: number, ranks: number): number;
  selectAlike(columns: number, start: number, count: number, ranks: number, lines: number): number;
  readonly outLines: { readonly value: number };
  gather(columns: number, bytes: number, count: number, output: number, lineEnd: number): number;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: typeof MEMORY_LIMITS) => WasmMemory;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

/** What another thread needs to start its own instance of the kernel on the same memory. */
export interface KernelSpec {
  readonly module: object;
  readonly memory: WasmMemory;
  /** The addresses of the blocks. */
  readonly blocks: readonly number[];
}

/** One WebAssembly memory holds 4 GiB. The rest is room for the blocks, and for the table's last growth. */
const MAX_TABLE_BYTES = 3 * 2 ** 30;
/** The room that is reserved in a block for new keys or lines. The kernel declines a row that might not fit in it. */
const KEY_ROOM = 1024 * 1024;

let compiled: object | undefined;

/** One thread's instance of src/kernel. */
export class Kernel implements Engine {
  readonly spec: KernelSpec;
  readonly blocks: readonly SharedBlock[];
  readonly #exports: Exports;
  readonly #memory: SharedMemory;
  /** The start of the memory (src/kernel/addresses.ts). */
  readonly #tables: Uint8Array;
  readonly #normalizes: boolean;
  /** The memory from this address on holds the table of keys and the bytes of blocks, and `clear` frees it. */
  #firstFree = HEAP;

  /** Undefined where WebAssembly is switched off or cannot reserve its addresses, as under `ulimit -v`. */
  static create(keyer: Keyer | undefined, blockCount: number): Kernel | undefined {
    if (typeof WebAssembly === "undefined") return undefined;
    let memory: SharedMemory;
    try {
      memory = new SharedMemory(new WebAssembly.Memory(MEMORY_LIMITS));
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
    compiled ??= new WebAssembly.Module(readFileSync(new URL("kernel.wasm", import.meta.url)));
    const blocks = Array.from({ length: blockCount }, () => memory.allocate(SHARED_BLOCK_BYTES));
    const kernel = new Kernel({ module: compiled, memory: memory.wasm, blocks }, keyer);
    if (keyer !== undefined && kernel.#normalizes) writeTables(kernel.#tables, keyer, memory);
    kernel.#firstFree = memory.top;
    kernel.clear();
    return kernel;
  }

  constructor(spec: KernelSpec, keyer: Keyer | undefined) {
    const memory = new SharedMemory(spec.memory);
    const table = { allocate: (size: number): number => memory.allocate(size >>> 0, true) };
    const judge = keyer && hostJudgeOf(keyer);
    const textAt = (address: number, length: number): string =>
      Buffer.from(spec.memory.buffer, address >>> 0, length).toString("latin1");
    const hosts = { askAbout: (address: number, length: number) => judge?.(textAt(address, length)) };
    this.spec = spec;
    this.blocks = spec.blocks.map((address) => new SharedBlock(memory, address));
    this.#exports = new WebAssembly.Instance(spec.module, { env: { memory: spec.memory }, table, hosts }).exports;
    this.#memory = memory;
    this.#tables = new Uint8Array(memory.buffer, 0, HEAP);
    this.#normalizes = keyer !== undefined && canNormalizeFor(keyer);
  }

  begin(layout: Layout, plan?: LinePlan): void {
    this.#tables.fill(0, VERDICTS, VERDICTS + VERDICTS_BYTES);
    writeDescription(this.#tables, layout);
    writePlan(this.#tables, plan);
  }

  readonly split = (block: Block, isLast: boolean): void => {
    do this.#splitUsual(block as SharedBlock);
    while (splitOne(block, isLast));
  };

  #splitUsual(block: SharedBlock): void {
    const { splitLines, splitTable, splitEnd, nextLine } = this.#exports;
    const { layout } = block.origin;
    // The rows of an export's later table are all invalid, so the kernel has no identifiers to find in them.
    if (layout.kind === "table" && layout.isLaterTable) return;
    const common = [block.columns, block.address, block.recordsEnd, block.length, block.count, block.nextLine] as const;
    block.count =
      layout.kind === "table"
        ? splitTable(...common, layout.delimiter?.charCodeAt(0) ?? -1, layout.column, Math.min(layout.width, 2 ** 30))
        : splitLines(...common, layout.kind === "lines" ? LOCATED : 0);
    block.recordsEnd = splitEnd.value;
    block.nextLine = nextLine.value;
  }

  normalize(block: SharedBlock): Uint32Array | undefined {
    if (!this.#normalizes) return undefined;
    const { locate, normalize, declined } = this.#exports;
    block.reserve(KEY_ROOM);
    const { columns, address, count, buffer } = block;
    if (this.#tables[RECORD_KIND] !== 0) block.length = locate(columns, address, count, block.length, buffer.length);
    block.length = normalize(columns, address, count, block.length, buffer.length);
    return new Uint32Array(this.#memory.buffer, columns + SOME_ROWS, declined.value);
  }

  writeLines(block: SharedBlock): void {
    if (!hasPlan(this.#tables)) return;
    block.reserve(KEY_ROOM);
    const { columns, address, count, length, buffer } = block;
    block.length = this.#exports.writeLines(columns, address, count, length, buffer.length);
  }

  hash({ columns, address, count }: SharedBlock): void {
    this.#exports.sortByPartition(columns, address, count);
  }

  lookUp(block: SharedBlock, partition: number, isEarlier: boolean, adds = true): void {
    this.#memory.reach();
    const { isFull } = this;
    const missing = this.#exports.lookUp(block.columns, block.address, partition, isEarlier, adds && !isFull);
    if (isFull) block.spilledRows += missing;
  }

  get isFull(): boolean {
    return this.#memory.isTableFull;
  }

  limit(bytes: number): void {
    if (this.#memory.tableBytes > Math.min(bytes, MAX_TABLE_BYTES)) this.#memory.markTableFull();
  }

  keyStore(): KeyStore {
    return new TableKeys(this.#exports, this.#memory, this.blocks[0] as SharedBlock);
  }

  clear(): void {
    for (const block of this.blocks) block.release();
    this.#memory.releaseFrom(this.#firstFree);
    const key = new Uint32Array(this.#memory.buffer, HASH_KEY, (HASH_KEY_BYTES + 8) / 4);
    for (let index = 0; index < key.length; index++) key[index] = Math.random() * 2 ** 32;
    this.#tables.fill(0xff, KEY_MASK, KEY_MASK + 64).fill(0, PARTITION_STATES);
  }

  select(block: SharedBlock, ranks: number, select: (index: number) => Verdict): void {
    const { selectAlike, verdictOf, outLines } = this.#exports;
    const { columns, count } = block;
    for (let index = 0; index < count; index++) {
      index = selectAlike(columns, index, count, ranks, block.outLines);
      block.keptRows += outLines.value - block.outLines;
      block.outLines = outLines.value;
      const verdict = index < count ? select(index) : "made";
      if (verdict !== "made")
        this.#tables[verdictOf(columns, index, ranks)] = verdict === "dropped" ? DROPPED : COPIED + verdict;
    }
  }

  gather(block: SharedBlock, lineEnd: string): void {
    // A row has at most one line, which lies in the block's bytes, so the output is no longer than those bytes and the
    // line ends. The output is aligned, which makes it faster to copy.
    const padding = -block.length & 15;
    block.reserve(padding + block.length + lineEnd.length * block.outLines);
    block.outputStart = block.length + padding;
    const ending = lineEnd.charCodeAt(0) | (lineEnd.charCodeAt(1) << 8);
    block.length = this.#exports.gather(block.columns, block.address, block.outLines, block.outputStart, ending);
  }
}
