export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const QUOTE = 0x22;
export const NO_BYTES: Uint8Array = new Uint8Array(0);

const encoder = new TextEncoder();
const lenient = new TextDecoder("utf-8", { ignoreBOM: true });
const strict = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Bytes that are not UTF-8 become U+FFFD. */
export function decode(bytes: Uint8Array): string {
  return lenient.decode(bytes);
}

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    strict.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

export function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** Some bytes within a view. It costs far less to make than a `Uint8Array` of them. */
export interface Span {
  readonly view: DataView;
  readonly start: number;
  readonly end: number;
}

export function spanOf(bytes: Uint8Array): Span {
  return { view: viewOf(bytes), start: 0, end: bytes.length };
}

export function bytesIn({ view, start, end }: Span): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset + start, end - start);
}

/** For a span as short as a row, these loops take a third of the time of `subarray` and `set`. */
export function copyBytes(source: DataView, start: number, end: number, target: DataView, at: number): void {
  let from = start;
  let to = at;
  for (; from + 16 <= end; from += 16, to += 16) {
    target.setInt32(to, source.getInt32(from, true), true);
    target.setInt32(to + 4, source.getInt32(from + 4, true), true);
    target.setInt32(to + 8, source.getInt32(from + 8, true), true);
    target.setInt32(to + 12, source.getInt32(from + 12, true), true);
  }
  for (; from + 4 <= end; from += 4, to += 4) target.setInt32(to, source.getInt32(from, true), true);
  for (; from < end; from++, to++) target.setUint8(to, source.getUint8(from));
}

/** Bytes that grow at their end. */
export class ByteWriter {
  length = 0;
  #buffer: Uint8Array;
  #view: DataView | undefined;

  constructor(capacity = 1024) {
    this.#buffer = new Uint8Array(capacity);
  }

  /** The whole allocation, of which `length` bytes are in use. Any write may replace it with a larger one. */
  get buffer(): Uint8Array {
    return this.#buffer;
  }

  set buffer(buffer: Uint8Array) {
    this.#buffer = buffer;
    this.#view = undefined;
  }

  get view(): DataView {
    this.#view ??= viewOf(this.#buffer);
    return this.#view;
  }

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.length);
  }

  /** A view of what has been written from `start` on. */
  since(start: number): Uint8Array {
    return this.#buffer.subarray(start, this.length);
  }

  write(data: Uint8Array | string): void {
    if (typeof data === "string") {
      this.reserve(3 * data.length);
      this.length += encoder.encodeInto(data, this.#buffer.subarray(this.length)).written;
    } else {
      this.reserve(data.length);
      this.#buffer.set(data, this.length);
      this.length += data.length;
    }
  }

  writeByte(byte: number): void {
    this.reserve(1);
    this.#buffer[this.length++] = byte;
  }

  /** For a few characters, this is faster than the encoder. */
  writeAscii(text: string): void {
    for (let index = 0; index < text.length; index++) this.writeByte(text.charCodeAt(index));
  }

  copy(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    copyBytes(source, start, end, this.view, this.length);
    this.length += end - start;
  }

  /** Makes room for `count` more bytes. */
  reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const buffer = this.allocate(Math.max(this.length + count, 2 * this.#buffer.length));
    buffer.set(this.bytes);
    this.buffer = buffer;
  }

  protected allocate(size: number): Uint8Array {
    return new Uint8Array(size);
  }
}

/** A copy of the pieces, in a buffer of its own. */
export function concat(pieces: readonly Uint8Array[]): Uint8Array {
  const writer = new ByteWriter(pieces.reduce((sum, { length }) => sum + length, 0));
  for (const piece of pieces) writer.write(piece);
  return writer.bytes;
}

/** Stands for each byte that is not ASCII. */
const DELETE = "\x7F";

export type SpanReader = (start: number, end: number) => string;

/**
 * Returns a function that decodes spans of mostly ASCII bytes. Decoding once and slicing is three times as fast as
 * decoding each span.
 */
export function spanReader(bytes: Uint8Array): SpanReader {
  // Every byte must count as one character, so those that are not ASCII are replaced, four at a time.
  const words = new Uint32Array((bytes.length + 3) >>> 2);
  const ascii = new Uint8Array(words.buffer, 0, bytes.length);
  ascii.set(bytes);
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as number;
    const high = word & 0x80808080;
    words[index] = (word | (high - (high >>> 7))) & 0x7f7f7f7f;
  }
  const text = decode(ascii);
  const isAscii = !text.includes(DELETE);
  return (start, end) => {
    const span = text.slice(start, end);
    return isAscii || !span.includes(DELETE) ? span : decode(bytes.subarray(start, end));
  };
}

/** Compares in the order that the `sort` command uses in the C locale. */
export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const length = Math.min(a.length, b.length);
  for (let index = 0; index < length; index++)
    if (a[index] !== b[index]) return (a[index] as number) - (b[index] as number);
  return a.length - b.length;
}

/**
 * Returns a function that encodes pieces of the text of `bytes`, and restores the bytes that were not UTF-8. Pass it
 * the pieces in order. Decoding keeps ASCII as it is, so the runs of other characters match the runs of other bytes.
 */
export function restorerOf(bytes: Uint8Array): (text: string) => Uint8Array {
  let end = 0;
  function nextLostRun(): Uint8Array | undefined {
    while (end < bytes.length) {
      const start = end;
      while ((bytes[end] ?? 0) >= 0x80) end++;
      if (end === start) end++;
      else if (decode(bytes.subarray(start, end)).includes("\uFFFD")) return bytes.subarray(start, end);
    }
    return undefined;
  }
  const bytesOf = (run: string): Uint8Array => (run.includes("\uFFFD") && nextLostRun()) || encode(run);
  return (text) => concat(text.split(/([^\0-\x7F]+)/).map(bytesOf));
}
