// A stored value where it lies, so that most values are copied without being decoded.
import { isUtf8 } from "node:buffer";
import type { ParquetType } from "hyparquet";
import { decode } from "../../lists/bytes.js";
import type { Stored } from "./values.js";

export interface Span {
  readonly view: DataView;
  readonly start: number;
  readonly end: number;
}

export function bytesIn({ view, start, end }: Span): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset + start, end - start);
}

export function storedIn(span: Span, type: ParquetType | undefined): Stored {
  const { view, start } = span;
  switch (type) {
    case "BOOLEAN":
      return view.getUint8(start) !== 0;
    case "INT32":
      return view.getInt32(start, true);
    case "INT64":
      return view.getBigInt64(start, true);
    case "FLOAT":
      return view.getFloat32(start, true);
    case "DOUBLE":
      return view.getFloat64(start, true);
    default:
      return bytesIn(span);
  }
}

/** Whether text is not empty, and has no white space at either end. */
export function isTrimmed(span: Span): boolean {
  const { view, start, end } = span;
  if (start === end) return false;
  const hasVisibleEnds = view.getInt8(start) > 0x20 && view.getInt8(end - 1) > 0x20;
  return hasVisibleEnds || /^\S(?:.*\S)?$/s.test(decode(bytesIn(span)));
}

/** Whether bytes can stand between the quotes of a JSON string as they are. They are tested four at a time. */
export function needsNoEscape(span: Span): boolean {
  const { view, start, end } = span;
  let bits = 0;
  let escapes = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true);
    bits |= word;
    escapes |= escapesIn(word);
  }
  for (; at < end; at++) {
    const byte = view.getUint8(at);
    bits |= byte;
    escapes |= escapesIn(byte | 0x20202000);
  }
  return escapes === 0 && ((bits & 0x80808080) === 0 || isUtf8(bytesIn(span)));
}

/** Not 0 if a word has a control, a quote or a backslash. A subtraction sets the top bit of a byte that is too small. */
function escapesIn(word: number): number {
  const controls = word - 0x20202020;
  const quotes = (word ^ 0x22222222) - 0x01010101;
  const backslashes = (word ^ 0x5c5c5c5c) - 0x01010101;
  return (controls | quotes | backslashes) & ~word & 0x80808080;
}
