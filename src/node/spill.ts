// Keeps a job within its memory, as a database's hybrid hash join does. Once the table is full, the groups in it go on
// taking their rows, and the rows of any other key go to a file for their partition. Each file then has the table to itself,
// and the outputs of all these rounds are merged back into order.
import { BLOCK_BYTES, type Block } from "../lists/block.js";
import { packRow, unpackRows } from "../lists/block-entry.js";
import { KEYED, NO_GROUP, PARTITIONS } from "../lists/block-layout.js";
import { type ByteWriter, compareBytes, NO_BYTES, type Span, spanOf } from "../lists/bytes.js";
import type { Fill } from "../lists/input/blocks.js";
import type { Part } from "../lists/pipeline.js";
import { type LineToWrite, type Output, writeLine } from "../lists/writer.js";
import { Tape } from "./tape.js";
import type { TemporaryFolder } from "./temporary.js";

/** The rows of one partition that found no room. */
export class Overflow {
  readonly tape: Tape;
  /** The parts of the input that the rows come from, each with the number of its first frame on the tape. */
  readonly #parts: { part: Part; firstFrame: number }[] = [];

  constructor(tape: Tape) {
    this.tape = tape;
  }

  add(block: Block, index: number, part: Part): void {
    if (this.#parts.at(-1)?.part !== part) {
      this.tape.endFrame();
      this.#parts.push({ part, firstFrame: this.tape.count });
    }
    packRow(block, index, this.tape.frame);
    this.tape.endFrameIfFull();
  }

  *parts(): Generator<[Part, Iterable<Fill>]> {
    this.tape.endFrame();
    const frames = this.tape.read();
    function* fills(count: number): Generator<Fill> {
      for (let left = count; left > 0; left--) {
        const { bytes } = frames.next().value as ByteWriter;
        const into = (block: Block): void => {
          block.write(bytes);
          unpackRows(block);
        };
        yield { into, isLarge: bytes.length > BLOCK_BYTES };
      }
    }
    for (const [index, { part, firstFrame }] of this.#parts.entries())
      yield [{ ...part, holds: "keyed" }, fills((this.#parts[index + 1]?.firstFrame ?? this.tape.count) - firstFrame)];
    this.tape.close();
  }
}

// A sorted run stores each line as these fields, then the key, then the line's bytes.
const ORDER = 0;
const KEY_LENGTH = 8;
const LINE_LENGTH = 12;
const FIELDS_BYTES = 16;
const NO_KEY = spanOf(NO_BYTES);

/** The output of one round, which waits on a tape. */
export class SortedRun implements Output {
  keptRows = 0;
  readonly isFull = false;
  readonly tape: Tape;

  constructor(tape: Tape) {
    this.tape = tape;
  }

  copy(source: DataView, start: number, end: number, order: number, key = NO_KEY): void {
    const at = this.#begin(order, key);
    this.tape.frame.copy(source, start, end);
    this.#end(at, key);
  }

  write(line: LineToWrite, order: number, key = NO_KEY): void {
    if (line === undefined) return;
    const at = this.#begin(order, key);
    writeLine(this.tape.frame, line);
    this.#end(at, key);
  }

  async flush(): Promise<void> {}

  #begin(order: number, key: Span): number {
    const { frame } = this.tape;
    const at = frame.length;
    frame.reserve(FIELDS_BYTES);
    frame.view.setFloat64(at + ORDER, order);
    frame.view.setUint32(at + KEY_LENGTH, key.end - key.start);
    frame.length += FIELDS_BYTES;
    frame.copy(key.view, key.start, key.end);
    return at;
  }

  #end(at: number, key: Span): void {
    const { frame } = this.tape;
    frame.view.setUint32(at + LINE_LENGTH, frame.length - at - FIELDS_BYTES - (key.end - key.start));
    this.tape.endFrameIfFull();
  }
}

/** A place in a sorted run. */
class Cursor {
  frame: ByteWriter | undefined;
  /** The line's place in the output. It is infinite once the run has ended, so that the cursor sorts last. */
  order = 0;
  key = NO_BYTES;
  start = 0;
  end = 0;
  readonly #frames: Iterator<ByteWriter, void>;

  constructor({ tape }: SortedRun) {
    this.#frames = tape.read();
    this.advance();
  }

  advance(): void {
    if (this.end === (this.frame?.length ?? 0)) {
      this.frame = this.#frames.next().value ?? undefined;
      this.end = 0;
    }
    const { frame, end: at } = this;
    this.order = frame ? frame.view.getFloat64(at + ORDER) : Number.POSITIVE_INFINITY;
    if (frame === undefined) return;
    const keyLength = frame.view.getUint32(at + KEY_LENGTH);
    this.start = at + FIELDS_BYTES + keyLength;
    this.end = this.start + frame.view.getUint32(at + LINE_LENGTH);
    this.key = keyLength === 0 ? NO_BYTES : frame.buffer.subarray(at + FIELDS_BYTES, this.start);
  }
}

const compare = (a: Cursor, b: Cursor): number => a.order - b.order || compareBytes(a.key, b.key);

/** Moves the first cursor of a binary heap down to its place. */
function siftDown(heap: Cursor[]): void {
  const cursor = heap[0] as Cursor;
  let place = 0;
  for (let child = 1; child < heap.length; child = 2 * place + 1) {
    if (child + 1 < heap.length && compare(heap[child + 1] as Cursor, heap[child] as Cursor) < 0) child++;
    if (compare(cursor, heap[child] as Cursor) <= 0) break;
    heap[place] = heap[child] as Cursor;
    place = child;
  }
  heap[place] = cursor;
}

/** What one round has left for later. */
export class Spill {
  readonly overflows: readonly Overflow[];
  /** The first run holds the round's own output from its first spilled block on. Each overflow adds another run. */
  readonly runs: SortedRun[] = [];
  readonly #folder: TemporaryFolder;

  constructor(folder: TemporaryFolder) {
    this.#folder = folder;
    this.overflows = Array.from({ length: PARTITIONS }, () => new Overflow(new Tape(folder.next())));
    this.newRun();
  }

  newRun(): SortedRun {
    const run = new SortedRun(new Tape(this.#folder.next()));
    this.runs.push(run);
    return run;
  }

  /** Takes the rows that have a key but no group. */
  add(block: Block, part: Part): void {
    for (let index = 0; index < block.count; index++)
      if (block.groups[index] === NO_GROUP && block.has(index, KEYED))
        this.overflows[(block.hashes[index] as number) & (PARTITIONS - 1)]?.add(block, index, part);
  }

  /** Writes the first `limit` lines of all the runs, in order. It yields whenever the output should be flushed. */
  *merge(output: Output, limit = Number.POSITIVE_INFINITY): Generator<void> {
    for (const { keptRows } of this.runs) output.keptRows += keptRows;
    const heap = this.runs.map((run) => new Cursor(run)).sort(compare);
    for (let left = limit; left > 0; left--) {
      const cursor = heap[0] as Cursor;
      if (cursor.frame === undefined) return;
      const { view } = cursor.frame;
      const { start, end, order, key } = cursor;
      output.copy(view, start, end, order, { view, start: start - key.length, end: start });
      cursor.advance();
      siftDown(heap);
      if (output.isFull) yield;
    }
  }

  close(): void {
    for (const { tape } of [...this.overflows, ...this.runs]) tape.close();
  }
}
