import { Block } from "./block.js";
import { KEYED, NO_GROUP, PARTITIONS } from "./block-layout.js";
import { encode } from "./bytes.js";
import type { Layout } from "./formats/layout.js";
import { type Split, splitAll } from "./input/blocks.js";
import { KeySet } from "./keys/key-set.js";
import type { KeyStore } from "./keys/key-store.js";
import type { LinePlan } from "./output/plan.js";

/** What became of a row: it was dropped, a line was made for it, or a span such as `KEY_SPAN` was copied. */
export type Verdict = "dropped" | "made" | number;

/**
 * Holds the table of keys, and does the work on a block that needs no strings. src/node/kernel.ts has the fast engine.
 */
export interface Engine {
  /** The blocks that the pipeline fills again and again. */
  readonly blocks: readonly Block[];
  /** Prepares the engine for the blocks of a new list. No thread may be at work meanwhile. */
  begin(layout: Layout, plan?: LinePlan): void;
  readonly split: Split;
  /**
   * Writes the keys that the engine can compute. Returns the indices of the rows left to the keyer, or undefined for
   * all rows.
   */
  normalize(block: Block): Uint32Array | undefined;
  /** Converts the rows that fit the list's `LinePlan`, and flags them `PLANNED`. */
  writeLines?(block: Block): void;
  /** Readies a block for `lookUp`, once its rows have their keys. */
  hash(block: Block): void;
  /**
   * Gives a group and a rank to each row whose key falls in this partition. A new key gets no group if `adds` is false
   * or the table is full. When the table is full, the key's row is counted as spilled.
   */
  lookUp(block: Block, partition: number, isEarlier: boolean, adds?: boolean): void;
  readonly isFull: boolean;
  /** Marks the table as full if it takes more than this many bytes. */
  limit(bytes: number): void;
  /** Lets a job sort the table's keys without copying them. The store is valid until `clear`. */
  keyStore?(): KeyStore;
  /** Forgets every key, and picks a new random hash function so that spilled keys spread over the partitions again. */
  clear(): void;
  /**
   * Calls `select` for each row, to add the row's line to the block. The engine may skip the call and reuse the verdict
   * on an earlier row that has the same flags, and whose rank is on the same side of `ranks`.
   */
  select(block: Block, ranks: number, select: (index: number) => Verdict): void;
  /** Copies the block's lines to its end, each with a line end. */
  gather(block: Block, lineEnd: string): void;
}

/** An engine in plain JavaScript for one thread. It is used where WebAssembly cannot start or is not worth starting. */
export class PortableEngine implements Engine {
  readonly blocks = [new Block()];
  readonly split = splitAll;
  isFull = false;
  #keys = new KeySet();

  begin(): void {}

  normalize(): undefined {}

  hash(block: Block): void {
    block.groups.fill(NO_GROUP, 0, block.count);
    block.ranks.fill(0, 0, block.count);
  }

  /** There is no other thread to take turns with, so the call for the last partition looks up every row. */
  lookUp(block: Block, partition: number, isEarlier: boolean, adds = true): void {
    const keys = this.#keys;
    for (let index = 0; index < block.count && partition === PARTITIONS - 1; index++) {
      if (!block.has(index, KEYED)) continue;
      const group = keys.groupIn(
        block.view,
        block.keyStarts[index] as number,
        block.keyEnds[index] as number,
        adds && !this.isFull,
      );
      block.groups[index] = group;
      block.hashes[index] = keys.lastHash;
      if (group !== NO_GROUP) block.ranks[index] = keys.meetLast(isEarlier);
      else if (this.isFull) block.spilledRows++;
    }
  }

  limit(bytes: number): void {
    this.isFull ||= this.#keys.byteLength > bytes;
  }

  clear(): void {
    this.#keys = new KeySet();
    this.isFull = false;
  }

  select(block: Block, _: number, select: (index: number) => Verdict): void {
    for (let index = 0; index < block.count; index++) select(index);
  }

  gather(block: Block, lineEnd: string): void {
    const ending = encode(lineEnd);
    block.outputStart = block.length;
    for (let line = 0; line < block.outLines; line++) {
      block.copy(block.view, block.outStarts[line] as number, block.outEnds[line] as number);
      for (const byte of ending) block.writeByte(byte);
    }
  }
}
