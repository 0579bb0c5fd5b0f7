import type { ProblemCode } from "../../syntax/core/codes.js";
import { UsageError } from "../errors.js";
import { peek } from "./bytes.js";
import { recordsOf } from "./records.js";
import { type Batch, faultyRow, type Row } from "./row.js";
import { filledCells, type Layout, layoutOf } from "./table-layout.js";
import { hasStrayQuote, lineBreaksIn, TableRow } from "./table-row.js";

const SAMPLE_LENGTH = 32_768;

/** The rows of a CSV or TSV file. Empty ones are skipped. */
export async function* readTable(
  text: AsyncIterable<string>,
  file: string,
  delimiters: readonly string[],
  column?: string,
): AsyncGenerator<Batch> {
  const [head, chunks] = await peek(text, (taken) => taken.join("").trimStart().length >= SAMPLE_LENGTH);
  const sample = head.join("");
  if (sample.trim() === "") return;
  const layout = layoutOf(sample, delimiters, column, file);

  let [index, nextLine] = [0, 1];
  try {
    for await (const records of recordsOf(chunks, layout.delimiter)) {
      const batch = { rows: [] as Row[], notes: [] as string[], header: undefined as string | undefined };
      for (const { record, raw } of records) {
        const written = raw.replace(/\r?\n?$/, "");
        const [line, position] = [nextLine, index++ - layout.preamble];
        nextLine += 1 + lineBreaksIn(written);
        if (filledCells(record) === 0) continue;
        if (position < 0) batch.notes.push(`${file}:${line}:1: skipped: this line stands above the header`);
        else if (position === 0 && layout.hasHeader) batch.header = written;
        else batch.rows.push(rowOf(record, written, layout, file, line));
      }
      yield batch;
    }
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`${file}:${nextLine}:1: this row never ends; a quote may open in it and not close`);
  }
}

function rowOf(cells: string[], written: string, layout: Layout, file: string, line: number): Row {
  const faulty = (code: ProblemCode, message: string): Row => faultyRow(written, file, line, code, message);
  if (hasStrayQuote(cells, written))
    return faulty("stray-quote", "a quote opens a cell and does not close it; it may have swallowed the next rows");
  // An unquoted delimiter in the identifier would cut it short, and merge it with others.
  if (layout.hasHeader && filledCells(cells.slice(layout.width)) > 0)
    return faulty("row-too-wide", "the row has more cells than the header; one may lack its quotes");
  if (!cells[layout.column]?.trim()) return faulty("identifier-missing", `column ${layout.column + 1} is empty`);
  return new TableRow(cells, written, layout, file, line);
}
