import type { ReadOptions } from "../lists/list.js";
import { rowsOf } from "../lists/read-list.js";
import type { Row } from "../lists/row.js";
import type { FileOptions } from "./job.js";
import { Sources } from "./source.js";

/**
 * The rows of a file in any format, compressed or not; or of standard input for `"-"`.
 *
 * @example
 * const clicks = [];
 * for await (const row of readList("examples/export.csv")) clicks.push(row.cell("Clicks"));
 * clicks; // => ["120", "31", "8", "5"]
 */
export async function* readList(
  path: string,
  options: ReadOptions & Pick<FileOptions, "sheet"> = {},
): AsyncGenerator<Row, void> {
  const sources = new Sources();
  try {
    yield* rowsOf(await sources.open(path, options));
  } finally {
    sources.close();
  }
}
