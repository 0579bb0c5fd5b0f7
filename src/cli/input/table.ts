import { finished } from "node:stream/promises";
import { Parser } from "csv-parse";
import { UsageError } from "../errors.js";
import { peek } from "./bytes.js";
import { MAX_LINE_LENGTH } from "./lines.js";
import { type Batch, faultyRow, type Row } from "./row.js";
import { csvOptions, filledCells, type Layout, layoutOf } from "./table-layout.js";
import { lineBreaksIn, TableRow } from "./table-row.js";

const SAMPLE_LENGTH = 32_768;

interface CsvRecord {
  record: string[];
  raw: string;
}

/** The records of each chunk. Those before a fault come out first. */
async function* recordsOf(chunks: AsyncIterable<string>, delimiter: string | null): AsyncGenerator<CsvRecord[]> {
  const records: CsvRecord[] = [];
  const parser = new Parser({ ...csvOptions(delimiter), raw: true, max_record_size: MAX_LINE_LENGTH });
  const outcome = finished(parser.on("data", (record: CsvRecord) => records.push(record))).catch(
    (error: Error) => error,
  );
  for await (const chunk of chunks) {
    if (await new Promise((done) => parser.write(chunk, done))) break;
    yield records.splice(0);
  }
  parser.end();
  const error = await outcome;
  yield records;
  if (error) throw error;
}

/** The rows of a CSV or TSV file. Empty ones are skipped. */
export async function* readTable(
  text: AsyncIterable<string>,
  file: string,
  delimiters: readonly string[],
  column?: string,
): AsyncGenerator<Batch> {
  const [head, chunks] = await peek(text, (taken) => taken.join("").length >= SAMPLE_LENGTH);
  const layout = layoutOf(head.join(""), delimiters, column, file);
  if (layout === null) return;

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
    throw new UsageError(`${file}:${nextLine}:1: a quote opens in this row and never closes`);
  }
}

function rowOf(cells: string[], written: string, layout: Layout, file: string, line: number): Row {
  // An unquoted delimiter in the identifier would cut it short, and merge it with others.
  if (layout.hasHeader && filledCells(cells.slice(layout.width)) > 0) {
    return faultyRow(
      written,
      file,
      line,
      "row-too-wide",
      "the row has more cells than the header; one may lack its quotes",
    );
  }
  if (!cells[layout.column]?.trim())
    return faultyRow(written, file, line, "identifier-missing", `column ${layout.column + 1} is empty`);
  return new TableRow(cells, written, layout, file, line);
}
