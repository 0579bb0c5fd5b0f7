import { Block } from "./block.js";
import { KEYED, NO_GROUP, PARTITIONS } from "./block-layout.js";
import { encode } from "./bytes.js";
import type { Layout } from "./formats/layout.js";
import { type Split, splitAll } from "./input/blocks.js";
import { KeySet } from "./keys/key-set.js";
import type { KeyStore } from "./keys/key-store.js";
import type { LinePlan } from "./output/plan.js";

/** A row is dropped, or gets a line that was made for it, or one of its spans is copied (block-layout.ts). */
export type Verdict = "dropped" | "made" | number;

/** The work on a block that needs no strings, with the table of keys. The kernel does it fast, in src/node/kernel.ts. */
export interface Engine {
  /** The blocks that the pipeline fills again and again. */
  readonly blocks: readonly Block[];
  /** Readies it for the blocks of a list, while no thread is at work. */
  begin(layout: Layout, plan?: LinePlan): void;
  readonly split: Split;
  /** Writes the keys of the rows that it can answer for, and gives the indices of those left to the keyer; undefined leaves all. */
  normalize(block: Block): Uint32Array | undefined;
  /** Writes the lines of the rows that fit the plan, and flags those `PLANNED`. */
  writeLines?(block: Block): void;
  /** Readies a block for `lookUp`, once its rows have their keys. */
  hash(block: Block): void;
  /**
   * Gives a group and a rank to each row whose key falls in one of the `PARTITIONS`. Once the table is full, a new key gets
   * none, and its row is counted as spilled. Unless it `adds`, a new key gets none before that either.
   */
  lookUp(block: Block, partition: number, isEarlier: boolean, adds?: boolean): void;
  readonly isFull: boolean;
  /** The table is full from now on if it holds more bytes than this. */
  limit(bytes: number): void;
  /** For a job that sorts the keys of the table. It lasts until `clear`. */
  keyStore?(): KeyStore;
  /** Forgets every key, and draws a new hash. */
  clear(): void;
  /**
   * Calls `select` for each row, which adds the row's line to the block and says how. It may skip the call for a row that
   * has the flags of an earlier one and the same standing among the first `ranks` of its group, and do the same to it.
   */
  select(block: Block, ranks: number, select: (index: number) => Verdict): void;
  /** Copies the block's lines to its end, each with a line end. */
  gather(block: Block, lineEnd: string): void;
}

/** For one thread, where WebAssembly cannot start or is not worth starting. */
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

  /** With no other thread to take turns with, it does all partitions at the last. */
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
