import { concat } from "../bytes.js";
import type { Interleave } from "./machine.js";
import type { Output } from "./output.js";

/** So many rows of the input are put in order at a time. */
const WINDOW = 8192;

/** A place in a stream of outputs. */
export class Cursor {
  /** Undefined at the end. */
  output: Output | undefined;
  index = 0;
  readonly #outputs: Iterator<Output>;

  constructor(outputs: Iterable<Output>) {
    this.#outputs = outputs[Symbol.iterator]();
    this.nextOutput();
  }

  get ordinal(): number {
    return this.output?.ordinals[this.index] ?? Number.POSITIVE_INFINITY;
  }

  /** Where the current line starts. */
  get start(): number {
    return this.output?.ends[this.index - 1] ?? 0;
  }

  nextOutput(): void {
    this.output = this.#outputs.next().value;
    this.index = 0;
  }
}

/** Puts lines in the order of their rows. Each row has its own place in a window, so no line is compared with another. */
export const inRowOrder: Interleave = function* (streams, gather) {
  const cursors = streams.map((outputs) => new Cursor(outputs));
  const [places, spans, ordinals] = [
    new Uint32Array(2 * WINDOW),
    new Uint32Array(2 * WINDOW),
    new Float64Array(WINDOW),
  ];
  for (;;) {
    const first = Math.min(...cursors.map(({ ordinal }) => ordinal));
    if (first === Number.POSITIVE_INFINITY) return;
    const [sources, keys] = [[] as Uint8Array[], [] as Uint8Array[]];
    let size = 0;
    places.fill(0);
    for (const cursor of cursors) {
      while (cursor.output !== undefined && cursor.ordinal < first + WINDOW) {
        const { output, start } = cursor;
        let [index, from] = [cursor.index, start];
        for (; index < output.ends.length && (output.ordinals[index] as number) < first + WINDOW; index++) {
          const place = 2 * ((output.ordinals[index] as number) - first);
          places[place] = size + from - start;
          from = output.ends[index] as number;
          places[place + 1] = size + from - start;
        }
        size += from - start;
        cursor.index = index;
        const isSpent = index === output.ends.length;
        // An output lasts only until the next of its stream.
        sources.push(isSpent ? output.bytes.slice(start, from) : output.bytes.subarray(start, from));
        if (isSpent && output.keys) keys.push(output.keys.slice());
        if (isSpent) cursor.nextOutput();
      }
    }
    let count = 0;
    for (let place = 0; place < WINDOW; place++) {
      if (places[2 * place + 1] === 0) continue;
      spans[2 * count] = places[2 * place] as number;
      // Without its line feed, which `gather` adds.
      spans[2 * count + 1] = (places[2 * place + 1] as number) - 1;
      ordinals[count++] = first + place;
    }
    yield {
      ...gather(sources, spans.subarray(0, 2 * count)),
      ordinals: ordinals.subarray(0, count),
      keys: concat(keys),
    };
  }
};
