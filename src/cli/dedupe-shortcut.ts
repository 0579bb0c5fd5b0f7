import { matchEnd } from "../core/text.js";
import type { KeySet } from "../crawl/key-set.js";
import { NORMAL_URL } from "../normalize/shortcut.js";
import { blocksOf, plainRow } from "./input/lines.js";
import { nameOfFile, readText } from "./input/text.js";
import type { Handler, Run } from "./run.js";

const NORMAL_LINE = new RegExp(`${NORMAL_URL}\\n`, "y");
// A block this long holds a line on which the regex would keep too much backtracking state.
const MAX_BLOCK_LENGTH = 1 << 20;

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
    let unwritten = 0;
    for (let start = 0; start < length; line++) {
      let end = length > MAX_BLOCK_LENGTH ? start : matchEnd(NORMAL_LINE, block, start);
      const isNormal = end > start;
      if (!isNormal || !seen.addBytes(bytes, start, end - 1)) {
        if (unwritten < start) run.output.result(block.slice(unwritten, start), "");
        if (!isNormal) {
          end = block.indexOf("\n", start) + 1;
          const row = plainRow(block.slice(start, end - 1), file, line + 1);
          if (row !== null) handle(row, run.inputOf(row));
        }
        unwritten = end;
      }
      start = end;
    }
    run.output.result(block.slice(unwritten), "");
    run.rows += line - firstLine;
  });
}
