import type { FileHandle } from "node:fs/promises";
import type { RowGroup } from "hyparquet";
import { MAX_RECORD_BYTES } from "../../lists/limits.js";
import { fileError } from "./errors.js";
import { ColumnCursor, compressorsFor } from "./parquet-column.js";
import { readAt, readFooter } from "./parquet-file.js";
import { elementOf, JSON_KEY, type Leaf, namesOf, type Shape } from "./parquet-schema.js";
import { speller } from "./parquet-values.js";

const CHUNK_LENGTH = 64 * 1024;

interface Source {
  file: FileHandle;
  name: string;
  keepsTypes: boolean;
}

export async function* readRows(source: Source): AsyncGenerator<string> {
  const { metadata, row, leaves } = await readFooter(source.file, source.name);
  let total = 0n;
  for (const group of metadata.row_groups) {
    total += group.num_rows;
    if (group.num_rows === 0n) continue;
    if (group.columns.length !== leaves.length) throw new Error("a row group does not fit the schema");
    const cursors: ColumnCursor[] = [];
    for (const leaf of leaves) cursors.push(await openColumn(source, group, leaf));
    const readRow = assembler(row, cursors, source);
    let text = "";
    for (let left = Number(group.num_rows); left > 0; left--) {
      text += `${checked(readRow(), source)}\n`;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = "";
    }
    for (const cursor of cursors) if (!cursor.hasEnded) throw cursor.fault();
    if (text) yield text;
  }
  // Some programs leave the total at 0.
  if (total < metadata.num_rows) throw new Error(`it has ${total} of its ${metadata.num_rows} rows`);
}

async function openColumn({ file, name, keepsTypes }: Source, group: RowGroup, leaf: Leaf): Promise<ColumnCursor> {
  const { meta_data: column, file_path, crypto_metadata } = group.columns[leaf.index] ?? {};
  if (file_path) throw fileError("unreadable", name, "this Parquet file only lists others; name those instead");
  if (crypto_metadata) throw fileError("unreadable", name, "this Parquet file is encrypted; decrypt it first");
  const element = elementOf(leaf);
  if (!column?.codec || column.type !== element.type || String(column.path_in_schema) !== String(namesOf(leaf))) {
    throw new Error("a row group does not fit the schema");
  }
  const compressors = await compressorsFor(column.codec);
  if (!compressors) {
    throw fileError("unreadable", name, `its columns are packed with ${column.codec}; write it with Snappy or zstd`);
  }
  const start = Number(column.dictionary_page_offset || column.data_page_offset);
  const bytes = await readAt(file, start, Number(column.total_compressed_size));
  return new ColumnCursor(leaf, bytes, column, compressors, speller(element, keepsTypes));
}

/** Gives the function that takes the next value of this shape from its columns, as JSON. */
function assembler(shape: Shape, cursors: ColumnCursor[], source: Source): () => string {
  const cursorOf = (leaf: Leaf | undefined) => cursors[leaf?.index ?? 0] as ColumnCursor;
  if (shape.kind === "leaf") {
    const cursor = cursorOf(shape);
    return () => cursor.take();
  }
  if (shape.kind === "struct") {
    const members = shape.fields.map((field, index) => ({
      start: `${index > 0 ? "," : ""}${JSON.stringify(field.name)}:`,
      read: assembler(field.shape, cursors, source),
    }));
    return () => {
      let text = "{";
      for (const { start, read } of members) text += start + read();
      return `${text}}`;
    };
  }

  const own = shape.leaves.map(cursorOf);
  const first = cursorOf(shape.leaves[0]);
  const readValue = assembler(shape.value, cursors, source);
  const absent = (text: string) => {
    for (const cursor of own) cursor.skip();
    return text;
  };
  if (shape.kind === "optional") return () => (first.definition < shape.definition ? absent("null") : readValue());

  const readKey = shape.kind === "map" ? assembler(shape.key, cursors, source) : undefined;
  const readItem = readKey ? () => `${asKey(readKey(), source)}:${readValue()}` : readValue;
  const [open, close] = readKey ? ["{", "}"] : ["[", "]"];
  return () => {
    if (first.definition < shape.definition) return absent(open + close);
    let text = open + readItem();
    while (first.repetition === shape.repetition) text = checked(`${text},${readItem()}`, source);
    return text + close;
  };
}

function asKey(json: string, { keepsTypes }: Source): string {
  return json.startsWith('"') ? json : JSON.stringify(keepsTypes ? JSON_KEY + json : json);
}

function checked(text: string, { name }: Source): string {
  if (text.length <= MAX_RECORD_BYTES) return text;
  throw fileError("too-large", name, `a row is longer than ${MAX_RECORD_BYTES / 2 ** 20} MB`);
}
