import { finished } from "node:stream/promises";
import { type Options, Parser } from "csv-parse";
import { parse } from "csv-parse/sync";
import { MAX_LINE_LENGTH } from "./lines.js";

export interface TableRecord {
  record: string[];
  /** As written, with its line end. */
  raw: string;
}

// Spreadsheets quote TSV, and most other programs write quotes as they come, which a CSV parser cannot tell apart.
// Here a cell is quoted only if it closes properly, and does not hold both a tab and a line break, as swallowed rows do.
const quotedWithout = (barred: string): string => `"[^"${barred}]*(?:""[^"${barred}]*){0,9999}"(?![^\\t\\r\\n])`;
const TSV_CELL = new RegExp(
  `(?:(${quotedWithout("\\t")}|${quotedWithout("\\r\\n")})|([^\\t\\r\\n]*))(\\t|\\r\\n?|\\n|$)`,
  "g",
);

function splitTsv(text: string): TableRecord[] {
  const records: TableRecord[] = [];
  let [record, start] = [[] as string[], 0];
  for (const { 0: whole, 1: quoted, 2: bare = "", 3: ending, index } of text.matchAll(TSV_CELL)) {
    if (start === text.length) break;
    record.push(quoted?.slice(1, -1).replaceAll('""', '"') ?? bare);
    if (ending === "\t") continue;
    records.push({ record, raw: text.slice(start, index + whole.length) });
    [record, start] = [[], index + whole.length];
  }
  return records;
}

async function* tsvRecords(chunks: AsyncIterable<string>): AsyncGenerator<TableRecord[]> {
  let rest = "";
  try {
    for await (const chunk of chunks) {
      rest += chunk;
      if (rest.length > MAX_LINE_LENGTH) throw new RangeError("the record is too long");
      if (!chunk.includes("\t")) continue;
      // The next chunk can only change what follows the last tab.
      const records = splitTsv(rest);
      const unsettled = records.splice(records.findLastIndex(({ raw }) => raw.includes("\t")));
      rest = unsettled.map(({ raw }) => raw).join("");
      yield records;
    }
  } catch (error) {
    yield splitTsv(rest.slice(0, rest.lastIndexOf("\n") + 1));
    throw error;
  }
  yield splitTsv(rest);
}

function csvOptions(delimiter: string | null): Options {
  return {
    delimiter: delimiter ?? "\0",
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_quotes: true,
    relax_column_count: true,
  };
}

async function* csvRecords(chunks: AsyncIterable<string>, delimiter: string | null): AsyncGenerator<TableRecord[]> {
  const records: TableRecord[] = [];
  const parser = new Parser({ ...csvOptions(delimiter), raw: true, max_record_size: MAX_LINE_LENGTH });
  const outcome = finished(parser.on("data", (record: TableRecord) => records.push(record))).catch(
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

/** The records of each chunk. Those before a fault come out first. Without a delimiter, each has one cell. */
export function recordsOf(chunks: AsyncIterable<string>, delimiter: string | null): AsyncGenerator<TableRecord[]> {
  return delimiter === "\t" ? tsvRecords(chunks) : csvRecords(chunks, delimiter);
}

/** The cells of the first records of a text, which may stop anywhere. */
export function firstRecords(sample: string, delimiter: string, count: number): string[][] {
  if (delimiter !== "\t") return parse(sample, { ...csvOptions(delimiter), to: count, skip_records_with_error: true });
  const records = splitTsv(sample).slice(0, count);
  return records.map(({ record }) => record);
}
