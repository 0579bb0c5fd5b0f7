import { CR, concat, decode, LF, NO_BYTES } from "../bytes.js";
import { type Input, MAX_SAMPLE_BYTES } from "../input/input.js";

const HASH_SIGN = 0x23;

/** The names of a `#Fields` directive, if the line is one. */
export function namesOfDirective(line: string): string[] | undefined {
  return /^#Fields:/i.test(line) ? (line.slice("#Fields:".length).match(/\S+/g) ?? []) : undefined;
}

const endsLine = (byte: number | undefined): boolean => byte === LF || byte === CR;

/** Cuts a W3C log where a `#Fields` directive changes the fields, as it does when a server's settings are changed. */
export class Sections {
  /** The fields of the section that is next. Undefined after the last. */
  names: readonly string[] | undefined;
  readonly #chunks: AsyncIterator<Uint8Array>;
  #held = NO_BYTES;

  constructor(input: Input, names: readonly string[]) {
    this.names = names;
    this.#chunks = input[Symbol.asyncIterator]();
  }

  /** The bytes of the next section. */
  async *read(): AsyncGenerator<Uint8Array> {
    const current = this.names?.join(" ");
    let bytes = this.#held;
    let startsLine = true;
    this.names = undefined;
    for (let isLast = false; ; ) {
      const stop = this.#stopIn(bytes, startsLine, isLast, current);
      if (stop > 0) yield bytes.subarray(0, stop);
      if (stop > 0) startsLine = endsLine(bytes[stop - 1]);
      this.#held = bytes.subarray(stop);
      if (this.names !== undefined || isLast) return;
      const next = await this.#chunks.next();
      isLast = next.done === true;
      const chunk = next.done ? NO_BYTES : next.value;
      bytes = this.#held.length === 0 ? chunk : concat([this.#held, chunk]);
    }
  }

  /** The start of the first directive that changes the fields or is still incomplete; or else the end of the bytes. */
  #stopIn(bytes: Uint8Array, startsLine: boolean, isLast: boolean, current: string | undefined): number {
    for (let start = bytes.indexOf(HASH_SIGN); start >= 0; start = bytes.indexOf(HASH_SIGN, start + 1)) {
      if (!(start === 0 ? startsLine : endsLine(bytes[start - 1]))) continue;
      let end = start;
      while (end < bytes.length && !endsLine(bytes[end])) end++;
      if (end === bytes.length) return isLast || end - start > MAX_SAMPLE_BYTES ? end : start;
      const names = namesOfDirective(decode(bytes.subarray(start, end)));
      if (names === undefined || names.join(" ") === current) continue;
      this.names = names;
      return start;
    }
    return bytes.length;
  }
}
