import { Numbers } from "../keys/stores.js";

/**
 * Keeps the `max` best rows of each group. The output has numbered places. Each of a group's first `max` rows opens a
 * new place, and a later row takes the place of the group's worst row if it scores higher.
 */
export class Ranking {
  /** How many places there are. */
  size = 0;
  readonly #max: number;
  readonly #scores = new Numbers();
  /** The places of a group are a linked list, from its newest. Each link is a place plus one, and 0 is the end. */
  readonly #newest = new Numbers();
  readonly #earlier = new Numbers();

  constructor(max: number) {
    this.#max = max;
  }

  get byteLength(): number {
    return this.#scores.byteLength + this.#newest.byteLength + this.#earlier.byteLength;
  }

  /** A place for something that belongs to no group. */
  open(): number {
    return this.size++;
  }

  /**
   * Offers a row to its group. The row `opens` a new place, `takes` the place of a worse row, or `loses` to the row
   * there.
   */
  offer(group: number, score: number): { place: number; outcome: "opens" | "takes" | "loses" } {
    let worst = -1;
    let count = 0;
    for (let link = this.#newest.get(group); link > 0; link = this.#earlier.get(link - 1), count++)
      if (worst < 0 || this.#scores.get(link - 1) < this.#scores.get(worst)) worst = link - 1;
    if (count === this.#max && !(score > this.#scores.get(worst))) return { place: worst, outcome: "loses" };
    const place = count === this.#max ? worst : this.open();
    this.#scores.set(place, score);
    if (count === this.#max) return { place, outcome: "takes" };
    if (count > 0) this.#earlier.set(place, this.#newest.get(group));
    this.#newest.set(group, place + 1);
    return { place, outcome: "opens" };
  }
}
