// A stored value where it lies, so that most values are copied without being decoded.
import { isUtf8 } from "node:buffer";
import type { ParquetType } from "hyparquet";
import { type ByteWriter, bytesIn, decode, QUOTE, type Span } from "../../lists/bytes.js";
import type { Stored } from "./values.js";

const HIGH_BITS = 0x80808080 | 0;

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

/** Writes text as a JSON string if it needs no escape, and says whether it did. It tests and copies four bytes at a time. */
export function copyAsString(out: ByteWriter, span: Span): boolean {
  const { view, start, end } = span;
  out.reserve(end - start + 5);
  const { view: target, length } = out;
  const shift = length + 1 - start;
  let bits = 0;
  let escapes = 0;
  for (let at = start; at + 4 < end; at += 4) {
    const word = view.getInt32(at, true);
    target.setInt32(at + shift, word, true);
    bits |= word;
    escapes |= escapesIn(word);
  }
  // The last word overlaps the one before.
  const last = end - start < 4 ? shortWord(span) : view.getInt32(end - 4, true);
  target.setInt32(Math.max(start, end - 4) + shift, last, true);
  if ((escapes | escapesIn(last)) !== 0 || (((bits | last) & HIGH_BITS) !== 0 && !isUtf8(bytesIn(span)))) return false;
  target.setUint8(length, QUOTE);
  target.setUint8(end + shift, QUOTE);
  out.length = end + shift + 1;
  return true;
}

/** Up to three bytes, filled up with spaces. */
function shortWord({ view, start, end }: Span): number {
  let word = 0x20202020;
  for (let at = end - 1; at >= start; at--) word = (word << 8) | view.getUint8(at);
  return word;
}

/** Not 0 if a word has a control, a quote or a backslash. A subtraction sets the top bit of a byte that is too small. */
function escapesIn(word: number): number {
  const controls = word - 0x20202020;
  const quotes = (word ^ 0x22222222) - 0x01010101;
  const backslashes = (word ^ 0x5c5c5c5c) - 0x01010101;
  return (controls | quotes | backslashes) & ~word & HIGH_BITS;
}
