import { UsageError } from "../errors.js";
import type { ListFlags } from "../flags.js";
import { nameOfFile } from "./bytes.js";
import type { Format } from "./format.js";
import { jsonRows } from "./json-lines.js";
import { readLines } from "./lines.js";
import { type Batch, StatementRow } from "./row.js";
import { readText } from "./text.js";

/** The rows of a file, a batch at a time. */
export async function* readList(path: string, format: Format, { encoding, column }: ListFlags): AsyncGenerator<Batch> {
  const [chunks, file] = [readText(path, encoding), nameOfFile(path)];
  if (format === "csv" || format === "tsv") {
    const { readTable } = await import("./table.js");
    yield* readTable(chunks, file, format === "tsv" ? ["\t"] : [",", ";", "\t", "|"], column);
  } else if (format === "jsonl") {
    yield* readLines(chunks, file, jsonRows(column));
  } else if (column !== undefined) {
    throw new UsageError(`${file}: --column needs a table; name its format with --format`);
  } else {
    yield* readLines(
      chunks,
      file,
      format === "nt" ? (text, _, line) => new StatementRow(text, file, line, 1) : undefined,
    );
  }
}
