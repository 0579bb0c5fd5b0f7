import * as Layout from "./block-layout.js";
import { LOCATED, MAX_ROWS } from "./block-layout.js";
import { ByteWriter, decode, type SpanReader, spanReader } from "./bytes.js";
import { type Origin, Row } from "./row.js";

/** Records of about this many bytes fit the processor's cache, with their columns and their output. */
export const BLOCK_BYTES = 256 * 1024;

/**
 * A run of records from one list. Its bytes hold the records, then any keys and lines that had to be made, and last the
 * output. block-layout.ts describes its columns. A block is reused: it is cleared and filled again.
 */
export class Block extends ByteWriter {
  origin!: Origin;
  /** How many records the block has, blank ones included. */
  count = 0;
  /** Where the last record's line end stops, and the number of the line after it. */
  recordsEnd = 0;
  nextLine = 1;
  // What the stages of the pipeline have found.
  /** Unlike `count`, this leaves out blank records. */
  rows = 0;
  invalidRows = 0;
  /** How many rows have keys that did not fit in memory. */
  spilledRows = 0;
  /** Whether the job has run on the block. If so, the next three fields count its kept rows and locate its output. */
  isSelected = false;
  keptRows = 0;
  outLines = 0;
  outputStart = 0;
  /** Where the JSON of `told` lies in the block's bytes. */
  toldStart = 0;
  toldEnd = 0;

  /** All the columns of 32 bits as one array, so that a column can be chosen by its index. */
  readonly spans: Uint32Array;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  readonly urlStarts: Uint32Array;
  readonly urlEnds: Uint32Array;
  readonly keyStarts: Uint32Array;
  readonly keyEnds: Uint32Array;
  readonly flags: Int32Array;
  readonly indents: Uint32Array;
  readonly hashes: Int32Array;
  readonly groups: Int32Array;
  readonly ranks: Int32Array;
  readonly outStarts: Uint32Array;
  readonly outEnds: Uint32Array;
  readonly lines: Float64Array;
  readonly plannedStarts: Uint32Array;
  readonly plannedEnds: Uint32Array;
  // Only a job on the main thread needs the next four fields, so they are not in shared memory.
  /** Each row's position among all the rows that the job reads. */
  readonly orders = new Float64Array(MAX_ROWS);
  /** For each column that the job sums or ranks by, each row's value or NaN. */
  readonly figures: Float64Array[] = [];
  side = 0;
  absentColumns: readonly (string | number)[] = [];
  #lastingRecords: Uint8Array | undefined;

  constructor({ buffer, byteOffset }: Uint8Array = new Uint8Array(Layout.COLUMNS_BYTES)) {
    super(0);
    const offsets = (column: number): Uint32Array => new Uint32Array(buffer, byteOffset + column, MAX_ROWS);
    const integers = (column: number): Int32Array => new Int32Array(buffer, byteOffset + column, MAX_ROWS);
    this.spans = new Uint32Array(buffer, byteOffset, Layout.PARTITION_ENDS / 4);
    this.starts = offsets(Layout.START);
    this.ends = offsets(Layout.END);
    this.urlStarts = offsets(Layout.URL_START);
    this.urlEnds = offsets(Layout.URL_END);
    this.keyStarts = offsets(Layout.KEY_START);
    this.keyEnds = offsets(Layout.KEY_END);
    this.flags = integers(Layout.FLAGS);
    this.indents = offsets(Layout.INDENT);
    this.hashes = integers(Layout.HASH);
    this.groups = integers(Layout.GROUP);
    this.ranks = integers(Layout.RANK);
    this.outStarts = offsets(Layout.OUT_START);
    this.outEnds = offsets(Layout.OUT_END);
    this.lines = new Float64Array(buffer, byteOffset + Layout.LINE, MAX_ROWS);
    this.plannedStarts = offsets(Layout.PLANNED_START);
    this.plannedEnds = offsets(Layout.PLANNED_END);
  }

  get isFull(): boolean {
    return this.count === MAX_ROWS;
  }

  /** The lines that have been gathered, each with its line end. */
  get output(): Uint8Array {
    return this.since(this.outputStart);
  }

  /** For each row, what the job's result `told`, or null. It is stored as JSON so that any thread can read it. */
  get told(): unknown[] {
    return JSON.parse(decode(this.buffer.subarray(this.toldStart, this.toldEnd)));
  }

  set told(told: unknown[]) {
    this.toldStart = this.length;
    this.write(JSON.stringify(told));
    this.toldEnd = this.length;
  }

  clear(): void {
    this.length = this.count = this.recordsEnd = 0;
    this.rows = this.invalidRows = this.spilledRows = this.keptRows = this.outLines = 0;
    this.isSelected = false;
    this.#lastingRecords = undefined;
  }

  /** A thread calls these before and after it works on the block. Only a block in shared memory overrides them. */
  takeOver(): void {}
  handOver(): void {}

  /** Adds a row for a record that is already in the block's bytes, and returns the row's index. */
  add(start: number, end: number, line: number, indent = 0): number {
    const index = this.count++;
    this.starts[index] = start;
    this.ends[index] = end;
    this.lines[index] = line;
    this.indents[index] = indent;
    this.flags[index] = 0;
    return index;
  }

  locate(index: number, start: number, end: number): void {
    this.urlStarts[index] = start;
    this.urlEnds[index] = end;
    this.flags[index] = LOCATED;
  }

  setFigure(index: number, column: number, figure: number): void {
    this.figures[column] ??= new Float64Array(MAX_ROWS);
    this.figures[column][index] = figure;
  }

  /** Whether a row has any of these flags. */
  has(index: number, flags: number): boolean {
    return ((this.flags[index] as number) & flags) !== 0;
  }

  /** Returns a function that decodes any span of the block's current bytes. */
  spanReader(): SpanReader {
    return spanReader(this.bytes);
  }

  keyAt(index: number): Uint8Array {
    return this.buffer.subarray(this.keyStarts[index], this.keyEnds[index]);
  }

  /** Null if the record is blank. The row's bytes last only until the block is filled again. */
  rowAt(index: number, bytes = this.buffer, text?: string): Row | null {
    const record = bytes.subarray(this.starts[index], this.ends[index]);
    return Row.read(this.origin, record, this.lines[index] as number, 1 + (this.indents[index] as number), text);
  }

  readonly allRows = (): (Row | null)[] => Array.from({ length: this.count }, (_, index) => this.rowAt(index));

  /** The same as `rowAt`, for a program that may keep the row. */
  lastingRowAt(index: number): Row | null {
    this.#lastingRecords ??= this.buffer.slice(0, this.recordsEnd);
    return this.rowAt(index, this.#lastingRecords);
  }
}
