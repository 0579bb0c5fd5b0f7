import { readSync, writeSync } from "node:fs";
import { BLOCK_BYTES, type Block } from "../lists/block.js";
import type { Part, Pipeline } from "../lists/pipeline.js";
import { unwritable } from "./errors.js";
import { GROUP, KEY, READ, type Ring, WRITE } from "./ring.js";
import type { Sieve } from "./sieve.js";

/** A file that any thread can read. `cursor` is shared, and has the position and the line of the next record. */
export interface SharedInput {
  readonly fd: number;
  readonly cursor: Float64Array;
}

/** A file that any thread can write, without waiting for a reader. */
export interface SharedOutput {
  readonly fd: number;
  readonly name: string;
}

export function writeShared({ fd, name }: SharedOutput, bytes: Uint8Array): void {
  try {
    // A write may be short, and only the next one says why.
    for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done);
  } catch (error) {
    throw unwritable(name, error);
  }
}

/** If `input` or `output` is undefined, the main thread does that reading or writing through Node's streams. */
export interface Files {
  readonly input: SharedInput | undefined;
  readonly output: SharedOutput | undefined;
}

/** One thread's share in taking a part of the input through the pipeline. */
export class Pass {
  readonly ring: Ring;
  readonly part: Part;
  readonly files: Files;
  readonly #pipeline: Pipeline;
  readonly #sieve: Sieve | undefined;
  /** The later stages come first, so that blocks leave while they are still in the cache. */
  readonly #stages: readonly number[];

  constructor(pipeline: Pipeline, ring: Ring, part: Part, files: Files, sieve?: Sieve) {
    this.ring = ring;
    this.part = part;
    this.files = files;
    this.#pipeline = pipeline;
    this.#sieve = sieve;
    this.#stages = [WRITE, GROUP, KEY];
    // Only the thread with the sieve reads, so it reads first. Otherwise the other threads would wait for blocks.
    if (files.input) this.#stages = sieve ? [READ, ...this.#stages] : [...this.#stages, READ];
  }

  /** The block of this number, which this thread has just taken for a stage. */
  open(stage: number, number: number): Block {
    const block = this.#pipeline.tools.engine.blocks[this.ring.slotOf(number)] as Block;
    block.takeOver();
    block.origin = this.part.origin;
    if (stage === READ) block.clear();
    return block;
  }

  close(stage: number, number: number, block: Block): void {
    block.handOver();
    this.ring.finish(stage, number);
  }

  /** Takes one block through one stage, and says whether any was ready. */
  async step(): Promise<boolean> {
    for (const stage of this.#stages) {
      const number = this.ring.take(stage);
      if (number === undefined) continue;
      const block = this.open(stage, number);
      if (stage === READ) this.#read(block, number);
      if (stage === READ && this.#sieve) await this.#sieve.sift(block, this.part);
      if (stage === KEY) await this.#pipeline.key(block, this.part);
      if (stage === GROUP) this.#pipeline.group(block, this.part, this.ring.turnsOf(number));
      if (stage === WRITE) this.#write(block);
      this.close(stage, number, block);
      return true;
    }
    return false;
  }

  /**
   * Reads the next block. The pass ends at a record that is cut off, too long for a block or unreadable, and the main
   * thread reads on from there.
   */
  #read(block: Block, number: number): void {
    const { fd, cursor } = this.files.input as SharedInput;
    const [position = 0, line = 1] = cursor;
    block.reserve(BLOCK_BYTES);
    try {
      block.length = readSync(fd, block.buffer, 0, BLOCK_BYTES, position);
    } catch {
      block.length = 0;
    }
    block.nextLine = line;
    this.#pipeline.tools.engine.split(block, false);
    cursor.set([position + block.recordsEnd, block.nextLine]);
    if (block.count === 0) this.ring.endWith(number);
  }

  #write(block: Block): void {
    const { output } = this.files;
    if (output === undefined || !block.isSelected) return;
    writeShared(output, block.output);
    block.outputStart = block.length;
  }
}
