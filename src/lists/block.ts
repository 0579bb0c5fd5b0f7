import * as Layout from "./block-layout.js";
import { LOCATED, MAX_ROWS } from "./block-layout.js";
import { ByteWriter, decode, type SpanReader, spanReader } from "./bytes.js";
import { type Origin, Row } from "./row.js";

/** Records of about this many bytes fit the processor's cache, with their columns and their output. */
export const BLOCK_BYTES = 256 * 1024;

/**
 * Some records of one list, in order. Its bytes hold the records, then any keys and lines that are not among them, and
 * last the output. block-layout.ts describes its columns. One block is filled again and again.
 */
export class Block extends ByteWriter {
  origin!: Origin;
  /** How many records it has. */
  count = 0;
  /** Where the last record's line end stops, and the number of the line after it. */
  recordsEnd = 0;
  nextLine = 1;
  // What the stages of the pipeline have found.
  /** Unlike `count`, this leaves out blank records. */
  rows = 0;
  invalidRows = 0;
  /** The rows whose keys found no room in memory. */
  spilledRows = 0;
  /** Whether the job has been run on it. If so, these are the rows that it kept, and their lines. */
  isSelected = false;
  keptRows = 0;
  outLines = 0;
  outputStart = 0;
  /** The span of `told` among its bytes. */
  toldStart = 0;
  toldEnd = 0;

  /** The columns as one. */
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
  // Only a job on the main thread needs the next four, so they are not shared.
  /** Each row's number among all that the job reads. */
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

  /** What the job has told of each row, or null. It is kept as JSON, which any thread can read. */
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

  /** Called when a thread has taken the block for a stage, and before it lets go. Only a shared block has work to do. */
  takeOver(): void {}
  handOver(): void {}

  /** Adds a row for a record that is among its bytes, and gives the row's index. */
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

  /** Gives the text of any span of the bytes that it has now. */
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
