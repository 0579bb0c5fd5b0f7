import { ByteWriter, CR, LF } from "../bytes.js";
import { MAX_RECORD_BYTES } from "../limits.js";

/** How much of a file is asked for at a time. */
export const CHUNK_BYTES = 256 * 1024;

/** A format or layout is detected from this many lines, or from as many of them as fit in `MAX_SAMPLE_BYTES`. */
export const SAMPLE_LINES = 100;
export const MAX_SAMPLE_BYTES = 1024 * 1024;

/** Where the first `count` lines that are not empty end, or -1 if there are fewer. */
function endOfLines(bytes: Uint8Array, count: number): number {
  let left = count;
  let isFilled = false;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] as number;
    if (byte !== LF && byte !== CR) isFilled ||= byte > 0x20;
    else if (isFilled && --left === 0) return index + 1;
    else isFilled = false;
  }
  return -1;
}

/** The bytes of a file, whose start can be looked at before they are read. */
export class Input implements AsyncIterable<Uint8Array> {
  readonly name: string;
  readonly #source: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;
  #peeked = new ByteWriter(0);
  #skipped = 0;
  /** How many bytes have been passed over and are no longer among those peeked at. */
  #dropped = 0;
  #isAtEnd = false;
  /** An error that the source threw during `peek`. It is rethrown after the bytes before it have been read. */
  #failure: { error: unknown } | undefined;

  constructor(name: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
    this.name = name;
    this.#source = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  /** How many bytes have been passed over. */
  get skipped(): number {
    return this.#dropped + this.#skipped;
  }

  get #head(): Uint8Array {
    return this.#peeked.bytes.subarray(this.#skipped);
  }

  /**
   * The first bytes, as soon as `isEnough` accepts them or the input ends. It reads no further, since a pipe may be
   * slow.
   */
  async peek(isEnough: (head: Uint8Array) => boolean): Promise<Uint8Array> {
    while (!this.#isAtEnd && !isEnough(this.#head)) {
      try {
        const { done, value } = await this.#source.next();
        if (done) this.#isAtEnd = true;
        else this.#peeked.write(value);
      } catch (error) {
        this.#isAtEnd = true;
        this.#failure = { error };
      }
    }
    if (this.#head.length === 0) this.throwIfFailed();
    return this.#head;
  }

  /** The first lines, and whether they are the whole input. The result does not depend on the size of the chunks. */
  async sample(lines = SAMPLE_LINES): Promise<{ bytes: Uint8Array; isWhole: boolean }> {
    const head = await this.peek((bytes) => bytes.length >= MAX_SAMPLE_BYTES || endOfLines(bytes, lines) >= 0);
    const end = endOfLines(head.subarray(0, MAX_SAMPLE_BYTES), lines);
    const isWhole = end < 0 && head.length < MAX_SAMPLE_BYTES && this.#failure === undefined;
    return { bytes: head.subarray(0, end < 0 ? MAX_SAMPLE_BYTES : end), isWhole };
  }

  /** The line end of the first line that is not empty. */
  async firstLineEnd(): Promise<string> {
    const { bytes } = await this.sample(1);
    if (bytes.at(-1) !== CR) return "\n";
    return (await this.peek(({ length }) => length > bytes.length))[bytes.length] === LF ? "\r\n" : "\r";
  }

  /** Bytes that include the whole first line, unless that line exceeds the limit for a record. */
  async firstLine(): Promise<Uint8Array> {
    for (let size = MAX_SAMPLE_BYTES; ; size *= 2) {
      const head = await this.peek(({ length }) => length >= size);
      if (head.length < size || size >= MAX_RECORD_BYTES || endOfLines(head, 1) >= 0) return head;
    }
  }

  /**
   * Throws the source's error, if any. Readers call this before rejecting a sample, which the failure may have cut
   * short.
   */
  throwIfFailed(): void {
    if (this.#failure !== undefined) throw this.#failure.error;
  }

  /** Passes over bytes that have been peeked at. */
  skip(count: number): void {
    this.#skipped += count;
  }

  /** Passes over a run of NULs, which may be longer than memory. */
  async skipZeros(): Promise<void> {
    for (let head = this.#head; head.length > 0; head = await this.peek(({ length }) => length > 0)) {
      let end = 0;
      while (head[end] === 0) end++;
      this.skip(end);
      if (end < head.length) return;
      this.#dropped += this.#skipped;
      this.#skipped = 0;
      this.#peeked = new ByteWriter(0);
    }
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    try {
      for (let chunk = this.#head; ; ) {
        this.#peeked = new ByteWriter(0);
        for (let start = 0; start < chunk.length; start += CHUNK_BYTES)
          yield chunk.subarray(start, start + CHUNK_BYTES);
        this.throwIfFailed();
        const next = this.#isAtEnd ? undefined : await this.#source.next();
        if (next === undefined || next.done) return;
        chunk = next.value;
      }
    } finally {
      await this.close();
    }
  }
}
