// A workbook of one sheet.
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { inQuotes, ListError } from "../../lists/error.js";
import { textIn } from "../../lists/output/values.js";
import type { TableFormat } from "../output/held-table.js";
import { DECLARATION, PARTS, SHEET_PART } from "./write-parts.js";
import { sheetOf } from "./write-sheet.js";

// Excel's limits. It counts a cell's characters in UTF-16, as JavaScript does.
const MAX_ROWS = 1_048_576;
const MAX_CELL_LENGTH = 32_767;

/** The earliest time that a zip can have, so that the same rows always give the same bytes. */
const MEMBER = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true };

function requireShort(text: string, row: number, column: string): void {
  if (text.length <= MAX_CELL_LENGTH) return;
  const place = `row ${row} of the sheet would have ${text.length} under ${inQuotes(column.slice(0, 80))}`;
  throw new ListError(
    "too-large",
    `a cell of a workbook holds up to 32,767 characters, and ${place}; write CSV or Parquet`,
  );
}

export const xlsxTable: TableFormat = {
  check({ names, values }, number) {
    if (number >= MAX_ROWS)
      throw new ListError("too-large", "a sheet holds up to 1,048,575 rows under its header; write CSV or Parquet");
    for (let index = 0; index < values.length; index++)
      requireShort(textIn(values[index] ?? null), number + 1, names[index] as string);
  },

  async *encode(table) {
    for (const { name } of table.columns) requireShort(name, 1, name);
    const zip = new ZipFile();
    const output = zip.outputStream as Readable;
    const sheet = Readable.from(sheetOf(table), { objectMode: false });
    // yazl joins its streams with `pipe`, which does not pass errors on.
    for (const source of [zip, sheet]) source.on("error", (error: Error) => output.destroy(error));
    for (const [name, xml] of Object.entries(PARTS)) zip.addBuffer(Buffer.from(DECLARATION + xml), name, MEMBER);
    zip.addReadStream(sheet, SHEET_PART, MEMBER);
    zip.end();
    try {
      yield* output;
    } finally {
      sheet.destroy();
    }
  },
};
