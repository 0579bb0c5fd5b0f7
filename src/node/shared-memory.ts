import { isAscii } from "node:buffer";
import { HEAP } from "../kernel/addresses.js";
import { Block } from "../lists/block.js";
import { COLUMNS_BYTES } from "../lists/block-layout.js";
import { NO_BYTES, type SpanReader } from "../lists/bytes.js";

/** The part of `WebAssembly.Memory` that is used here. Only the DOM's types declare it, and Node's do not. */
export interface WasmMemory {
  readonly buffer: SharedArrayBuffer;
  grow(pages: number): number;
}

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_535;
/** Pages cost nothing until they are touched, but each growth interrupts every thread. */
const GROWTH_PAGES = 2048;
export const MEMORY_LIMITS = { initial: GROWTH_PAGES / 4, maximum: MAX_PAGES, shared: true };

/** Memory is handed out in whole lines of the processor's cache, so that threads do not write to the same one. */
const LINE_BYTES = 64;
/** Added to each allocation, since the kernel may read and write past the end of what it is given. */
const SPARE_BYTES = 128;

// The counters at the start of the memory.
const LINES_IN_USE = 0;
const LINES_OF_TABLE = 1;
const IS_TABLE_FULL = 2;

/** One thread's view of the shared memory. Allocations are never freed singly, only together by `releaseFrom`. */
export class SharedMemory {
  readonly wasm: WasmMemory;
  /** A view of the memory, which is replaced when it is outgrown. */
  buffer: SharedArrayBuffer;
  readonly #counters: Int32Array;

  constructor(wasm: WasmMemory) {
    this.wasm = wasm;
    this.buffer = wasm.buffer;
    this.#counters = new Int32Array(this.buffer, 0, 3);
  }

  /** The first address that has not been handed out. */
  get top(): number {
    return HEAP + LINE_BYTES * Atomics.load(this.#counters, LINES_IN_USE);
  }

  get tableBytes(): number {
    return LINE_BYTES * Atomics.load(this.#counters, LINES_OF_TABLE);
  }

  get isTableFull(): boolean {
    return Atomics.load(this.#counters, IS_TABLE_FULL) === 1;
  }

  markTableFull(): void {
    Atomics.store(this.#counters, IS_TABLE_FULL, 1);
  }

  allocate(size: number, isForTable = false): number {
    const lines = Math.ceil((size + SPARE_BYTES) / LINE_BYTES);
    const address = HEAP + LINE_BYTES * Atomics.add(this.#counters, LINES_IN_USE, lines);
    if (isForTable) Atomics.add(this.#counters, LINES_OF_TABLE, lines);
    this.reach();
    return address;
  }

  /** Grows the memory and renews `buffer` as needed, so that this thread can use what any thread has allocated. */
  reach(): void {
    const { top } = this;
    if (top <= this.buffer.byteLength) return;
    // Growing by 0 pages makes this thread see at once any growth by another thread.
    const pages = this.wasm.grow(0);
    const lacking = Math.ceil(top / PAGE_BYTES) - pages;
    if (lacking > 0) this.wasm.grow(Math.max(lacking, Math.min(GROWTH_PAGES, MAX_PAGES - pages)));
    this.buffer = this.wasm.buffer;
  }

  /** Frees all that was allocated from an address on. No other thread may be at work. */
  releaseFrom(address: number): void {
    this.#counters.fill(0);
    this.#counters[LINES_IN_USE] = (address - HEAP) / LINE_BYTES;
  }
}

/** What a thread must know of a block that it takes over, besides where its bytes are. */
// biome-ignore format: a list
const FIELDS = [
  "length", "count", "recordsEnd", "nextLine", "rows", "invalidRows", "spilledRows", "keptRows", "outLines", "outputStart",
  "toldStart", "toldEnd",
] as const;
const ADDRESS = FIELDS.length;
const CAPACITY = ADDRESS + 1;
const IS_SELECTED = ADDRESS + 2;
const HEADER_BYTES = LINE_BYTES * Math.ceil((8 * (IS_SELECTED + 1)) / LINE_BYTES);
export const SHARED_BLOCK_BYTES = HEADER_BYTES + COLUMNS_BYTES;
/** Enough that few blocks ever grow. */
const MIN_CAPACITY = 2 * 1024 * 1024;

/** One thread's view of a block in the shared memory. */
export class SharedBlock extends Block {
  /** The address of its columns. */
  readonly columns: number;
  readonly #memory: SharedMemory;
  readonly #header: Float64Array;

  constructor(memory: SharedMemory, address: number) {
    super(new Uint8Array(memory.buffer, address + HEADER_BYTES, COLUMNS_BYTES));
    this.columns = address + HEADER_BYTES;
    this.#memory = memory;
    this.#header = new Float64Array(memory.buffer, address, HEADER_BYTES / 8);
  }

  /** The address of its bytes. */
  get address(): number {
    return this.buffer.byteOffset;
  }

  override handOver(): void {
    const header = this.#header;
    for (let index = 0; index < FIELDS.length; index++) header[index] = this[FIELDS[index] as "length"];
    header[ADDRESS] = this.address;
    header[CAPACITY] = this.buffer.length;
    header[IS_SELECTED] = Number(this.isSelected);
  }

  override takeOver(): void {
    const header = this.#header;
    this.clear();
    for (let index = 0; index < FIELDS.length; index++)
      this[FIELDS[index] as "length"] = toSmallInteger(header[index] as number);
    this.isSelected = header[IS_SELECTED] === 1;
    this.#memory.reach();
    if (header[ADDRESS] !== this.address || header[CAPACITY] !== this.buffer.length)
      this.buffer = new Uint8Array(this.#memory.buffer, header[ADDRESS], header[CAPACITY]);
  }

  /** Lets go of its bytes, before the memory is taken back. */
  release(): void {
    this.clear();
    this.buffer = NO_BYTES;
    this.handOver();
  }

  override write(data: Uint8Array | string): void {
    if (typeof data === "string" || data.length < 1024) {
      super.write(data);
      return;
    }
    this.reserve(data.length);
    // Into shared memory, `set` may copy a byte at a time. `fill`, with the data as its pattern, is twenty times as
    // fast.
    Buffer.from(this.#memory.buffer, this.address + this.length, data.length).fill(data);
    this.length += data.length;
  }

  /** Node reads bytes as Latin-1 at the speed of a copy. */
  override spanReader(): SpanReader {
    const bytes = Buffer.from(this.#memory.buffer, this.address, this.length);
    const text = bytes.toString("latin1");
    if (isAscii(bytes)) return (start, end) => text.slice(start, end);
    return (start, end) => {
      const span = text.slice(start, end);
      return /[\x80-\xFF]/.test(span) ? bytes.toString("utf8", start, end) : span;
    };
  }

  protected override allocate(size: number): Uint8Array {
    const capacity = Math.max(size, MIN_CAPACITY);
    const address = this.#memory.allocate(capacity);
    return new Uint8Array(this.#memory.buffer, address, capacity);
  }
}

/** V8 counts faster with a field that has never held a float. */
function toSmallInteger(value: number): number {
  return value < 2 ** 30 ? value | 0 : value;
}
