// The rows of a Parquet file as records, in one of three forms: lines of JSON, packed rows (packed.ts), or bare identifiers.
import { BLOCK_BYTES, Block } from "../../lists/block.js";
import { bytesIn, LF } from "../../lists/bytes.js";
import { checkRowLength, readingError } from "../reading.js";
import { type ColumnCursor, openColumn } from "./column.js";
import type { ParquetFile } from "./file.js";
import { JsonRenderer } from "./json.js";
import { packColumn } from "./packed.js";
import { damageIn, type Field, type Leaf, leafAt, leavesOf } from "./schema.js";
import { isTrimmed } from "./span.js";

/** Fills an empty block with the rows after `line`. */
type Fill = (line: number, lastLine: number) => void;
/** Writes the record of the row at `index`. If the identifier stands in the record unescaped, its span is noted too. */
type WriteRow = (index: number) => void;

/** Some fields of each row, as JSON. Only their columns are read. `path` leads to the identifier. */
export function jsonBlocks(file: ParquetFile, fields: Field[], path: readonly string[]): AsyncIterable<Block> {
  return blocksOf(file, leavesOf(fields), (cursors, block) => {
    const renderer = new JsonRenderer(cursors, path, block);
    return rowByRow(block, (index) => {
      const found = renderer.row(fields);
      if (!found?.text) return;
      const { start, end, text } = found;
      // A string that has escapes, or that is given in base64, is longer than its stored bytes and two quotes.
      if (end - start === text.end - text.start + 2 && isTrimmed(text)) block.locate(index, start + 1, end - 1);
    });
  });
}

export function packedBlocks(file: ParquetFile, path: readonly string[]): AsyncIterable<Block> {
  const leaf = leafAt(file.fields, path);
  return blocksOf(file, leavesOf(file.fields), (cursors, block) =>
    rowByRow(block, (index) => {
      const rowStart = block.length;
      for (const cursor of cursors) {
        const value = packColumn(block, cursor, rowStart);
        if (cursor.leaf === leaf && leaf.isText && value !== null && isTrimmed(value))
          block.locate(index, block.length - (value.end - value.start), block.length);
      }
    }),
  );
}

/** The text of one column that is in no list or map, with nothing for a null. */
export function identifierBlocks(file: ParquetFile, leaf: Leaf): AsyncIterable<Block> {
  return blocksOf(file, [leaf], (cursors, block) => (line, lastLine) => {
    const cursor = cursors[leaf.index] as ColumnCursor;
    // In a page, most values lie one after another with only a length between them, so each such run is copied at once.
    let run = { view: block.view, start: 0, end: 0 };
    while (line + block.count < lastLine && block.length + run.end - run.start < BLOCK_BYTES && !block.isFull) {
      const value = cursor.take();
      if (value === null) {
        block.add(0, 0, line + block.count + 1);
        continue;
      }
      const { view, start, end } = value;
      checkRowLength(end - start);
      if (view !== run.view || start !== run.end + 4) {
        block.copy(run.view, run.start, run.end);
        run = { view, start, end };
      }
      run.end = end;
      const shift = block.length - run.start;
      const index = block.add(start + shift, end + shift, line + block.count + 1);
      if (isTrimmed(value)) block.locate(index, start + shift, end + shift);
    }
    block.write(bytesIn(run));
  });
}

function rowByRow(block: Block, writeRow: WriteRow): Fill {
  return (line, lastLine) => {
    while (line + block.count < lastLine && block.length < BLOCK_BYTES && !block.isFull) {
      const start = block.length;
      const index = block.add(start, start, line + block.count + 1);
      writeRow(index);
      checkRowLength(block.length - start);
      block.ends[index] = block.length;
      block.writeByte(LF);
    }
  };
}

async function* blocksOf(
  { path, name, metadata, fields }: ParquetFile,
  leaves: readonly Leaf[],
  fillOf: (cursors: ColumnCursor[], block: Block) => Fill,
): AsyncGenerator<Block> {
  const width = leavesOf(fields).length;
  const block = new Block();
  let line = 0;
  try {
    for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows !== 0n)) {
      if (group.columns.length !== width) throw new Error("a row group does not fit the schema");
      const cursors: ColumnCursor[] = [];
      for (const leaf of leaves) cursors[leaf.index] = await openColumn(path, group.columns[leaf.index], leaf);
      const fill = fillOf(cursors, block);
      const lastLine = line + Number(group.num_rows);
      do {
        block.clear();
        fill(line, lastLine);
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
