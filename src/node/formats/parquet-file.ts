import type { FileHandle } from "node:fs/promises";
import { type FileMetaData, parquetMetadata, parquetSchema } from "hyparquet";
import { fileError } from "./errors.js";
import { type Leaf, type Shape, shapeOf } from "./parquet-schema.js";
import { plain } from "./parquet-values.js";

export interface Footer {
  metadata: FileMetaData;
  row: Shape;
  leaves: Leaf[];
}

/** parquet-format's README, "File format": the metadata, its length and the magic number end the file. */
export async function readFooter(file: FileHandle, name: string): Promise<Footer> {
  const { size } = await file.stat();
  const end = await readAt(file, size - 8, 8);
  const magic = end.toString("latin1", 4);
  if (magic === "PARE") throw fileError("unreadable", name, "this Parquet file is encrypted; decrypt it first");
  if (magic !== "PAR1") throw new Error("its footer is missing");
  const length = end.readUInt32LE() + 8;
  const footer = await readAt(file, size - length, length);
  const metadata = parquetMetadata(plain(footer), { geoparquet: false });
  return { metadata, ...shapeOf(parquetSchema(metadata)) };
}

/** Exactly these bytes, in memory of their own. */
export async function readAt(file: FileHandle, start: number, length: number): Promise<Buffer> {
  if (!(start >= 0 && length >= 0 && start + length <= (await file.stat()).size)) {
    throw new Error("a part of it lies outside the file");
  }
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let at = 0; at < length; ) {
    const { bytesRead } = await file.read(bytes, at, Math.min(length - at, 2 ** 30), start + at);
    if (bytesRead === 0) throw new Error("unexpected end of file");
    at += bytesRead;
  }
  return bytes;
}
