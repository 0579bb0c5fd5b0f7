/** Compressed bytes that have arrived and are not decoded yet. */
export class Compressed {
  bytes: Buffer = Buffer.alloc(0);

  take(length: number): Buffer {
    const taken = this.bytes.subarray(0, length);
    this.bytes = this.bytes.subarray(length);
    return taken;
  }
}

/**
 * A decoder yields either output or `{ need }`, the count of bytes that the input must hold before it goes on. It gets
 * fewer only at the file's end. It reads nothing itself, so that the caller can pass its output on before each wait.
 */
export type Decoding<Result = void> = AsyncGenerator<Uint8Array | { need: number }, Result>;

/** The data may be sound, but uses a feature that the decoder lacks. */
export class Unsupported extends Error {
  /** How the user can unpack the data, if the format's own program needs options to do so. */
  readonly advice: string | undefined;

  constructor(message: string, advice?: string) {
    super(message);
    this.advice = advice;
  }
}

export const CUT_OFF = "unexpected end of file";

export async function* takeExactly(input: Compressed, length: number): Decoding<Buffer> {
  if (input.bytes.length < length) yield { need: length };
  if (input.bytes.length < length) throw new Error(CUT_OFF);
  return input.take(length);
}

/** Passes over the zeros with which tapes and block devices pad a file, and counts them. */
export async function* skipZeros(input: Compressed): Decoding<number> {
  for (let count = 0; ; ) {
    if (input.bytes.length === 0) yield { need: 1 };
    if (input.bytes[0] !== 0) return count;
    const end = input.bytes.findIndex((byte) => byte !== 0);
    count += input.take(end < 0 ? input.bytes.length : end).length;
  }
}
