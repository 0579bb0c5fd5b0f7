import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { temporaryError } from "./temporary.js";

const padded = (length: number): number => 8 * Math.ceil(length / 8);

/** A temporary file of frames, each a few arrays, that is written once and then read once. */
export class Tape {
  #fd: number | undefined;
  #size = 0;

  constructor(path: string) {
    try {
      this.#fd = openSync(path, "w+");
      // The system then frees its space however the process ends.
      unlinkSync(path);
    } catch (error) {
      throw temporaryError(error);
    }
  }

  get size(): number {
    return this.#size;
  }

  /** A frame is the lengths of its parts and then the parts, each padded so that any array can lie on it. */
  write(...parts: ArrayBufferView[]): void {
    const header = Uint32Array.of(...parts.map(({ byteLength }) => byteLength));
    try {
      for (const { buffer, byteOffset, byteLength } of [header, ...parts]) {
        const bytes = new Uint8Array(buffer, byteOffset, byteLength);
        for (let done = 0; done < byteLength; )
          done += writeSync(this.#fd as number, bytes, done, byteLength - done, this.#size + done);
        this.#size += padded(byteLength);
      }
    } catch (error) {
      throw temporaryError(error);
    }
  }

  /** The frames, each of `count` parts. One buffer serves for all, so a frame lasts until the next. Then the file is closed. */
  *read(count: number): Generator<Uint8Array[]> {
    const lengths = new Uint32Array(count);
    let frame = new Uint8Array(0);
    for (let at = 0; at < this.#size; ) {
      readSync(this.#fd as number, lengths, 0, lengths.byteLength, at);
      at += padded(lengths.byteLength);
      const size = lengths.reduce((sum, length) => sum + padded(length), 0);
      if (size > frame.length) frame = new Uint8Array(Math.ceil(1.25 * size));
      readSync(this.#fd as number, frame, 0, size, at);
      at += size;
      let end = 0;
      yield Array.from(lengths, (length) => {
        end += padded(length);
        return frame.subarray(end - padded(length), end - padded(length) + length);
      });
    }
    this.close();
  }

  close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
  }
}

export const wordsOf = ({ buffer, byteOffset, length }: Uint8Array): Uint32Array =>
  new Uint32Array(buffer, byteOffset, length / 4);
export const numbersOf = ({ buffer, byteOffset, length }: Uint8Array): Float64Array =>
  new Float64Array(buffer, byteOffset, length / 8);
