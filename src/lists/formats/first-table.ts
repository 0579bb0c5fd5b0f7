import { concat, NO_BYTES } from "../bytes.js";
import { type Input, MAX_SAMPLE_BYTES } from "../input/input.js";
import { MAX_RECORD_BYTES } from "../limits.js";
import { laterTableFinder } from "./analytics.js";
import { recordsOf } from "./table-scanner.js";

/** Cuts the rows of an analytics export where its second table starts. */
export class FirstTable {
  /** Whether a second table follows. It is known once `read` has ended. */
  isFollowed = false;
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #delimiter: number;
  #held = NO_BYTES;

  constructor(input: Input, delimiter: number) {
    this.#chunks = input[Symbol.asyncIterator]();
    this.#delimiter = delimiter;
  }

  async *read(): AsyncGenerator<Uint8Array> {
    const startsLaterTable = laterTableFinder();
    for (let isLast = false; !isLast && !this.isFollowed; ) {
      isLast = await this.#fill();
      let stop = 0;
      for (const { cells, next } of recordsOf(this.#held, this.#delimiter, isLast)) {
        this.isFollowed = startsLaterTable(cells);
        if (this.isFollowed) break;
        stop = next;
      }
      // A record that never ends is passed on, so that input/blocks.ts reports it.
      if (!this.isFollowed && (isLast || this.#held.length - stop > MAX_RECORD_BYTES)) stop = this.#held.length;
      yield this.#held.subarray(0, stop);
      this.#held = this.#held.subarray(stop);
    }
  }

  async *rest(): AsyncGenerator<Uint8Array> {
    yield this.#held;
    for (let next = await this.#chunks.next(); !next.done; next = await this.#chunks.next()) yield next.value;
  }

  /**
   * Reads more input, and returns whether it has ended. A long record is rescanned only once it has doubled, to keep
   * the cost linear.
   */
  async #fill(): Promise<boolean> {
    const parts = [this.#held];
    let wanted = this.#held.length < MAX_SAMPLE_BYTES ? 1 : this.#held.length;
    while (wanted > 0) {
      const next = await this.#chunks.next();
      if (next.done) break;
      parts.push(next.value);
      wanted -= next.value.length;
    }
    this.#held = concat(parts);
    return wanted > 0;
  }
}
