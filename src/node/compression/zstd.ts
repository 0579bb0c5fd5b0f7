// RFC 8878. zstddec pulls its input synchronously and hides its errors. So frames are cut here into their parts
// (header, blocks and checksum), and zstddec gets one part for each step. If a step does not fetch its part, zstddec
// has failed on the part before.
import { type Compressed, type Decoding, skipZeros, takeExactly, Unsupported } from "./decoder.js";
import { zstdDecoder } from "./zstd-library.js";

const MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a50;
/** warc-zstd, "Dictionary frame format": a skippable frame that holds the dictionary, perhaps compressed. */
const DICTIONARY_MAGIC = 0x184d2a5d;
const RLE_BLOCK = 1;
/** The reference decoder's default limit, which is also the window of `zstd --long`. */
const MAX_WINDOW = 2 ** 27;

type Step = (part?: Uint8Array) => Uint8Array;

export async function* decode(input: Compressed): Decoding {
  const decoder = await zstdDecoder();
  let waiting: IteratorResult<Uint8Array, undefined> | undefined;
  const next = () => {
    const result = waiting ?? { done: true, value: undefined };
    waiting = undefined;
    return result;
  };
  const steps = decoder.decodeStreaming({ [Symbol.iterator]: () => ({ next }) });
  const step: Step = (part) => {
    waiting = part ? { value: part } : { done: true, value: undefined };
    const { value } = steps.next();
    if (waiting) throw new Error("incorrect block or checksum");
    return value;
  };

  let advice = "unpack it first, with zstd -d -D DICTIONARY";
  try {
    do {
      const magic = yield* takeExactly(input, 4);
      if (magic.readUInt32LE() === MAGIC) yield* decodeFrame(input, magic, step, advice);
      else if (magic.readUInt32LE() === DICTIONARY_MAGIC) advice = yield* skipDictionary(input);
      else if ((magic.readUInt32LE() & ~15) === SKIPPABLE_MAGIC) yield* skipFrame(input);
      else throw new Error("incorrect header");
      yield* skipZeros(input);
    } while (input.bytes.length > 0);
    step();
  } finally {
    try {
      // zstddec frees its memory only when its input ends. It then throws if a frame was left half read, which is
      // ignored.
      steps.next();
    } catch {}
  }
}

/** §3.1.1 */
async function* decodeFrame(input: Compressed, magic: Buffer, step: Step, advice: string): Decoding {
  const descriptor = (yield* takeExactly(input, 1)).readUInt8();
  const windowLength = descriptor & 0x20 ? 0 : 1;
  const dictionaryLength = (1 << (descriptor & 3)) >> 1;
  const sizeLength = descriptor >> 6 ? 1 << (descriptor >> 6) : 1 - windowLength;
  const fields = yield* takeExactly(input, windowLength + dictionaryLength + sizeLength);
  if (fields.subarray(windowLength, windowLength + dictionaryLength).some(Boolean)) {
    throw new Unsupported("needs a dictionary", advice);
  }
  if (windowSize(windowLength > 0, fields, dictionaryLength) > MAX_WINDOW) {
    throw new Unsupported("has a window of more than 128 MB", "unpack it first, with zstd -d --long=31");
  }
  step(Buffer.concat([magic, Buffer.of(descriptor), fields]));

  for (let isLast = false; !isLast; ) {
    const header = yield* takeExactly(input, 3);
    const bits = header.readUIntLE(0, 3);
    isLast = (bits & 1) === 1;
    const content = yield* takeExactly(input, ((bits >> 1) & 3) === RLE_BLOCK ? 1 : bits >> 3);
    yield step(Buffer.concat([header, content]));
  }
  if (descriptor & 4) step(yield* takeExactly(input, 4));
}

/** §3.1.1.1.2. A frame without a window descriptor has its content's size for a window. */
function windowSize(hasDescriptor: boolean, fields: Buffer, dictionaryLength: number): number {
  if (!hasDescriptor) return fields.subarray(dictionaryLength).reduceRight((size, byte) => size * 256 + byte, 0);
  const descriptor = fields.readUInt8();
  return 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
}

/** Gives the advice for frames that need this dictionary, since zstd does not look for it in the file. */
async function* skipDictionary(input: Compressed): Decoding<string> {
  if (input.bytes.length < 8) yield { need: 8 };
  const head = Buffer.concat([input.bytes.subarray(0, 8)], 8);
  yield* skipFrame(input);
  const unpacking = head.readUInt32LE(4) === MAGIC ? " | zstd -d" : "";
  return `unpack it first, with tail -c +9 FILE | head -c ${head.readUInt32LE()}${unpacking} > dict; zstd -d -D dict FILE`;
}

/** §3.1.2 */
async function* skipFrame(input: Compressed): Decoding {
  let left = (yield* takeExactly(input, 4)).readUInt32LE();
  while (left > 0) left -= (yield* takeExactly(input, Math.min(left, 65_536))).length;
}
