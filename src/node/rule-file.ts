import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { ListError } from "../lists/error.js";
import type { ReadOptions } from "../lists/formats/index.js";
import { loadRules } from "../lists/rules/load.js";
import type { Rule } from "../meaning/normalize/options.js";
import { isErrorNamed } from "../syntax/core/realm.js";
import { reasonOf } from "./errors.js";

/** The rules of a file. The file is UTF-8 unless a byte order mark says otherwise: PowerShell's ">" writes UTF-16. */
export async function readRules(path: string, onNote: ReadOptions["onNote"]): Promise<Rule[]> {
  const { charsetOfFile, fileDecoderOf } = await import("../syntax/charsets/encoding.js");
  let text: string;
  try {
    const stored = await readFile(path);
    // `learn` gzips its output where the name asks for that.
    const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? gunzipSync(stored) : stored;
    text = fileDecoderOf(charsetOfFile(bytes, "utf-8").charset, true).decode(bytes);
  } catch (error) {
    throw new ListError(
      "unreadable",
      `${path}: ${isErrorNamed(error, "TypeError") ? "a rule file must be JSON in UTF-8" : reasonOf(error)}`,
    );
  }
  return loadRules(text, { name: path, onNote });
}
