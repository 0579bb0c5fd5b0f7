// What the readers of Parquet files and of workbooks share.
import { open } from "node:fs/promises";
import { ListError } from "../lists/error.js";
import { SAMPLE_LINES } from "../lists/input/input.js";
import { MAX_RECORD_BYTES } from "../lists/limits.js";
import { reasonOf, shortageError } from "./errors.js";

/** Says why a file cannot be read, without naming the file. `readingError` adds the name. */
export class Refusal extends ListError {}

/** A `ListError` about the file `name`. The reason may quote the file, so control characters in it become spaces. */
export function fileError(code: ListError["code"], name: string, reason: string): ListError {
  return new ListError(code, `${name}: ${reason.replace(/[\x00-\x1f\x7f-\x9f\u2028\u2029]+/g, " ")}`);
}

/** What a reader of `format` threw, as a `ListError`. An error that the system did not cause means a damaged file. */
export function readingError(error: unknown, name: string, format: string): ListError {
  if (error instanceof Refusal) return fileError(error.code, name, error.message);
  if (error instanceof ListError) return error;
  const { message, syscall } = error as NodeJS.ErrnoException;
  if (syscall) return fileError("unreadable", name, reasonOf(error));
  return (
    shortageError(error, name, format) ?? fileError("damaged", name, `the ${format} is cut off or damaged (${message})`)
  );
}

export function checkRowLength(length: number): void {
  if (length > MAX_RECORD_BYTES)
    throw new Refusal("too-large", `a row is longer than ${MAX_RECORD_BYTES / 2 ** 20} MB`);
}

/**
 * The first rows that `counts` accepts, from which a column is chosen. Damage is thrown only if fewer than `least` rows
 * come before it. Otherwise the caller meets the damage again when it reads the whole file, after those rows are out.
 */
export async function sampleOf<T>(
  batches: AsyncIterable<readonly T[]>,
  least: number,
  counts = (_row: T): boolean => true,
): Promise<T[]> {
  const sample: T[] = [];
  try {
    for await (const batch of batches) {
      sample.push(...batch.filter(counts).slice(0, SAMPLE_LINES - sample.length));
      if (sample.length === SAMPLE_LINES) break;
    }
  } catch (error) {
    if (sample.length < least) throw error;
  }
  return sample;
}

/** Reads exactly `length` bytes, or throws. A negative position counts from the end of the file. */
export async function readAt(path: string, position: number, length: number): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const start = position < 0 ? size + position : position;
    if (!(start >= 0 && length >= 0 && start + length <= size)) throw new Error("a part of it lies outside the file");
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; ) {
      const { bytesRead } = await file.read(bytes, at, Math.min(length - at, 2 ** 30), start + at);
      if (bytesRead === 0) throw new Error("unexpected end of file");
      at += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}
