// Decodes pages: parquet-format's README, "Data Pages", and Encodings.md. hyparquet would make an object of each value.
import type { Encoding } from "hyparquet";
import type { parquetHeader } from "hyparquet/src/column.js";
import { readDataPage } from "hyparquet/src/datapage.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { ByteWriter, viewOf } from "../../lists/bytes.js";
import { damageIn, type Leaf, storedElementOf } from "./schema.js";

type PageHeader = ReturnType<typeof parquetHeader>;
export type Decompress = (bytes: Uint8Array, length: number) => Uint8Array;

/** Values as spans of some bytes. A number is little-endian, and a boolean is one byte. */
export interface Values {
  readonly view: DataView;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
}

/** Entries of one column, each with a span. An entry is a value, or stands for a null or an empty list. */
export interface Page extends Values {
  /** Levels that can only be 0 may be left out. */
  readonly definitionLevels: Uint32Array | undefined;
  readonly repetitionLevels: Uint32Array | undefined;
}

export interface FullPage extends Page {
  readonly definitionLevels: Uint32Array;
  readonly repetitionLevels: Uint32Array;
}

export function dataPage(
  leaf: Leaf,
  header: PageHeader,
  stored: Uint8Array,
  decompress: Decompress,
  dictionary: Values | undefined,
): Page {
  const { data_page_header_v2: v2, uncompressed_page_size: size } = header;
  const { num_values: count = 0, encoding = "PLAIN" } = v2 ?? header.data_page_header ?? {};
  // In version 2, the levels are not compressed, and their lengths are in the header.
  const bytes = v2 ? stored : decompress(stored, size);
  const reader = { view: viewOf(bytes), offset: 0 };
  const levelsUpTo = (most: number, length: number | undefined): Uint32Array | undefined => {
    const levels = most > 0 ? new Uint32Array(count) : undefined;
    if (levels) readRleBitPackedHybrid(reader, 32 - Math.clz32(most), levels, length);
    else reader.offset += length ?? 0;
    return levels;
  };
  const repetitionLevels = levelsUpTo(leaf.repetition, v2?.repetition_levels_byte_length);
  const definitionLevels = levelsUpTo(leaf.definition, v2?.definition_levels_byte_length);
  const present = definitionLevels ? countOf(definitionLevels, leaf.definition) : count;
  const rest = bytes.subarray(reader.offset);
  const body = v2 && v2.is_compressed !== false && size > reader.offset ? decompress(rest, size - reader.offset) : rest;

  const indices = encoding.endsWith("DICTIONARY") ? indicesIn(body, present) : undefined;
  const values = indices ? dictionary : valuesIn(leaf, body, present, encoding);
  if (values === undefined) throw damageIn(leaf, "lacks its dictionary");
  const { starts, ends } = indices || present < count ? spread(leaf, values, count, definitionLevels, indices) : values;
  return { view: values.view, starts, ends, definitionLevels, repetitionLevels };
}

function countOf(levels: Uint32Array, level: number): number {
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}

function indicesIn(bytes: Uint8Array, count: number): Uint32Array {
  const indices = new Uint32Array(count);
  const width = count > 0 ? viewOf(bytes).getUint8(0) : 0;
  if (width > 0) readRleBitPackedHybrid({ view: viewOf(bytes), offset: 1 }, width, indices, bytes.length - 1);
  return indices;
}

/** Assigns values to the entries that are not null: in order, or by `indices` if the values are a dictionary. */
function spread(leaf: Leaf, values: Values, count: number, levels?: Uint32Array, indices?: Uint32Array): Values {
  const starts = new Uint32Array(count);
  const ends = new Uint32Array(count);
  for (let at = 0, next = 0; at < count; at++) {
    if (levels && levels[at] !== leaf.definition) continue;
    const index = indices ? (indices[next++] as number) : next++;
    if (index >= values.starts.length) throw damageIn(leaf);
    starts[at] = values.starts[index] as number;
    ends[at] = values.ends[index] as number;
  }
  return { view: values.view, starts, ends };
}

/** Values that are not stored as plain bytes are decoded by the library, as those of a column without levels. */
export function valuesIn(leaf: Leaf, bytes: Uint8Array, count: number, encoding: Encoding): Values {
  const element = storedElementOf(leaf);
  if (count === 0 || (encoding === "PLAIN" && element.type !== "BOOLEAN")) return plainValues(leaf, bytes, count);
  const header = { num_values: count, encoding } as Parameters<typeof readDataPage>[1];
  const decoder = { type: element.type, element, schemaPath: [] } as unknown as Parameters<typeof readDataPage>[2];
  const decoded = readDataPage(bytes, header, decoder).dataPage;
  if (!Array.isArray(decoded))
    return plainValues(leaf, new Uint8Array(decoded.buffer, decoded.byteOffset, decoded.byteLength), count);
  const out = new ByteWriter();
  const bounds = new Uint32Array(count + 1);
  for (let at = 0; at < count; at++) {
    const value: unknown = decoded[at];
    if (typeof value === "boolean") out.writeByte(Number(value));
    else if (value instanceof Uint8Array) out.write(value);
    else throw damageIn(leaf);
    bounds[at + 1] = out.length;
  }
  return { view: out.view, starts: bounds.subarray(0, count), ends: bounds.subarray(1) };
}

function plainValues(leaf: Leaf, bytes: Uint8Array, count: number): Values {
  const { width } = leaf;
  if (!(count * (width ?? 4) <= bytes.length)) throw damageIn(leaf);
  const view = viewOf(bytes);
  const starts = new Uint32Array(count);
  const ends = new Uint32Array(count);
  let end = 0;
  for (let at = 0; at < count; at++) {
    const start = width === undefined ? end + 4 : end;
    end = start + (width ?? view.getUint32(end, true));
    starts[at] = start;
    ends[at] = end;
  }
  if (end > bytes.length) throw damageIn(leaf);
  return { view, starts, ends };
}
