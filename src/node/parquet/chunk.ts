// Writes one column of a row group. hyparquet-writer's own function for that needs an object for each value.
import type { ColumnChunk } from "hyparquet";
import type { ByteWriter as FileWriter } from "hyparquet-writer";
import { writeDataPageV2 } from "hyparquet-writer/src/datapage.js";
import { useDictionary, writeDictionaryPage } from "hyparquet-writer/src/dictionary.js";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { ByteWriter, bytesIn } from "../../lists/bytes.js";
import type { FullPage } from "./page.js";
import { damageIn, type Leaf, storedElementOf } from "./schema.js";

type PageData = Parameters<typeof writeDataPageV2>[0]["pageData"];
type LibraryColumn = Parameters<typeof writeDataPageV2>[0]["column"];

const PAGE_LENGTH = 1024 * 1024;
/** How many entries, spread over the column, are sampled to see whether its values repeat. */
const SAMPLE_SIZE = 1000;

const plain = new ByteWriter();
const texts = new WeakMap<DataView, string>();

/** A chunk is written without statistics, since its minimum and maximum would depend on the logical type. */
export function writeChunk(writer: FileWriter, leaf: Leaf, entries: FullPage): ColumnChunk {
  const { starts, definitionLevels, repetitionLevels } = entries;
  const isBoolean = leaf.element.type === "BOOLEAN";
  const start = BigInt(writer.offset);
  requireWidth(leaf, entries);
  const { dictionary, indexes } = dictionaryOf(leaf, entries);
  let size = dictionary ? writeDictionaryPage(writer, columnOf(leaf, leaf.width), dictionary) : 0;
  const dataStart = BigInt(writer.offset);
  const encoding = indexes ? "RLE_DICTIONARY" : isBoolean && starts.length > 16 ? "RLE" : "PLAIN";

  for (let from = 0, to = 0; from < starts.length; from = to) {
    to = pageEnd(leaf, entries, from, indexes ? 4 : isBoolean ? 1 / 8 : undefined);
    const levels = definitionLevels.subarray(from, to);
    const booleanAt = (at: number): boolean => entries.view.getUint8(starts[from + at] as number) !== 0;
    const values =
      indexes?.slice(from, to) ??
      (isBoolean ? Array.from(levels, (level, at) => (level === leaf.definition ? booleanAt(at) : null)) : undefined);
    // The library copies a value of fixed length unchanged, so a whole page of plain values is passed as one such
    // value.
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
      encodings: dictionary ? ["PLAIN", encoding] : [encoding],
      path_in_schema: leaf.names,
      codec: "SNAPPY",
      num_values: BigInt(starts.length),
      total_compressed_size: BigInt(writer.offset) - start,
      total_uncompressed_size: BigInt(size),
      data_page_offset: dataStart,
      dictionary_page_offset: dictionary && start,
    },
  };
}

/** Describes a column to hyparquet-writer. With a `length`, the column is described as values of that many bytes. */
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
      throw damageIn(leaf, `holds only values of exactly ${leaf.width} bytes`);
  }
}

/** The distinct values and each entry's index among them, if that halves the column. */
function dictionaryOf(leaf: Leaf, entries: FullPage): { dictionary?: Uint8Array[]; indexes?: number[] } {
  const { view, starts, ends, definitionLevels } = entries;
  const { type, type_length } = storedElementOf(leaf);
  if (type === "BOOLEAN" || type === "FLOAT" || type === "DOUBLE") return {};
  const valueAt = (at: number): Uint8Array => bytesIn({ view, start: starts[at] as number, end: ends[at] as number });
  const length = Math.min(starts.length, SAMPLE_SIZE);
  const places = Array.from({ length }, (_, at) => Math.floor((at * (starts.length - 1)) / Math.max(1, length - 1)));
  const sample = places.filter((at) => definitionLevels[at] === leaf.definition).map((at) => latin1Of(valueAt(at)));
  if (new Set(sample).size === sample.length) return {};
  const { indexes } = useDictionary(keysOf(leaf, entries), type, type_length, undefined, undefined, false);
  if (indexes === undefined) return {};
  const dictionary: Uint8Array[] = [];
  for (let at = 0; at < indexes.length; at++) if (indexes[at] === dictionary.length) dictionary.push(valueAt(at));
  return { dictionary, indexes };
}

/**
 * For each entry, a `Map` key that identifies its value: a small integer as a number, and any other value as a string
 * with a character for each byte.
 */
function keysOf(leaf: Leaf, { view, starts, ends, definitionLevels }: FullPage): (number | string | null)[] {
  const { type } = leaf.element;
  const keys = new Array<number | string | null>(starts.length).fill(null);
  let text: string | undefined;
  for (let at = 0; at < keys.length; at++) {
    if (definitionLevels[at] !== leaf.definition) continue;
    const start = starts[at] as number;
    const isSmall = type === "INT32" || (type === "INT64" && view.getInt32(start + 4, true) === 0);
    if (!isSmall) text ??= textOf(view);
    keys[at] = isSmall ? view.getInt32(start, true) : (text as string).slice(start, ends[at]);
  }
  return keys;
}

/**
 * The bytes of a view as Latin-1 text, cached because a row group's columns share one view. Slicing this text is much
 * faster than decoding each value.
 */
function textOf(view: DataView): string {
  const text = texts.get(view) ?? latin1Of(view);
  texts.set(view, text);
  return text;
}

function latin1Of({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("latin1");
}

/**
 * Where a page that starts at `from` ends: before the row that would fill it. `width` is the bytes that each value
 * takes, or undefined if each takes its own length.
 */
function pageEnd(leaf: Leaf, entries: FullPage, from: number, width: number | undefined): number {
  const { starts, ends, definitionLevels, repetitionLevels } = entries;
  let length = 0;
  for (let at = from; at < starts.length; at++) {
    if (definitionLevels[at] === leaf.definition) length += width ?? (ends[at] as number) - (starts[at] as number);
    if (length >= PAGE_LENGTH && at > from && repetitionLevels[at] === 0) return at;
  }
  return starts.length;
}

/** The values of a page in the PLAIN encoding. The next call overwrites the bytes. */
function plainValues(leaf: Leaf, entries: FullPage, from: number, to: number): Uint8Array {
  const { view, starts, ends, definitionLevels } = entries;
  // In a packed row a value follows its length, as a PLAIN value of varying width must, so the length is copied too.
  const prefix = leaf.width === undefined ? 4 : 0;
  plain.length = 0;
  for (let at = from; at < to; at++)
    if (definitionLevels[at] === leaf.definition) plain.copy(view, (starts[at] as number) - prefix, ends[at] as number);
  return plain.bytes;
}
