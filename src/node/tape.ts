import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { ByteWriter, NO_BYTES } from "../lists/bytes.js";
import { temporaryError } from "./temporary.js";

/** Small, since many tapes are written at once. */
const FRAME_BYTES = 128 * 1024;

/** A temporary file of frames, which is written once and then read once. */
export class Tape {
  /** The frame that is being written, or that was last read. */
  readonly frame = new ByteWriter(0);
  readonly #sizes: number[] = [];
  #fd: number | undefined;

  constructor(path: string) {
    try {
      this.#fd = openSync(path, "w+");
      // The open file is unlinked at once, so that the system frees its space however the process ends.
      unlinkSync(path);
    } catch (error) {
      throw temporaryError(error);
    }
  }

  /** How many frames have been ended. */
  get count(): number {
    return this.#sizes.length;
  }

  endFrameIfFull(): void {
    if (this.frame.length >= FRAME_BYTES) this.endFrame();
  }

  endFrame(): void {
    const { frame } = this;
    if (frame.length === 0) return;
    try {
      for (let done = 0; done < frame.length; ) done += writeSync(this.#fd as number, frame.since(done));
    } catch (error) {
      throw temporaryError(error);
    }
    this.#sizes.push(frame.length);
    frame.length = 0;
    if (frame.buffer.length > 4 * FRAME_BYTES) frame.buffer = NO_BYTES;
  }

  /** Reads the frames in order. Each overwrites the one before, and the file is closed after the last. */
  *read(): Generator<ByteWriter, void> {
    const { frame } = this;
    this.endFrame();
    let position = 0;
    for (const size of this.#sizes) {
      frame.length = 0;
      frame.reserve(size);
      frame.length = readSync(this.#fd as number, frame.buffer, 0, size, position);
      if (frame.length < size) throw temporaryError(new Error("a file is shorter than what was written to it"));
      position += size;
      yield frame;
    }
    this.close();
  }

  close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
    this.frame.buffer = NO_BYTES;
  }
}
