// Writes row groups from stored values and their levels. hyparquet-writer's main function is not used, since it takes
// objects and loses data when it converts their values by logical type.
import type { KeyValue, RowGroup, SchemaElement } from "hyparquet";
import { ByteWriter as FileWriter } from "hyparquet-writer/src/bytewriter.js";
import { logicalType, writeMetadata } from "hyparquet-writer/src/metadata.js";
import { ByteWriter, viewOf } from "../../lists/bytes.js";
import { writeChunk } from "./chunk.js";
import { Entries, unpackRow } from "./packed.js";
import { fieldsOf, type Leaf, leavesOf } from "./schema.js";

/** "PAR1", which starts and ends a file. */
const MAGIC = 0x31524150;
// A row group ends at whichever comes first: this many bytes of packed rows, or this many values in all its columns.
const GROUP_LENGTH = 16 * 1024 * 1024;
const GROUP_VALUES = 250_000;

/** Whether the library can write this column's logical type. */
export function isWritable({ logical_type }: SchemaElement): boolean {
  return !logical_type || logicalType(logical_type as Parameters<typeof logicalType>[0]) !== undefined;
}

export class GroupWriter {
  private readonly leaves: Leaf[];
  private readonly groups: RowGroup[] = [];
  private readonly columns: Entries[];
  private rows = 0;
  /** The packed rows of the next row group. */
  private readonly packed = new ByteWriter();
  private offset = 0;

  constructor(
    private readonly schema: SchemaElement[],
    private readonly keyValues: KeyValue[],
  ) {
    this.leaves = leavesOf(fieldsOf(schema));
    this.columns = this.leaves.map(() => new Entries());
  }

  /** Adds packed rows, each with a line feed after it, and gives the bytes of the row groups that they fill. */
  write(rows: Uint8Array): Uint8Array[] {
    const { packed } = this;
    const groups: Uint8Array[] = [];
    let start = packed.length;
    packed.write(rows);
    for (let view = viewOf(packed.bytes); start < packed.length; ) {
      start = unpackRow(view, start, this.columns) + 1;
      this.rows++;
      const values = this.columns.reduce((sum, { count }) => sum + count, 0);
      if (start < GROUP_LENGTH && values < GROUP_VALUES) continue;
      groups.push(this.bytesOf((writer) => this.writeGroup(writer, start)));
      view = viewOf(packed.bytes);
      start = 0;
    }
    return groups;
  }

  end(): Uint8Array {
    return this.bytesOf((writer) => {
      if (this.rows > 0) this.writeGroup(writer, this.packed.length);
      const metadata = {
        version: 2,
        created_by: "urikit",
        schema: this.schema.map(withOlderInteger),
        num_rows: this.groups.reduce((sum, group) => sum + group.num_rows, 0n),
        row_groups: this.groups,
        key_value_metadata: this.keyValues.length > 0 ? this.keyValues : undefined,
        metadata_length: 0,
      };
      writeMetadata(writer, metadata as Parameters<typeof writeMetadata>[1]);
      writer.appendUint32(MAGIC);
    });
  }

  private bytesOf(write: (writer: FileWriter) => void): Uint8Array {
    const writer = new FileWriter(1024 + (this.packed.length >> 1));
    writer.offset = this.offset;
    if (this.offset === 0) writer.appendUint32(MAGIC);
    write(writer);
    this.offset = writer.offset;
    return writer.getBytes();
  }

  /** Writes the rows that have been unpacked, which take `length` bytes. */
  private writeGroup(writer: FileWriter, length: number): void {
    const { packed } = this;
    const view = viewOf(packed.buffer.subarray(0, length));
    const columns = this.columns.map((entries, index) =>
      writeChunk(writer, this.leaves[index] as Leaf, entries.page(view)),
    );
    const size = columns.reduce((sum, chunk) => sum + (chunk.meta_data?.total_uncompressed_size ?? 0n), 0n);
    this.groups.push({ columns, total_byte_size: size, num_rows: BigInt(this.rows) });
    for (const column of this.columns) column.count = 0;
    this.rows = 0;
    packed.buffer.copyWithin(0, length, packed.length);
    packed.length -= length;
  }
}

/**
 * The library writes the width of an INTEGER with the wrong Thrift type, and Arrow then refuses the file. The older
 * converted type means the same.
 */
function withOlderInteger(element: SchemaElement): SchemaElement {
  const { logical_type: logical } = element;
  if (logical?.type !== "INTEGER") return element;
  const converted = `${logical.isSigned ? "INT" : "UINT"}_${logical.bitWidth}` as SchemaElement["converted_type"];
  return { ...element, logical_type: undefined, converted_type: converted };
}
