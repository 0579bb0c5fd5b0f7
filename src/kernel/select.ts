import { COLUMN, FLAGS, KNOWN, MAX_RANK, OUT_END, OUT_START, RANK } from "../lists/block-layout";
import { COPIED, DROPPED, IS_AMONG_FIRST, IS_KNOWN, VERDICTS } from "./addresses";
import { copy } from "./bytes";

/** How many lines the block has, after the last call of `selectAlike`. */
export let outLines: u32 = 0;

/**
 * The address in `VERDICTS` of the verdict on rows like this row. Of a row's rank, the job cares only whether it is
 * among the first `ranks` of its group.
 */
export function verdictOf(columns: usize, index: u32, ranks: u32): usize {
  const rank = load<u32>(columns + 4 * index, RANK);
  const standing = IS_KNOWN * u32((rank & KNOWN) !== 0) + IS_AMONG_FIRST * u32((rank & MAX_RANK) < ranks);
  return VERDICTS + standing + load<u32>(columns + 4 * index, FLAGS);
}

/**
 * Keeps or drops rows by the job's cached verdicts on similar rows. Gives the index of the first row that has no
 * verdict yet, or `count`.
 */
export function selectAlike(columns: usize, start: u32, count: u32, ranks: u32, lines: u32): u32 {
  let index = start;
  for (; index < count; index++) {
    const verdict: u32 = load<u8>(verdictOf(columns, index, ranks));
    if (verdict === 0) break;
    // The span is stored even for a dropped row, since the processor would often mispredict a branch here.
    const span = columns + 4 * index + COLUMN * (max<u32>(verdict, COPIED) - COPIED);
    store<u32>(columns + 4 * lines, load<u32>(span), OUT_START);
    store<u32>(columns + 4 * lines, load<u32>(span, COLUMN), OUT_END);
    lines += u32(verdict !== DROPPED);
  }
  outLines = lines;
  return index;
}

/** Copies the lines that a block is to write to `output`, and gives where they end. `lineEnd` is one byte or two. */
export function gather(columns: usize, bytes: usize, count: u32, output: u32, lineEnd: u32): u32 {
  const lineEndLength: u32 = lineEnd > 0xff ? 2 : 1;
  let end = output;
  for (let line = columns; line < columns + 4 * count; line += 4) {
    const start = load<u32>(line, OUT_START);
    const length = load<u32>(line, OUT_END) - start;
    copy(bytes + end, bytes + start, length);
    store<u16>(bytes + end + length, lineEnd);
    end += length + lineEndLength;
  }
  return end;
}
