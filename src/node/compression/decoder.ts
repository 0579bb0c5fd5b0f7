/** Compressed bytes that have arrived and are not decoded yet. */
export class Input {
  bytes: Buffer = Buffer.alloc(0);

  take(length: number): Buffer {
    const taken = this.bytes.subarray(0, length);
    this.bytes = this.bytes.subarray(length);
    return taken;
  }
}

/** Asks for the input to hold this many bytes. It holds fewer afterwards only if the file ends. */
export interface Need {
  need: number;
}

/** A decoder reads nothing itself, so that what it has decoded can be handed on whenever it has to wait. */
export type Decoding<Result = void> = AsyncGenerator<Uint8Array | Need, Result>;

/** The data may be sound, but uses a feature that the decoder lacks. */
export class Unsupported extends Error {}

export const CUT_OFF = "unexpected end of file";

export async function* takeExactly(input: Input, length: number): Decoding<Buffer> {
  if (input.bytes.length < length) yield { need: length };
  if (input.bytes.length < length) throw new Error(CUT_OFF);
  return input.take(length);
}

/** Passes the zeros with which tapes and block devices pad a file, and tells whether anything follows. */
export async function* skipPadding(input: Input): Decoding<boolean> {
  for (;;) {
    if (input.bytes.length === 0) yield { need: 1 };
    if (input.bytes.length === 0) return false;
    const start = input.bytes.findIndex((byte) => byte !== 0);
    input.take(start < 0 ? input.bytes.length : start);
    if (start >= 0) return true;
  }
}
