import { ListError } from "../../lists/error.js";
import type { Compression } from "../../lists/input/signature.js";
import { shortageError } from "../errors.js";
import { Compressed, Unsupported } from "./decoder.js";

const DECODERS = {
  gzip: () => import("./gzip.js"),
  zstd: () => import("./zstd.js"),
  xz: () => import("./xz.js"),
  bzip2: () => import("./bzip2.js"),
};

/** Output is gathered up to `SMALL_CHUNK` bytes unless the decoder has to wait, and is cut at `LARGE_CHUNK` bytes. */
const SMALL_CHUNK = 64 * 1024;
const LARGE_CHUNK = 512 * 1024;

/** The unpacked bytes of every member of a file. Damage throws, after the bytes that came before it. */
export async function* decompress(
  kind: Compression,
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): AsyncIterable<Uint8Array> {
  const { decode } = await DECODERS[kind]();
  const source = chunks[Symbol.asyncIterator]();
  const input = new Compressed();
  let hasEnded = false;
  let failure: unknown;
  let decoded: Uint8Array[] = [];
  let decodedLength = 0;

  async function fill(need: number): Promise<void> {
    const parts: Uint8Array[] = input.bytes.length > 0 ? [input.bytes] : [];
    try {
      for (let length = input.bytes.length; length < need && !hasEnded; ) {
        const next = await source.next();
        hasEnded = next.done === true;
        if (hasEnded) break;
        parts.push(next.value);
        length += next.value.length;
      }
    } catch (error) {
      // What arrived before the source failed is still decoded.
      hasEnded = true;
      failure = error;
    }
    input.bytes = joined(parts);
  }

  function* flush(): Generator<Uint8Array> {
    const bytes = joined(decoded);
    decoded = [];
    decodedLength = 0;
    for (let at = 0; at < bytes.length; at += LARGE_CHUNK) yield bytes.subarray(at, at + LARGE_CHUNK);
  }

  try {
    for await (const step of decode(input)) {
      if ("need" in step) {
        if (hasEnded || input.bytes.length >= step.need) continue;
        yield* flush();
        await fill(step.need);
      } else if (step.length > 0) {
        decoded.push(step);
        decodedLength += step.length;
        if (decodedLength >= SMALL_CHUNK) yield* flush();
      }
    }
  } catch (error) {
    const { message } = error as Error;
    failure ??= shortageError(error, name, `${kind} data`);
    failure ??=
      error instanceof Unsupported
        ? new ListError(
            "unreadable",
            `${name}: the ${kind} data ${message}; ${error.advice ?? `unpack it with ${kind} first`}`,
          )
        : new ListError("damaged", `${name}: the ${kind} data is cut off or damaged (${message})`);
  } finally {
    if (!hasEnded) await source.return?.();
  }
  yield* flush();
  if (failure !== undefined) throw failure;
}

function joined(parts: Uint8Array[]): Buffer {
  const [first] = parts;
  return first && parts.length === 1 ? Buffer.from(first.buffer, first.byteOffset, first.length) : Buffer.concat(parts);
}
