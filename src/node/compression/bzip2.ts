// The stream of unbzip2-stream has no backpressure, fails on padding and gathers each block in an array of numbers. So
// this file calls the package's block decoder directly.
import bzip2 from "unbzip2-stream/lib/bzip2.js";
import { isOutOfMemory } from "../errors.js";
import { type Compressed, CUT_OFF, type Decoding, skipZeros } from "./decoder.js";

const BLOCK_UNIT = 100_000;

export async function* decode(input: Compressed): Decoding {
  const work = new Int32Array(9 * BLOCK_UNIT);
  let output = Buffer.allocUnsafe(work.length);
  let length = 0;
  let bytes = input.bytes;
  /** The next bit, counted from the start of the input. */
  let position = 0;

  function put(byte: number): void {
    if (length === output.length) output = Buffer.concat([output], 2 * length);
    output[length++] = byte;
  }

  function bits(count: number | null): number {
    const end = count === null ? (position + 7) & ~7 : position + count;
    let value = 0;
    if (end > 8 * bytes.length) throw new Error(CUT_OFF);
    while (position < end) {
      const left = 8 - (position & 7);
      const taken = Math.min(left, end - position);
      value = (value << taken) | (((bytes[position >> 3] as number) >> (left - taken)) & ((1 << taken) - 1));
      position += taken;
    }
    return value;
  }

  function read<T>(part: () => T): T {
    bytes = input.bytes;
    try {
      return part();
    } catch (error) {
      if (isOutOfMemory(error)) throw error;
      // The library's messages do not describe the fault.
      throw new Error((error as Error).message === CUT_OFF ? CUT_OFF : "incorrect header, block or checksum");
    } finally {
      input.take(position >> 3);
      position &= 7;
    }
  }

  do {
    yield { need: 4 };
    const size = read(() => bzip2.header(bits)) * BLOCK_UNIT;
    for (let crc: number | null = 0; crc !== null; ) {
      // A block does not say how long it is, so wait for the most that it can take: 20 bits a byte, plus its tables.
      yield { need: 2.5 * size + 32_768 };
      const before: number = crc;
      length = 0;
      crc = read(() => bzip2.decompress(bits, put, work, size, before));
      yield Buffer.from(output.subarray(0, length));
    }
    yield* skipZeros(input);
  } while (input.bytes.length > 0);
}
