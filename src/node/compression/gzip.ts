// RFC 1952. Members are framed here because Node's gunzip ends quietly at a zero byte after a member, and drops its last
// output when it meets trailing garbage.
import { crc32, createInflateRaw, type InflateRaw, inflateRawSync } from "node:zlib";
import { type Compressed, CUT_OFF, type Decoding, skipZeros, takeExactly } from "./decoder.js";

const FLAGS = { headerCrc: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 };
const TRAILER_LENGTH = 8;
const SMALL_MEMBER = 256 * 1024;
/** Deflate expands at most 1,032 times, so this bounds the memory of one step. */
const STEP = 64 * 1024;

export async function* decode(input: Compressed): Decoding {
  do {
    yield* skipHeader(input);
    const small = inflateSmall(input);
    if (small) {
      checkTrailer(input.take(TRAILER_LENGTH), crc32(small), small.length);
      yield small;
    } else {
      const { crc, length } = yield* inflateLarge(input);
      checkTrailer(yield* takeExactly(input, TRAILER_LENGTH), crc, length);
    }
    yield* skipZeros(input);
  } while (input.bytes.length > 0);
}

/** §2.3.1 */
async function* skipHeader(input: Compressed): Decoding {
  const header = yield* takeExactly(input, 10);
  const flags = header.readUInt8(3);
  if (header.readUIntBE(0, 3) !== 0x1f8b08 || flags & FLAGS.reserved) throw new Error("incorrect header");
  if (flags & FLAGS.extra) yield* takeExactly(input, (yield* takeExactly(input, 2)).readUInt16LE());
  if (flags & FLAGS.name) yield* skipString(input);
  if (flags & FLAGS.comment) yield* skipString(input);
  if (flags & FLAGS.headerCrc) yield* takeExactly(input, 2);
}

/** Passes over a string and the zero byte that ends it. */
async function* skipString(input: Compressed): Decoding {
  while ((yield* takeExactly(input, 1))[0] !== 0) {
    const end = input.bytes.indexOf(0);
    input.take(end < 0 ? input.bytes.length : end);
  }
}

function checkTrailer(trailer: Buffer, crc: number, length: number): void {
  if (trailer.readUInt32LE(0) !== crc) throw new Error("incorrect checksum");
  if (trailer.readUInt32LE(4) !== length % 2 ** 32) throw new Error("incorrect length");
}

/**
 * Inflates a small member that has arrived whole, or else gives undefined. A WARC has a member for each record, and a
 * stream for each would be slow.
 */
function inflateSmall(input: Compressed): Buffer | undefined {
  if (input.bytes.length <= TRAILER_LENGTH) return undefined;
  try {
    const options = { info: true, chunkSize: 4000, maxOutputLength: SMALL_MEMBER };
    const result: unknown = inflateRawSync(input.bytes.subarray(0, -TRAILER_LENGTH), options);
    const { buffer, engine } = result as { buffer: Buffer; engine: InflateRaw };
    input.take(engine.bytesWritten);
    return buffer;
  } catch {
    return undefined;
  }
}

async function* inflateLarge(input: Compressed): Decoding<{ crc: number; length: number }> {
  const inflater = createInflateRaw({ chunkSize: 256 * 1024 });
  const output: Buffer[] = [];
  const sums = { crc: 0, length: 0 };
  let settle: (error?: Error | null) => void = () => {};
  inflater.on("error", (error) => settle(error));
  inflater.on("data", (bytes: Buffer) => {
    output.push(bytes);
    sums.crc = crc32(bytes, sums.crc);
    sums.length += bytes.length;
  });

  try {
    for (;;) {
      if (input.bytes.length === 0) {
        yield* output.splice(0);
        yield { need: 1 };
        if (input.bytes.length === 0) throw new Error(CUT_OFF);
      }
      const piece = input.bytes.subarray(0, STEP);
      const before = inflater.bytesWritten;
      const written = new Promise<Error | null | undefined>((resolve) => {
        settle = resolve;
        inflater.write(piece, resolve);
      });
      // zlib works on another thread while the last step's output is consumed.
      yield* output.splice(0);
      const error = await written;
      while (inflater.read() !== null);
      const used = input.take(inflater.bytesWritten - before).length;
      if (!error && used === piece.length) continue;
      yield* output;
      if (error) throw error;
      return sums;
    }
  } finally {
    inflater.destroy();
  }
}
