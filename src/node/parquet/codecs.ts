import { brotliDecompressSync, gunzipSync } from "node:zlib";
import type { ColumnMetaData, Compressors } from "hyparquet";
import { readVarInt } from "hyparquet/src/thrift.js";
import { snappyUncompressor } from "hysnappy";
import { viewOf } from "../../lists/bytes.js";
import { Refusal } from "../reading.js";

let snappy: Compressors | undefined;

export async function compressorsFor(codec: ColumnMetaData["codec"]): Promise<Compressors> {
  switch (codec) {
    case "UNCOMPRESSED":
      return {};
    case "SNAPPY":
      snappy ??= fastSnappy();
      return snappy;
    case "GZIP":
      return { GZIP: (bytes, length) => gunzipSync(bytes, { maxOutputLength: length + 1 }) };
    case "BROTLI":
      return { BROTLI: (bytes, length) => brotliDecompressSync(bytes, { maxOutputLength: length + 1 }) };
    case "ZSTD": {
      const decoder = await (await import("../compression/zstd-library.js")).zstdDecoder();
      // The decoder gives no bytes on an error, which hyparquet refuses. It would take a length of 0 as unknown.
      return { ZSTD: (bytes, length) => (length > 0 ? decoder.decode(bytes, length) : new Uint8Array()) };
    }
    case "LZ4":
    case "LZ4_RAW": {
      const { decompressLz4, decompressLz4Raw } = await import("hyparquet-compressors");
      // The decoders throw on the empty block that is written for a column of nulls.
      return {
        LZ4: (bytes, length) => (length > 0 ? decompressLz4(bytes, length) : new Uint8Array()),
        LZ4_RAW: (bytes, length) => (length > 0 ? decompressLz4Raw(bytes, length) : new Uint8Array()),
      };
    }
    default:
      throw new Refusal("unreadable", `its columns are packed with ${codec}; write it with Snappy or zstd`);
  }
}

/** Four times as fast as hyparquet's own Snappy, which is used where WebAssembly cannot start. */
function fastSnappy(): Compressors {
  try {
    const uncompress = snappyUncompressor();
    return {
      SNAPPY(bytes, length) {
        // The library would pad a page that is too short with bytes left over from the previous page.
        if (readVarInt({ view: viewOf(bytes), offset: 0 }) !== length) throw new Error("a page has the wrong length");
        return uncompress(bytes, length);
      },
    };
  } catch {
    return {};
  }
}
