import type { KeySet } from "../crawl/key-set.js";
import { NORMAL_URL } from "../normalize/shortcut.js";
import { blocksOf, plainRow } from "./input/lines.js";
import { nameOfFile, readText } from "./input/text.js";
import type { Handler, Run } from "./run.js";

const NORMAL_LINE = new RegExp(`${NORMAL_URL}\\n`, "y");
// A block this long holds a line on which the regex would keep too much backtracking state.
const MAX_BLOCK_LENGTH = 1 << 20;

/** Where each of the normal lines from `start` on begins, and where the last of them ends. */
function normalLinesFrom(block: string, start: number): number[] {
  const starts = [start];
  NORMAL_LINE.lastIndex = start;
  while (NORMAL_LINE.test(block)) starts.push(NORMAL_LINE.lastIndex);
  return starts;
}

/**
 * De-duplicates a list of lines in place in each block. A line that is its own key needs no string and no row: its
 * bytes go straight to the set. The others go to `handle`. About three times as fast as a row for each line.
 */
export function dedupeLines(
  run: Run,
  path: string,
  encoding: string | undefined,
  seen: KeySet,
  handle: Handler,
): Promise<void> {
  const file = nameOfFile(path);
  let line = 0;
  return run.consume(blocksOf(readText(path, encoding), file), (block) => {
    // Latin-1 keeps the offsets, and is right for the lines that are read from here, which are ASCII.
    const { buffer, byteOffset, length } = Buffer.from(block, "latin1");
    const bytes = new DataView(buffer, byteOffset, length);
    const firstLine = line;
    for (let start = 0; start < length; ) {
      const starts = length > MAX_BLOCK_LENGTH ? [start] : normalLinesFrom(block, start);
      for (const repeat of seen.addLines(bytes, starts)) {
        run.output.ascii(block.slice(start, starts[repeat]));
        start = starts[repeat + 1] as number;
      }
      const end = starts.at(-1) as number;
      run.output.ascii(block.slice(start, end));
      line += starts.length - 1;
      if (end === length) break;

      start = block.indexOf("\n", end) + 1;
      const row = plainRow(block.slice(end, start - 1), file, ++line);
      if (row !== null) handle(row, run.inputOf(row));
    }
    run.rows += line - firstLine;
  });
}
