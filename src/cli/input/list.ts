import type { ListFlags } from "../flags.js";
import { type Format, formatOf } from "./format.js";
import { readLines } from "./lines.js";
import { type Row, StatementRow } from "./row.js";
import { nameOfFile, readText } from "./text.js";

/** The rows of a file, a batch at a time. */
export function readList(path: string, flags: ListFlags, formats: readonly Format[]): AsyncIterable<Row[]> {
  const [chunks, file] = [readText(path, flags.encoding), nameOfFile(path)];
  if ((flags.format ?? formatOf(path, formats)) === "nt") {
    return readLines(chunks, file, (text, _, line) => new StatementRow(text, file, line, 1));
  }
  return readLines(chunks, file);
}
