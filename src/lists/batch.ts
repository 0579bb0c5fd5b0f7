import { END, FIELDS, FLAGS, INDENT, KEY_END, KEY_START, LINE, ORDINAL, START } from "./batch-fields.js";
import { type Origin, Row } from "./row.js";

/** Builds the table of a batch. */
export class Spans {
  count = 0;
  /** The line at which the next record starts, counting from the batch's first. */
  line = 0;
  #table: Uint32Array = new Uint32Array(0);
  readonly #expected: number;

  constructor(expected = 64) {
    this.#expected = expected;
  }

  get table(): Uint32Array {
    return this.#table.subarray(0, FIELDS * this.count);
  }

  add(
    start: number,
    end: number,
    keyStart: number,
    keyEnd: number,
    flags: number,
    indent = 0,
    ordinal = this.count,
  ): void {
    const at = FIELDS * this.count;
    if (at === this.#table.length) this.#grow();
    const table = this.#table;
    table[at + START] = start;
    table[at + END] = end;
    table[at + KEY_START] = keyStart;
    table[at + KEY_END] = keyEnd;
    table[at + FLAGS] = flags;
    table[at + LINE] = this.line;
    table[at + INDENT] = indent;
    table[at + ORDINAL] = ordinal;
    this.count++;
  }

  /** Takes a finished table of records of one line each. */
  adopt(table: Uint32Array, count: number): void {
    this.#table = table;
    this.count = this.line = count;
  }

  #grow(): void {
    const table = new Uint32Array(FIELDS * Math.max(1, 2 * this.count, this.#expected));
    table.set(this.table);
    this.#table = table;
  }
}

/** Some records of one list, in order. */
export class Batch {
  readonly origin: Origin;
  /** The records, in UTF-8, and after them any keys that are not among their bytes. */
  readonly bytes: Uint8Array;
  readonly table: Uint32Array;
  readonly firstLine: number;
  readonly count: number;
  /** How many records the run had read before the first. */
  firstOrdinal = 0;

  constructor(origin: Origin, bytes: Uint8Array, table: Uint32Array, firstLine: number) {
    this.origin = origin;
    this.bytes = bytes;
    this.table = table;
    this.firstLine = firstLine;
    this.count = table.length / FIELDS;
  }

  /** The same records, with other bytes behind them. */
  with(bytes: Uint8Array, table: Uint32Array): Batch {
    return Object.assign(new Batch(this.origin, bytes, table, this.firstLine), { firstOrdinal: this.firstOrdinal });
  }

  field(index: number, field: number): number {
    return this.table[FIELDS * index + field] as number;
  }

  /** Whether a record has any of these flags. */
  has(index: number, flags: number): boolean {
    return (this.field(index, FLAGS) & flags) !== 0;
  }

  recordAt(index: number): Uint8Array {
    return this.bytes.subarray(this.field(index, START), this.field(index, END));
  }

  keyAt(index: number): Uint8Array {
    return this.bytes.subarray(this.field(index, KEY_START), this.field(index, KEY_END));
  }

  /** Null if the record is blank. */
  rowAt(index: number): Row | null {
    const line = this.firstLine + this.field(index, LINE);
    return Row.read(this.origin, this.recordAt(index), line, 1 + this.field(index, INDENT));
  }
}
