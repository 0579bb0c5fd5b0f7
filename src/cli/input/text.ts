import { UsageError } from "../errors.js";
import { nameOfFile, readBytes } from "./bytes.js";

/** Decodes the pieces of a file in turn. Without `isLast`, a character may go on in the next piece. */
type Decode = (bytes: Uint8Array, isLast: boolean) => string;

export async function decoderFor(path: string, label?: string): Promise<Decode> {
  // The other charsets take 30 ms to load.
  const decoder =
    label === undefined
      ? new TextDecoder("utf-8", { fatal: true })
      : (await import("../../syntax/charsets/encoding.js")).fileDecoderOf(label);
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
  const decode = await decoderFor(path, encoding);
  for await (const bytes of readBytes(path)) yield decode(bytes, false);
  yield decode(new Uint8Array(), true);
}
