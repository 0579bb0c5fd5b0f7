import type { KeySet } from "../lists/key-set.js";
import { NORMAL_URL } from "../meaning/normalize/shortcut.js";
import { isAscii } from "../syntax/core/text.js";
import { nameOfFile } from "./input/bytes.js";
import { plainRow } from "./input/lines.js";
import { sieve } from "./input/sieve.js";
import { decoderFor } from "./input/text.js";
import type { Handler, Run } from "./run.js";

/**
 * De-duplicates lines of UTF-8 in place in each block. A line that is its own key needs no decoding and no row: its bytes
 * go straight to the set. The others go to `handle`. On one thread, that saves a fifth of the time.
 */
export async function dedupeLines(run: Run, path: string, seen: KeySet, handle: Handler): Promise<void> {
  const file = nameOfFile(path);
  const decode = await decoderFor(path);
  let bytes = Buffer.alloc(0);
  let linesBefore = 0;
  return run.consume(sieve(path, NORMAL_URL), ({ text, ends }) => {
    if (bytes.length < text.length) bytes = Buffer.alloc(2 * text.length);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.write(text, "latin1"));
    for (let index = 0, start = 0; index < ends.length; index++) {
      const starts = [start];
      while (index < ends.length && (ends[index] as number) > 0) starts.push(ends[index++] as number);
      for (const repeat of seen.addLines(view, starts)) {
        run.output.ascii(text.slice(start, starts[repeat]));
        start = starts[repeat + 1] as number;
      }
      const end = starts.at(-1) as number;
      run.output.ascii(text.slice(start, end));
      if (index === ends.length) break;

      start = -(ends[index] as number);
      const written = text.slice(end, start - 1);
      const row = plainRow(
        isAscii(written) ? written : decode(bytes.subarray(end, start - 1), true),
        file,
        linesBefore + index + 1,
      );
      if (row !== null) handle(row, run.inputOf(row));
    }
    linesBefore += ends.length;
    run.rows += ends.length;
  });
}
