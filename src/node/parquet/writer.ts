import type { KeyValue, SchemaElement } from "hyparquet";
import type { PackedLayout } from "../../lists/formats/layout.js";
import { isOutOfMemory } from "../errors.js";
import { fileError } from "../reading.js";
import type { Encoder } from "../sink.js";
import { withTextColumn } from "./arrow-schema.js";
import { GroupWriter, isWritable } from "./groups.js";

/**
 * The keys of metadata under which other programs keep their own copy of the schema. When a column is added, such a
 * copy would be wrong, so it is dropped.
 */
const SCHEMA_COPIES = /\.row\.metadata$|(?:avro|iceberg)\.schema$/;

const ADDED_COLUMN: Omit<SchemaElement, "name"> = {
  type: "BYTE_ARRAY",
  repetition_type: "OPTIONAL",
  converted_type: "UTF8",
  logical_type: { type: "STRING" },
};

/** Turns packed rows (packed.ts) into a Parquet file with the schema of their source, which is called `name`. */
export function parquetEncoder(
  name: string,
  layout: Pick<PackedLayout, "schema" | "keyValues">,
  addedColumn?: string,
): Encoder {
  const [root, ...columns] = layout.schema as [SchemaElement, ...SchemaElement[]];
  const unknown = columns.find((column) => !isWritable(column));
  if (unknown) {
    const reason = `the type of the column "${unknown.name}" cannot be written as Parquet; write JSON Lines instead`;
    throw fileError("wrong-option", name, reason);
  }
  const count = root.num_children ?? 0;
  const writer =
    addedColumn === undefined
      ? new GroupWriter([root, ...columns], [...layout.keyValues])
      : new GroupWriter(
          [{ ...root, num_children: count + 1 }, ...columns, { name: addedColumn, ...ADDED_COLUMN }],
          layout.keyValues.flatMap((pair) => extended(pair, count, addedColumn)),
        );

  function encoded(encode: () => Uint8Array[]): Uint8Array[] {
    try {
      return encode();
    } catch (error) {
      if (isOutOfMemory(error)) throw error;
      throw fileError("unwritable", name, `a row does not fit its Parquet schema (${(error as Error).message})`);
    }
  }

  return { write: (rows) => encoded(() => writer.write(rows)), end: () => encoded(() => [writer.end()]) };
}

/** What becomes of an entry of the file's metadata when a column is added to `count` others. */
function extended(pair: KeyValue, count: number, addedColumn: string): KeyValue[] {
  if (pair.key !== "ARROW:schema") return SCHEMA_COPIES.test(pair.key) ? [] : [pair];
  const value = withTextColumn(pair.value ?? "", count, addedColumn);
  return value === undefined ? [] : [{ ...pair, value }];
}
