// Writes one column of a row group. hyparquet-writer's own function for that needs an object for each value.
import type { ColumnChunk } from "hyparquet";
import type { ByteWriter as FileWriter } from "hyparquet-writer";
import { writeDataPageV2 } from "hyparquet-writer/src/datapage.js";
import { useDictionary, writeDictionaryPage } from "hyparquet-writer/src/dictionary.js";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { ByteWriter } from "../../lists/bytes.js";
import type { FullPage } from "./page.js";
import { damageIn, type Leaf, storedElementOf } from "./schema.js";

type PageData = Parameters<typeof writeDataPageV2>[0]["pageData"];
type LibraryColumn = Parameters<typeof writeDataPageV2>[0]["column"];

const PAGE_LENGTH = 1024 * 1024;
/** So many entries, spread over the column, show whether its values repeat. */
const SAMPLE_SIZE = 1000;

const plain = new ByteWriter();

/**
 * `latin1` is the bytes of the entries' view as text. The column gets no statistics, since a minimum and a maximum depend
 * on the logical type.
 */
export function writeChunk(writer: FileWriter, leaf: Leaf, entries: FullPage, latin1: string): ColumnChunk {
  const { starts, definitionLevels, repetitionLevels } = entries;
  const isBoolean = leaf.element.type === "BOOLEAN";
  const start = BigInt(writer.offset);
  requireWidth(leaf, entries);
  const { dictionary, indexes } = dictionaryOf(leaf, entries, latin1);
  const keys = dictionary?.map((key) => Buffer.from(key, "latin1"));
  let size = keys ? writeDictionaryPage(writer, columnOf(leaf, leaf.width), keys) : 0;
  const dataStart = BigInt(writer.offset);
  const encoding = indexes ? "RLE_DICTIONARY" : isBoolean && starts.length > 16 ? "RLE" : "PLAIN";

  for (let from = 0, to = 0; from < starts.length; from = to) {
    to = pageEnd(leaf, entries, from, indexes ? 4 : isBoolean ? 1 / 8 : undefined);
    const levels = definitionLevels.subarray(from, to);
    const booleanAt = (at: number): boolean => entries.view.getUint8(starts[from + at] as number) !== 0;
    const values =
      indexes?.slice(from, to) ??
      (isBoolean ? Array.from(levels, (level, at) => (level === leaf.definition ? booleanAt(at) : null)) : undefined);
    // The library copies fixed bytes as they are, so it gets a whole page of plain values as one.
    const bytes = values ? undefined : plainValues(leaf, entries, from, to);
    const pageData = {
      values: values ?? (bytes?.length ? [bytes] : []),
      definitionLevels: levels,
      repetitionLevels: repetitionLevels.subarray(from, to),
      maxDefinitionLevel: leaf.definition,
    };
    size += writeDataPageV2({
      writer,
      column: columnOf(leaf, bytes && Math.max(1, bytes.length)),
      encoding,
      pageData: pageData as unknown as PageData,
    });
  }

  return {
    file_offset: start,
    meta_data: {
      type: leaf.element.type ?? "BYTE_ARRAY",
      encodings: keys ? ["PLAIN", encoding] : [encoding],
      path_in_schema: leaf.names,
      codec: "SNAPPY",
      num_values: BigInt(starts.length),
      total_compressed_size: BigInt(writer.offset) - start,
      total_uncompressed_size: BigInt(size),
      data_page_offset: dataStart,
      dictionary_page_offset: keys && start,
    },
  };
}

/** The column as the library is told of it. With a `length`, its values are so many bytes each. */
function columnOf(leaf: Leaf, length: number | undefined): LibraryColumn {
  const element = storedElementOf(leaf);
  return {
    columnName: leaf.names.join("."),
    element: length === undefined ? element : { ...element, type: "FIXED_LEN_BYTE_ARRAY", type_length: length },
    schemaPath: leaf.path.map((node) => node.element),
    codec: "SNAPPY",
    compressors: { SNAPPY: snappyCompress },
  } as LibraryColumn;
}

/** An identifier that has been replaced may no longer fit a column of fixed bytes. */
function requireWidth(leaf: Leaf, { starts, ends, definitionLevels }: FullPage): void {
  for (let at = 0; leaf.width !== undefined && at < starts.length; at++) {
    if (definitionLevels[at] === leaf.definition && (ends[at] as number) - (starts[at] as number) !== leaf.width)
      throw damageIn(leaf, `has values of ${leaf.width} bytes`);
  }
}

/** The distinct values in Latin-1 and each entry's index among them, if that halves the column. */
function dictionaryOf(
  leaf: Leaf,
  { starts, ends, definitionLevels }: FullPage,
  latin1: string,
): { dictionary?: string[]; indexes?: number[] } {
  const { type, type_length } = storedElementOf(leaf);
  if (type === "BOOLEAN" || type === "FLOAT" || type === "DOUBLE") return {};
  const keyAt = (at: number): string | null =>
    definitionLevels[at] === leaf.definition ? latin1.slice(starts[at], ends[at]) : null;
  const length = Math.min(starts.length, SAMPLE_SIZE);
  const places = Array.from({ length }, (_, at) => Math.floor((at * (starts.length - 1)) / Math.max(1, length - 1)));
  const sample = places.map(keyAt).filter((key) => key !== null);
  if (new Set(sample).size === sample.length) return {};
  const keys = new Array<string | null>(starts.length);
  for (let at = 0; at < keys.length; at++) keys[at] = keyAt(at);
  return useDictionary(keys, type, type_length, undefined, undefined, false);
}

/** A page ends before the row that would fill it. `width` is what a value takes, unless that is its length. */
function pageEnd(leaf: Leaf, entries: FullPage, from: number, width: number | undefined): number {
  const { starts, ends, definitionLevels, repetitionLevels } = entries;
  let length = 0;
  for (let at = from; at < starts.length; at++) {
    if (definitionLevels[at] === leaf.definition) length += width ?? (ends[at] as number) - (starts[at] as number);
    if (length >= PAGE_LENGTH && at > from && repetitionLevels[at] === 0) return at;
  }
  return starts.length;
}

/** The bytes last until the next call. */
function plainValues(leaf: Leaf, entries: FullPage, from: number, to: number): Uint8Array {
  const { view, starts, ends, definitionLevels } = entries;
  // A packed value follows its length, just as a plain one of varying width does.
  const prefix = leaf.width === undefined ? 4 : 0;
  plain.length = 0;
  for (let at = from; at < to; at++)
    if (definitionLevels[at] === leaf.definition) plain.copy(view, (starts[at] as number) - prefix, ends[at] as number);
  return plain.bytes;
}
