import type { Batch } from "../batch.js";
import { END, KEY_END, KEY_START, ORDINAL, START } from "../batch-fields.js";
import { ByteWriter, LF } from "../bytes.js";

/** Lines for the sink. They last until the next output is asked for, since buffers are used again. */
export interface Output {
  /** The lines, each with its line feed. */
  readonly bytes: Uint8Array;
  /** Where each ends. */
  readonly ends: Uint32Array;
  /** The number of its row among all that the run has read, by which several outputs can be put in order. */
  readonly ordinals: Float64Array;
  /** For a key file: the keys of these lines or of earlier ones, a line each. */
  readonly keys?: Uint8Array | undefined;
}

/** Joins spans of some bytes, with a line feed after each. `spans` has a start and an end for each. */
export type Gather = (sources: readonly Uint8Array[], spans: Uint32Array) => Pick<Output, "bytes" | "ends">;

export const gather: Gather = (sources, spans) => {
  const source = new ByteWriter(0);
  for (const bytes of sources) source.write(bytes);
  const [writer, ends, { bytes }] = [
    new ByteWriter(source.length + spans.length / 2),
    new Uint32Array(spans.length / 2),
    source,
  ];
  for (let index = 0; index < ends.length; index++) {
    writer.write(bytes.subarray(spans[2 * index], spans[2 * index + 1]));
    writer.writeByte(LF);
    ends[index] = writer.length;
  }
  return { bytes: writer.bytes, ends };
};

/** A job hands over what it has once it has written this much, so that a batch of short rows cannot take much memory. */
const FULL_BYTES = 4 * 1024 * 1024;

/** Takes the line for a row of some batch, by the row's index. */
export interface LineTaker {
  copyRecord(index: number): void;
  copyKey(index: number): void;
  /** Undefined writes nothing. */
  write(index: number, line: string | Uint8Array | undefined): void;
}

/** Gathers at most one line for each row of a batch, in order. */
export class OutputBuilder implements LineTaker {
  readonly #batch: Batch;
  readonly #gather: Gather;
  readonly #spans: Uint32Array;
  #ordinals: Float64Array;
  /** Lines that are not among the batch's bytes. Their spans count on from the end of those. */
  #written = new ByteWriter(0);
  #count = 0;

  constructor(batch: Batch, gatherer: Gather) {
    this.#batch = batch;
    this.#gather = gatherer;
    this.#spans = new Uint32Array(2 * batch.count);
    this.#ordinals = new Float64Array(batch.count);
  }

  get isFull(): boolean {
    return this.#written.length > FULL_BYTES;
  }

  copyRecord(index: number): void {
    this.#add(index, this.#batch.field(index, START), this.#batch.field(index, END));
  }

  copyKey(index: number): void {
    this.#add(index, this.#batch.field(index, KEY_START), this.#batch.field(index, KEY_END));
  }

  write(index: number, line: string | Uint8Array | undefined): void {
    if (line === undefined) return;
    const start = this.#batch.bytes.length + this.#written.length;
    this.#written.write(line);
    this.#add(index, start, this.#batch.bytes.length + this.#written.length);
  }

  /** The lines so far. */
  take(): Output {
    const [count, ordinals] = [this.#count, this.#ordinals];
    const { bytes, ends } = this.#gather([this.#batch.bytes, this.#written.bytes], this.#spans.subarray(0, 2 * count));
    this.#written = new ByteWriter(0);
    this.#ordinals = ordinals.subarray(count);
    this.#count = 0;
    return { bytes, ends, ordinals: ordinals.subarray(0, count) };
  }

  #add(index: number, start: number, end: number): void {
    const count = this.#count++;
    this.#spans[2 * count] = start;
    this.#spans[2 * count + 1] = end;
    this.#ordinals[count] = this.#batch.firstOrdinal + this.#batch.field(index, ORDINAL);
  }
}

/** A line that stands for no row of a batch at hand. `lead` goes before it. */
interface Item {
  readonly lead?: Uint8Array;
  readonly line: Uint8Array | string;
  readonly ordinal: number;
  readonly key?: Uint8Array | undefined;
}

const OUTPUT_BYTES = 128 * 1024;

/** The items from 0 up to `count`, or up to the first that is undefined, in outputs of a modest size. */
export function* outputsOf(count: number, itemAt: (index: number) => Item | undefined): Generator<Output> {
  const [lines, keys] = [new ByteWriter(), new ByteWriter(0)];
  let [ends, ordinals] = [[] as number[], [] as number[]];
  for (let index = 0; ; index++) {
    const item = index < count ? itemAt(index) : undefined;
    if (item === undefined || lines.length > OUTPUT_BYTES) {
      if (ends.length > 0)
        yield {
          bytes: lines.bytes,
          ends: Uint32Array.from(ends),
          ordinals: Float64Array.from(ordinals),
          keys: keys.bytes,
        };
      [lines.length, keys.length, ends, ordinals] = [0, 0, [], []];
    }
    if (item === undefined) return;
    if (item.lead) lines.write(item.lead);
    lines.write(item.line);
    lines.writeByte(LF);
    ends.push(lines.length);
    ordinals.push(item.ordinal);
    if (item.key === undefined) continue;
    keys.write(item.key);
    keys.writeByte(LF);
  }
}
