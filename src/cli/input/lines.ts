import { MAX_LENGTH } from "../../syntax/core/limits.js";
import { UsageError } from "../errors.js";
import { type Batch, PlainRow, type Row } from "./row.js";

// A row somewhat over the limit for an identifier is passed on as invalid. Past this, the file is no list.
export const MAX_LINE_LENGTH = 4 * MAX_LENGTH;

/** Regroups chunks into blocks of whole lines, each ending in LF whether the file has LF, CRLF or CR. */
export async function* blocksOf(chunks: AsyncIterable<string>, file: string): AsyncGenerator<string> {
  let rest = "";
  let followsCr = false;
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    let text: string = followsCr && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    followsCr = text.endsWith("\r");
    if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) yield rest + text.slice(0, end);
    rest = end > 0 ? text.slice(end) : rest + text;
    if (rest.length > MAX_LINE_LENGTH)
      throw new UsageError(`${file}: too-long: a line has over ${MAX_LINE_LENGTH} characters`);
  }
  if (rest !== "") yield `${rest}\n`;
}

/** Makes a row of each line, a block at a time. */
export async function* readLines(
  chunks: AsyncIterable<string>,
  file: string,
  rowOf: (text: string, file: string, line: number) => Row | null = plainRow,
): AsyncGenerator<Batch> {
  let line = 0;
  for await (const block of blocksOf(chunks, file)) {
    const rows: Row[] = [];
    for (const text of block.slice(0, -1).split("\n")) {
      const row = rowOf(text, file, ++line);
      if (row !== null) rows.push(row);
    }
    yield { rows };
  }
}

export function plainRow(written: string, file: string, line: number): Row | null {
  const text = written.trim();
  return text === "" ? null : new PlainRow(text, file, line, text === written ? 1 : written.indexOf(text) + 1);
}
