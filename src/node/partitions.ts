import { Batch, Spans } from "../lists/batch.js";
import {
  END,
  FIELDS,
  FLAGS,
  INDENT,
  KEY_END,
  KEY_START,
  KEYED,
  LINE,
  NO_GROUP,
  ORDINAL,
  START,
} from "../lists/batch-fields.js";
import { ByteWriter } from "../lists/bytes.js";
import type { Gather } from "../lists/jobs/output.js";
import type { Origin } from "../lists/row.js";
import { numbersOf, type Tape, wordsOf } from "./tape.js";

const COUNT = 64;
/** Small, since each partition fills one of its own. */
const FRAME_BYTES = 96 * 1024;
/** Lines and ordinals within a batch have 32 bits. */
const MAX_DISTANCE = 2 ** 31;

/** The rows whose keys have one hash, gathered into batches on a tape. */
export class Partition {
  readonly tape: Tape;
  readonly #origins: Origin[] = [];
  readonly #bytes = new ByteWriter(FRAME_BYTES);
  readonly #spans = new Spans();
  #firstLine = 0;
  #firstOrdinal = 0;

  constructor(tape: Tape) {
    this.tape = tape;
  }

  /** Adds some rows of a batch. `bytes` has each record, and then its key if that lies outside it, with a byte after each. */
  add(batch: Batch, indices: Uint32Array, bytes: Uint8Array): void {
    const spans = this.#spans;
    const isFar = Math.max(batch.firstLine - this.#firstLine, batch.firstOrdinal - this.#firstOrdinal) > MAX_DISTANCE;
    if (isFar || batch.origin !== this.#origins.at(-1) || this.#bytes.length + bytes.length > FRAME_BYTES) this.flush();
    if (batch.origin !== this.#origins.at(-1)) this.#origins.push(batch.origin);
    if (spans.count === 0) [this.#firstLine, this.#firstOrdinal] = [batch.firstLine, batch.firstOrdinal];

    const { table } = batch;
    const [lineShift, ordinalShift] = [batch.firstLine - this.#firstLine, batch.firstOrdinal - this.#firstOrdinal];
    let at = this.#bytes.length;
    for (const index of indices) {
      const row = FIELDS * index;
      const [start, keyStart] = [table[row + START] as number, table[row + KEY_START] as number];
      const end = at + (table[row + END] as number) - start;
      const keyAt = hasOwnSpan(table, row) ? end + 1 : at + keyStart - start;
      const keyEnd = keyAt + (table[row + KEY_END] as number) - keyStart;
      spans.line = lineShift + (table[row + LINE] as number);
      spans.add(
        at,
        end,
        keyAt,
        keyEnd,
        table[row + FLAGS] as number,
        table[row + INDENT] as number,
        ordinalShift + (table[row + ORDINAL] as number),
      );
      at = Math.max(end, keyEnd) + 1;
    }
    this.#bytes.write(bytes);
  }

  flush(): void {
    if (this.#spans.count === 0) return;
    this.tape.write(
      Float64Array.of(this.#origins.length - 1, this.#firstLine, this.#firstOrdinal),
      this.#spans.table,
      this.#bytes.bytes,
    );
    this.#spans.count = this.#bytes.length = 0;
  }

  /** Each batch lasts until the next. */
  *batches(): Generator<Batch> {
    for (const [numbers, table, bytes] of this.tape.read(3) as Iterable<[Uint8Array, Uint8Array, Uint8Array]>) {
      const [origin = 0, firstLine = 0, firstOrdinal = 0] = numbersOf(numbers);
      yield Object.assign(new Batch(this.#origins[origin] as Origin, bytes, wordsOf(table), firstLine), {
        firstOrdinal,
      });
    }
  }
}

/** Whether a row's key lies outside its record. Computed keys come after all records. */
function hasOwnSpan(table: Uint32Array, row: number): boolean {
  return (table[row + KEY_END] as number) > (table[row + END] as number);
}

/** Shares out the rows that found no room in memory, so that equal keys end up together. */
export class Partitions {
  readonly all: readonly Partition[];
  readonly #gather: Gather;

  constructor(newTape: () => Tape, gather: Gather) {
    this.all = Array.from({ length: COUNT }, () => new Partition(newTape()));
    this.#gather = gather;
  }

  /** Takes the rows that have a key but no group. */
  add(batch: Batch, groups: Int32Array, hashes: Int32Array): void {
    const { table, count } = batch;
    const isLeft = (index: number): boolean =>
      groups[index] === NO_GROUP && ((table[FIELDS * index + FLAGS] as number) & KEYED) !== 0;
    // A counting sort, so that one copy puts the bytes of each partition side by side.
    const ends = new Uint32Array(COUNT + 1);
    for (let index = 0; index < count; index++)
      if (isLeft(index)) (ends[((hashes[index] as number) & (COUNT - 1)) + 1] as number)++;
    for (let part = 0; part < COUNT; part++) (ends[part + 1] as number) += ends[part] as number;
    const indices = new Uint32Array(ends[COUNT] as number);
    for (let index = 0; index < count; index++)
      if (isLeft(index)) indices[(ends[(hashes[index] as number) & (COUNT - 1)] as number)++] = index;

    const spans = new Uint32Array(4 * indices.length);
    const spanEnds = new Uint32Array(indices.length);
    let length = 0;
    for (let at = 0; at < indices.length; at++) {
      const row = FIELDS * (indices[at] as number);
      spans[length++] = table[row + START] as number;
      spans[length++] = table[row + END] as number;
      if (hasOwnSpan(table, row)) {
        spans[length++] = table[row + KEY_START] as number;
        spans[length++] = table[row + KEY_END] as number;
      }
      spanEnds[at] = length / 2;
    }
    const gathered = this.#gather([batch.bytes], spans.subarray(0, length));
    const byteEnd = (rows: number): number =>
      rows === 0 ? 0 : (gathered.ends[(spanEnds[rows - 1] as number) - 1] as number);
    for (const [part, partition] of this.all.entries()) {
      const [from, to] = [ends[part - 1] ?? 0, ends[part] as number];
      if (to > from)
        partition.add(batch, indices.subarray(from, to), gathered.bytes.subarray(byteEnd(from), byteEnd(to)));
    }
  }
}
