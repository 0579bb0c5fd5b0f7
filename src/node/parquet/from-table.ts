// Parquet from rows of another format. A column gets the type that holds all its values exactly, or else is text.
// Types are those of parquet-format's LogicalTypes.md.
import type { SchemaElement } from "hyparquet";
import { ByteWriter, LF, type Span } from "../../lists/bytes.js";
import { CHUNK_BYTES } from "../../lists/input/input.js";
import { isTrue, textIn, type Value } from "../../lists/output/values.js";
import { type Column, MAX_DIGITS } from "../output/column.js";
import type { TableFormat } from "../output/held-table.js";
import { packEntry } from "./packed.js";
import type { parquetEncoder } from "./writer.js";

interface ColumnType {
  readonly element: Omit<SchemaElement, "name">;
  /** The value as Parquet stores it. The next call overwrites the bytes of a span. */
  store(value: Value): Span | string;
}

const view = new DataView(new ArrayBuffer(8));

function spanOf(value: boolean | bigint | number): Span {
  if (typeof value === "boolean") view.setUint8(0, Number(value));
  else if (typeof value === "bigint") view.setBigInt64(0, value, true);
  else view.setFloat64(0, value, true);
  return { view, start: 0, end: typeof value === "boolean" ? 1 : 8 };
}

const STRING: ColumnType = {
  element: { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } },
  store: textIn,
};
const JSON_TEXT: ColumnType = {
  element: { type: "BYTE_ARRAY", converted_type: "JSON", logical_type: { type: "JSON" } },
  store: textIn,
};
const BOOLEAN: ColumnType = { element: { type: "BOOLEAN" }, store: (value) => spanOf(isTrue(value)) };
const INT64: ColumnType = { element: { type: "INT64" }, store: (value) => spanOf(BigInt(textIn(value))) };
const DOUBLE: ColumnType = { element: { type: "DOUBLE" }, store: (value) => spanOf(Number(textIn(value))) };

/** The most decimal digits that 64 bits always hold. */
const PRECISION = 18;

function decimal(scale: number): ColumnType {
  const logical_type = { type: "DECIMAL", precision: PRECISION, scale } as const;
  return {
    element: { type: "INT64", converted_type: "DECIMAL", precision: PRECISION, scale, logical_type },
    store: (value) => spanOf(BigInt(textIn(value).replace(".", ""))),
  };
}

function typeOf(column: Column): ColumnType {
  const [kind, ...others] = column.kinds;
  if (others.length > 0) return STRING;
  if (kind === "boolean") return BOOLEAN;
  if (kind === "nested") return JSON_TEXT;
  if (kind !== "number" && !column.spellsNumbers) return STRING;
  if (column.fitsInt64) return INT64;
  if (!column.hasPaddedFraction) return column.fitsDouble ? DOUBLE : STRING;
  // Among prices 1.10 is a decimal, but beside 1.1 or 1.9 it may be a version.
  const [scale = 0, ...otherScales] = column.scales;
  return otherScales.length === 0 && scale <= MAX_DIGITS && column.width <= PRECISION ? decimal(scale) : STRING;
}

export const parquetTable = (start: typeof parquetEncoder): TableFormat => ({
  async *encode({ columns, rows }) {
    const types = columns.map(typeOf);
    const elements = columns.map(
      ({ name }, index): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...types[index]?.element }),
    );
    const schema = [{ name: "schema", num_children: columns.length }, ...elements];
    const encoder = start("the output", { schema, keyValues: [] });
    try {
      for await (const batch of rows) yield* await encoder.write(packed(batch, types));
      yield* await encoder.end();
    } finally {
      encoder.dispose?.();
    }
  },
});

function packed(rows: readonly Value[][], types: readonly ColumnType[]): Uint8Array {
  const out = new ByteWriter(CHUNK_BYTES);
  for (const values of rows) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index] as Value;
      // Text without a type cannot tell an empty cell from a missing one.
      if (value === null || value === "") packEntry(out, null, 0, 0);
      else packEntry(out, (types[index] as ColumnType).store(value), 1, 0);
    }
    out.writeByte(LF);
  }
  return out.bytes;
}
