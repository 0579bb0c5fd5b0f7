import { END, FLAGS, HINTED, INDENT, KEY_END, KEY_START, LINE, ORDINAL, START } from "../../../lists/batch-fields";
import { copy, ROW_BYTES, set } from "./table";

const LF: u8 = 0x0a;
const CR: u8 = 0x0d;

/** Where the lines that `split` found end. */
export let splitEnd: u32 = 0;

/** Writes a row of `table` for each line that has its end, as `splitLines` does. Gives their count. */
export function split(bytes: usize, length: u32, table: usize): u32 {
  let count: u32 = 0;
  let start: u32 = 0;
  for (let block: u32 = 0; block < length; block += 16) {
    const vector = v128.load(bytes + block);
    let ends = i8x16.bitmask(v128.or(i8x16.eq(vector, i8x16.splat(LF)), i8x16.eq(vector, i8x16.splat(CR))));
    for (; ends !== 0; ends &= ends - 1) {
      const end = block + ctz(ends);
      // This is the LF of a CRLF.
      if (end < start) continue;
      const isCr = load<u8>(bytes + end) === CR;
      // A CR that comes last may be half of a CRLF.
      if (end + u32(isCr) >= length) break;
      const row = table + count * ROW_BYTES;
      set(row, START, start);
      set(row, END, end);
      set(row, KEY_START, start);
      set(row, KEY_END, end);
      set(row, FLAGS, HINTED);
      set(row, LINE, count);
      set(row, INDENT, 0);
      set(row, ORDINAL, count++);
      start = end + 1 + u32(isCr && load<u8>(bytes + end + 1) === LF);
    }
  }
  splitEnd = start;
  return count;
}

/** Copies spans of `bytes` to `output`, each with a line feed after it, and notes in `ends` where each then ends. */
export function gather(bytes: usize, spans: usize, count: u32, output: usize, ends: usize): u32 {
  let written: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const start = load<u32>(spans + 8 * index);
    const length = load<u32>(spans + 8 * index + 4) - start;
    copy(output + written, bytes + start, length);
    store<u8>(output + written + length, LF);
    written += length + 1;
    store<u32>(ends + 4 * index, written);
  }
  return written;
}
