import type { ReadOptions } from "../lists/formats/index.js";
import { READ_OPTIONS } from "../lists/option-names.js";
import { rowsByBlock } from "../lists/read-list.js";
import type { Row } from "../lists/row.js";
import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import type { FileOptions } from "./options.js";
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
  refuseUnknownOptions(options, [...READ_OPTIONS, "sheet"], "readList");
  const sources = new Sources();
  try {
    for await (const rows of rowsByBlock(await sources.open(path, options))) for (const row of rows) yield row;
  } finally {
    sources.close();
  }
}
