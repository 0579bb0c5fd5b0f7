import type { FileMetaData } from "hyparquet";
import { parquetMetadata } from "hyparquet/src/metadata.js";
import { Refusal, readAt, readingError } from "../reading.js";
import { type Field, fieldsOf } from "./schema.js";

export interface ParquetFile {
  readonly path: string;
  /** The file's name in messages. */
  readonly name: string;
  readonly metadata: FileMetaData;
  readonly fields: Field[];
}

export const ENCRYPTED = "this Parquet file is encrypted; decrypt it first";

/** parquet-format's README, "File format": the metadata, its length and the magic number end the file. */
export async function readFooter(path: string, name: string): Promise<ParquetFile> {
  try {
    const end = Buffer.from(await readAt(path, -8, 8));
    const magic = end.toString("latin1", 4);
    if (magic === "PARE") throw new Refusal("unreadable", ENCRYPTED);
    if (magic !== "PAR1") throw new Error("its footer is missing");
    const length = end.readUInt32LE() + 8;
    const metadata = parquetMetadata(await readAt(path, -length, length), { geoparquet: false });
    return { path, name, metadata, fields: fieldsOf(metadata.schema) };
  } catch (error) {
    throw readingError(error, name, "Parquet file");
  }
}
