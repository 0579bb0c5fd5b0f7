import { readFileSync } from "node:fs";

interface Global {
  readonly value: number;
}

/** What assembly/index.ts exports. Addresses and sizes are numbers of bytes. */
export interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  readonly FREE: Global;
  split(bytes: number, length: number, table: number): number;
  readonly splitEnd: Global;
  gather(bytes: number, spans: number, count: number, output: number, ends: number): number;
  readonly CLASSES: Global;
  readonly ESCAPES: Global;
  readonly NAMES: Global;
  setConditions(maxLength: number, allowsFragment: boolean, readsPairs: boolean, wantsOrder: boolean): void;
  sieve(bytes: number, table: number, count: number): void;
  readonly HASH_KEY: Global;
  readonly HASH_KEY_BYTES: Global;
  readonly size: Global;
  readonly arena: Global;
  setArena(address: number): void;
  clear(): void;
  intern(bytes: number, table: number, count: number, groups: number, hashes: number, adds: boolean): void;
  rehash(slots: number, bits: number): void;
}

// Node's types leave WebAssembly to the DOM's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

const PAGE_BYTES = 65_536;
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;
/** The kernel reads and writes whole vectors, so each region has one to spare. */
export const VECTOR_BYTES = 16;

let compiled: object | undefined;

/** An instance of the kernel, and the part of its memory that is handed out. */
export class KernelMemory {
  readonly exports: Exports;
  /** All below this address is in use. */
  top = 0;
  #scratch = { start: 0, size: 0 };

  /** Undefined where WebAssembly is switched off or cannot reserve its addresses, as under `ulimit -v`. */
  static create(): KernelMemory | undefined {
    if (typeof WebAssembly === "undefined") return undefined;
    compiled ??= new WebAssembly.Module(readFileSync(new URL("kernel.wasm", import.meta.url)));
    try {
      return new KernelMemory(new WebAssembly.Instance(compiled).exports);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  private constructor(exports: Exports) {
    this.exports = exports;
    this.release();
  }

  /** Takes back all that was handed out. */
  release(): void {
    this.top = VECTOR_BYTES * Math.ceil(this.exports.FREE.value / VECTOR_BYTES + 1);
    this.#scratch = { start: 0, size: 0 };
  }

  allocate(size: number): number {
    const { memory } = this.exports;
    const start = this.top;
    this.top += VECTOR_BYTES * Math.ceil(size / VECTOR_BYTES);
    const held = memory.buffer.byteLength;
    // In large steps, since each sets off a garbage collection. Pages cost nothing until they are touched.
    const wanted = Math.max(this.top + VECTOR_BYTES, Math.min(MAX_BYTES, 4 * held));
    if (this.top + VECTOR_BYTES > held) memory.grow(Math.ceil((wanted - held) / PAGE_BYTES));
    return start;
  }

  /** The addresses of regions of these sizes, which last until the next call. */
  scratch<const Sizes extends number[]>(...sizes: Sizes): { [Index in keyof Sizes]: number } {
    const padded = sizes.map((size) => VECTOR_BYTES * Math.ceil(size / VECTOR_BYTES + 1));
    const size = padded.reduce((sum, each) => sum + each);
    if (size > this.#scratch.size) this.#scratch = { start: this.allocate(2 * size), size: 2 * size };
    let end = this.#scratch.start;
    return padded.map((each) => {
      end += each;
      return end - each;
    }) as { [Index in keyof Sizes]: number };
  }

  write(address: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.bytes(address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
  }

  /** These views last until the memory next grows. */
  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }

  words(address: number, length: number): Uint32Array {
    return new Uint32Array(this.exports.memory.buffer, address, length);
  }
}
