import { ListError } from "../error.js";
import type { Input } from "./input.js";

export type Compression = "gzip" | "zstd" | "xz" | "bzip2";

/** Magic numbers, matched on a character for each byte. */
const KNOWN: readonly [RegExp, Compression | "xlsx" | "parquet"][] = [
  [/^\x1F\x8B/, "gzip"],
  // RFC 8878 §3.1: a frame, or a skippable one.
  [/^(?:\x28\xB5\x2F\xFD|[\x50-\x5F]\x2A\x4D\x18)/, "zstd"],
  [/^\xFD7zXZ\0/, "xz"],
  [/^BZh[1-9](?:1AY&SY|\x17rE8P)/, "bzip2"],
  // This matches any zip archive. The reader of workbooks reports one that is not a workbook.
  [/^PK(?:\x03\x04|\x05\x06|\x07\x08)/, "xlsx"],
  [/^PAR1[\0-\x1F]/, "parquet"],
];

const UNREADABLE: readonly [RegExp, string][] = [
  [/^%PDF-/, "a PDF document; turn it into text, and use urikit extract"],
  [/^\xD0\xCF\x11\xE0/, "an .xls workbook, or another old or encrypted Office file; save it as XLSX or CSV"],
  [/^\x89PNG/, "a PNG image"],
  [/^\xFF\xD8\xFF/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^RIFF.{4}WEBP/s, "a WebP image"],
  [/^(?:II\*\0|MM\0\*)/, "a TIFF image"],
  [/^\0.{3}ftyp/s, "a video, or a HEIF or AVIF image"],
  [/^SQLite format 3\0/, "an SQLite database; export a table as CSV"],
  [/^\{\\rtf/, "an RTF document; save it as plain text"],
  [/^7z\xBC\xAF/, "a 7z archive; unpack it first"],
  [/^Rar!\x1A/, "a RAR archive; unpack it first"],
  [/^[^\n]{257}ustar/, "a tar archive; unpack it first"],
  [/^\x04\x22\x4D\x18/, "LZ4 data; unpack it first"],
];

/** Every magic number above ends within this many bytes, and before the first line feed. */
const MAGIC_BYTES = 262;

/** The compression or binary format that a file's magic number shows, if any. Throws for kinds that urikit cannot read. */
export async function signatureOf(input: Input): Promise<(typeof KNOWN)[number][1] | undefined> {
  const head = await input.peek((bytes) => bytes.length >= MAGIC_BYTES || bytes.includes(0x0a));
  const start = String.fromCharCode(...head.subarray(0, MAGIC_BYTES));
  const unreadable = UNREADABLE.find(([magic]) => magic.test(start));
  if (unreadable) throw new ListError("unreadable", `${input.name}: this is ${unreadable[1]}`);
  return KNOWN.find(([magic]) => magic.test(start))?.[1];
}

/** Throws if a sample is not text. Control characters are a tenth of random bytes, and half of the bytes of UTF-16. */
export function refuseBinary(name: string, sample: Uint8Array): void {
  const head = sample.subarray(0, 4096);
  const controls = head.filter((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b)).length;
  if (controls < 4 || controls * 16 < head.length) return;
  const hint = 'if it is UTF-16 without a byte order mark, say so with `charset: "utf-16le"`';
  throw new ListError("unreadable", `${name}: this is binary data, not a list; ${hint}`);
}
