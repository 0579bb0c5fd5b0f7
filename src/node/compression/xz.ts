import { ReadableStream, type ReadableStreamDefaultController } from "node:stream/web";
import { isOutOfMemory } from "../errors.js";
import { type Compressed, CUT_OFF, type Decoding, skipZeros, Unsupported } from "./decoder.js";
import { unpacking } from "./xz-library.js";

/** The .xz File Format §2.1.2.4 */
const FOOTER_MAGIC = "YZ";
const STEP = 64 * 1024;

/** The library pulls from a stream, so each turn waits for its next output or its next request for input. */
export async function* decode(input: Compressed): Decoding {
  type Feeder = ReadableStreamDefaultController<Uint8Array>;
  let pull: (feeder: Feeder) => void = () => {};
  const nextRequest = () => new Promise<Feeder>((resolve) => (pull = resolve));
  let request = nextRequest();
  const source = new ReadableStream<Uint8Array>({ pull: (feeder) => pull(feeder) }, { highWaterMark: 0 });
  const reader = (await unpacking(source)).getReader();
  let hasEnded = false;
  let tail = "";

  try {
    for (let output = reader.read(); ; ) {
      const event = await Promise.race([output, request]);
      if ("enqueue" in event) {
        request = nextRequest();
        yield { need: 1 };
        // Padding is dropped here, because the library insists on a multiple of four zeros. A footer's magic number can
        // also occur by chance inside a stream, so zeros that do not end the file are handed on.
        const zeros = tail === FOOTER_MAGIC ? yield* skipZeros(input) : 0;
        hasEnded = input.bytes.length === 0;
        if (hasEnded) event.close();
        else {
          const piece = zeros > 0 ? Buffer.alloc(zeros) : input.take(pieceLength(input.bytes));
          tail = (tail + piece.subarray(-2).toString("latin1")).slice(-2);
          event.enqueue(piece);
        }
      } else if (event.done) break;
      else {
        yield event.value;
        output = reader.read();
      }
    }
  } catch (error) {
    throw errorOfLibrary(error as Error);
  } finally {
    // Frees the decoder.
    await reader.cancel().catch(() => {});
  }
  if (!hasEnded) throw new Error("bytes follow the last stream");
}

/**
 * How many bytes to feed the library next. It loses the output of a piece that fails, so a piece ends where a stream
 * may end. Garbage after a stream then costs no good data.
 */
function pieceLength(bytes: Buffer): number {
  if (bytes[0] === FOOTER_MAGIC.charCodeAt(1)) return 1;
  const footer = bytes.subarray(0, STEP).indexOf(FOOTER_MAGIC);
  return footer < 0 ? STEP : footer + FOOTER_MAGIC.length;
}

/** The library's messages end in a number of XZ Embedded's `enum xz_ret`. */
function errorOfLibrary(error: Error): Error {
  const { message } = error;
  if (isOutOfMemory(error)) return error;
  if (message.endsWith("code 3")) return new RangeError("out of memory");
  if (message.endsWith("code 4")) return new Unsupported("has a dictionary of more than 64 MB");
  if (message.endsWith("code 6")) return new Unsupported("uses SHA-256 or a filter other than LZMA2");
  return new Error(message.endsWith("code 8") ? CUT_OFF : "incorrect header, block or checksum");
}
