// The rows of a Parquet file as records, in one of two forms: lines of JSON, or packed rows (packed.ts).
import { BLOCK_BYTES, Block } from "../../lists/block.js";
import { LF } from "../../lists/bytes.js";
import { checkRowLength, readingError } from "../reading.js";
import { type ColumnCursor, openColumn } from "./column.js";
import type { ParquetFile } from "./file.js";
import { JsonRenderer } from "./json.js";
import { packColumn } from "./packed.js";
import { damageIn, type Field, leafAt } from "./schema.js";
import { isTrimmed, isUtf8In } from "./span.js";

/** Writes the record of the row at `index`, and locates its identifier if that stands there as it is. */
type WriteRow = (index: number) => void;

/** Some fields of each row, as JSON. Only their columns are read. `path` leads to the identifier. */
export function jsonBlocks(file: ParquetFile, fields: Field[], path: readonly string[]): AsyncIterable<Block> {
  return blocksOf(file, fields, (cursors, block) => {
    const renderer = new JsonRenderer(cursors, path, block);
    return (index) => {
      const found = renderer.row(fields);
      if (!found?.text) return;
      const { start, end, text } = found;
      // A string that has escapes, or that is given in base64, is longer than its stored bytes and two quotes.
      if (end - start === text.end - text.start + 2 && isTrimmed(text)) block.locate(index, start + 1, end - 1);
    };
  });
}

export function packedBlocks(file: ParquetFile, path: readonly string[]): AsyncIterable<Block> {
  const leaf = leafAt(file.fields, path);
  return blocksOf(file, file.fields, (cursors, block) => (index) => {
    const rowStart = block.length;
    for (const cursor of cursors) {
      const value = packColumn(block, cursor, rowStart);
      if (cursor.leaf === leaf && leaf.isText && value !== null && isTrimmed(value) && isUtf8In(value))
        block.locate(index, block.length - (value.end - value.start), block.length);
    }
  });
}

async function* blocksOf(
  { path, name, metadata, fields: all }: ParquetFile,
  fields: Field[],
  writerOf: (cursors: ColumnCursor[], block: Block) => WriteRow,
): AsyncGenerator<Block> {
  const width = all.flatMap((field) => field.leaves).length;
  const leaves = fields.flatMap((field) => field.leaves);
  const block = new Block();
  let line = 0;
  try {
    for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows !== 0n)) {
      if (group.columns.length !== width) throw new Error("a row group does not fit the schema");
      const cursors: ColumnCursor[] = [];
      for (const leaf of leaves) cursors[leaf.index] = await openColumn(path, group.columns[leaf.index], leaf);
      const writeRow = writerOf(cursors, block);
      const lastLine = line + Number(group.num_rows);
      do {
        fill(block, writeRow, line, lastLine);
        line += block.count;
        const unfinished = leaves.find(({ index }) => !cursors[index]?.hasEnded);
        if (line >= lastLine && unfinished) throw damageIn(unfinished);
        yield block;
      } while (line < lastLine);
    }
    // Some programs leave the total at 0.
    if (line < metadata.num_rows) throw new Error(`it has ${line} of its ${metadata.num_rows} rows`);
  } catch (error) {
    throw readingError(error, name, "Parquet file");
  }
}

/** Fills the block anew with the rows after `line`. */
function fill(block: Block, writeRow: WriteRow, line: number, lastLine: number): void {
  block.clear();
  while (line + block.count < lastLine && block.length < BLOCK_BYTES && !block.isFull) {
    const start = block.length;
    const index = block.add(start, start, line + block.count + 1);
    writeRow(index);
    checkRowLength(block.length - start);
    block.ends[index] = block.length;
    block.writeByte(LF);
  }
}
