import { TextDecoder } from "@exodus/bytes/encoding.js";
import { charsetName } from "../../charsets/encoding.js";
import { UsageError } from "../errors.js";
import { nameOfFile, readBytes } from "./bytes.js";

/** Decodes the pieces of a file in turn. Without `isLast`, a character may go on in the next piece. */
export function decoderFor(path: string, encoding = "utf-8"): (bytes: Uint8Array, isLast: boolean) => string {
  // The decoder of "replacement" refuses everything, and cannot be built.
  if (charsetName(encoding) === "replacement") throw new UsageError(`--encoding: ${encoding} cannot be decoded`);
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (bytes, isLast) => {
    try {
      return decoder.decode(bytes, { stream: !isLast });
    } catch {
      const advice = "name its charset with --encoding, such as windows-1252 or utf-16le";
      throw new UsageError(`${nameOfFile(path)}: not valid ${decoder.encoding}; ${advice}`);
    }
  };
}

/** The text of a file, or of standard input for "-", a chunk at a time. */
export async function* readText(path: string, encoding?: string): AsyncGenerator<string> {
  const decode = decoderFor(path, encoding);
  for await (const bytes of readBytes(path)) yield decode(bytes, false);
  yield decode(new Uint8Array(), true);
}
