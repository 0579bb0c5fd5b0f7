// A packed row is the record of a Parquet row that will be written as Parquet again. It holds the row's entries, column
// after column. An entry is a tag, its definition and repetition levels (16 bits each), and the length and bytes of any value.
// An entry with the repetition level 0 starts the next column, and a line feed in place of a tag ends the row.
import { type ByteWriter, concat, LF, type Span } from "../../lists/bytes.js";
import { checkRowLength } from "../reading.js";
import type { ColumnCursor } from "./column.js";
import type { FullPage } from "./page.js";

const NO_VALUE = 0;
const HAS_VALUE = 1;
const HEAD_LENGTH = 5;
/** Bytes follow their length, which has 32 bits. */
const BYTES_OFFSET = HEAD_LENGTH + 4;

/** The entries that have been unpacked for one column. Their room is used again once `count` has been set to 0. */
export class Entries {
  count = 0;
  private starts: Uint32Array = new Uint32Array(16);
  private ends: Uint32Array = new Uint32Array(16);
  private definitionLevels: Uint32Array = new Uint32Array(16);
  private repetitionLevels: Uint32Array = new Uint32Array(16);

  add(start: number, end: number, definition: number, repetition: number): void {
    const at = this.count++;
    if (at === this.starts.length) this.grow();
    this.starts[at] = start;
    this.ends[at] = end;
    this.definitionLevels[at] = definition;
    this.repetitionLevels[at] = repetition;
  }

  /** The entries as a page. `view` holds the packed rows from which they were unpacked. */
  page(view: DataView): FullPage {
    const { count } = this;
    return {
      view,
      starts: this.starts.subarray(0, count),
      ends: this.ends.subarray(0, count),
      definitionLevels: this.definitionLevels.subarray(0, count),
      repetitionLevels: this.repetitionLevels.subarray(0, count),
    };
  }

  private grow(): void {
    for (const name of ["starts", "ends", "definitionLevels", "repetitionLevels"] as const) {
      const larger = new Uint32Array(2 * this[name].length);
      larger.set(this[name]);
      this[name] = larger;
    }
  }
}

export function packEntry(out: ByteWriter, value: Span | string | null, definition: number, repetition: number): void {
  out.reserve(BYTES_OFFSET);
  const { view, length: at } = out;
  view.setUint8(at, value === null ? NO_VALUE : HAS_VALUE);
  view.setUint16(at + 1, definition, true);
  view.setUint16(at + 3, repetition, true);
  out.length += value === null ? HEAD_LENGTH : BYTES_OFFSET;
  if (value === null) return;
  if (typeof value === "string") out.write(value);
  else out.copy(value.view, value.start, value.end);
  out.view.setUint32(at + HEAD_LENGTH, out.length - at - BYTES_OFFSET, true);
}

/** Packs the entries that a column has for the next row, which starts at `rowStart`. Gives the last one's value. */
export function packColumn(out: ByteWriter, cursor: ColumnCursor, rowStart: number): Span | null {
  for (;;) {
    const { definition, repetition } = cursor;
    const value = cursor.take();
    packEntry(out, value, definition, repetition);
    checkRowLength(out.length - rowStart);
    if (cursor.repetition === 0) return value;
  }
}

/** Adds the row at `start` to the columns, and gives where it ends. */
export function unpackRow(view: DataView, start: number, columns: readonly Entries[]): number {
  const { byteLength } = view;
  let at = start;
  let index = -1;
  while (at < byteLength && view.getUint8(at) !== LF) {
    const tag = view.getUint8(at);
    const repetition = view.getUint16(at + 3, true);
    if (repetition === 0) index++;
    const column = columns[index];
    if (column === undefined || tag > HAS_VALUE) throw new Error("the row has columns that the schema lacks");
    const valueStart = at + (tag === HAS_VALUE ? BYTES_OFFSET : HEAD_LENGTH);
    const end = valueStart + (tag === HAS_VALUE ? view.getUint32(at + HEAD_LENGTH, true) : 0);
    column.add(valueStart, end, view.getUint16(at + 1, true), repetition);
    at = end;
  }
  if (index !== columns.length - 1) throw new Error("the row lacks columns of the schema");
  return at;
}

/** A packed row with other bytes in place of the value that it has from `start` to `end`. */
export function withValue(row: Uint8Array, start: number, end: number, value: Uint8Array): Uint8Array {
  const bytes = concat([row.subarray(0, start), value, row.subarray(end)]);
  new DataView(bytes.buffer).setUint32(start - BYTES_OFFSET + HEAD_LENGTH, value.length, true);
  return bytes;
}
