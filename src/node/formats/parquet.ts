import { open } from "node:fs/promises";
import { readingError } from "./errors.js";

/** The rows of a Parquet file as JSON Lines. With `keepsTypes`, they are spelled for `parquetEncoder`. */
export async function* parquetAsJsonLines(
  path: string,
  name: string,
  options: { keepsTypes: boolean },
): AsyncIterable<string> {
  const { readRows } = await import("./parquet-rows.js");
  try {
    const file = await open(path);
    try {
      yield* readRows({ file, name, keepsTypes: options.keepsTypes });
    } finally {
      await file.close();
    }
  } catch (error) {
    throw readingError(error, name, "Parquet file");
  }
}
