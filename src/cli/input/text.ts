import { TextDecoder } from "@exodus/bytes/encoding.js";
import { reasonOf, UsageError } from "../errors.js";
import { readBytes } from "./bytes.js";
import { STDIN } from "./row.js";

export function nameOfFile(path: string): string {
  return path === "-" ? STDIN : path;
}

/** The text of a file, or of standard input for "-", a chunk at a time. */
export async function* readText(path: string, encoding = "utf-8"): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new Error(
        `not valid ${decoder.encoding}; name its charset with --encoding, such as windows-1252 or utf-16le`,
      );
    }
  };
  try {
    for await (const bytes of readBytes(path)) yield decode(bytes);
    yield decode();
  } catch (error) {
    throw new UsageError(`${nameOfFile(path)}: ${reasonOf(error as Error)}`);
  }
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UsageError(`--encoding: unknown charset "${encoding}"`);
  }
}
