import type { ListFlags } from "../flags.js";
import { readLines } from "./lines.js";
import type { Row } from "./row.js";
import { nameOfFile, readText } from "./text.js";

/** The rows of a file, a batch at a time. */
export function readList(path: string, flags: ListFlags): AsyncIterable<Row[]> {
  return readLines(readText(path, flags.encoding), nameOfFile(path));
}
