import { decode } from "../bytes.js";
import { sumOf } from "../figures.js";
import { Numbers, Texts } from "./stores.js";

/**
 * How many rows have one key. Invalid rows count under the key `""`, so that totals hold.
 *
 * @example
 * const [most]: Tally[] = count(["https://example.com/a", "https://example.com/b"], { by: "host" });
 * most; // => { key: "example.com", count: 2 }
 */
export interface Tally {
  key: string;
  count: number;
  /** The total of a column, if one was asked for. */
  sum?: number;
}

/** The count and the total of each group, outside the JavaScript heap. */
export class Tallies {
  size = 0;
  readonly keys = new Texts();
  readonly counts = new Numbers();
  readonly sums = new Numbers();

  /** With what sorting them will take. */
  get byteLength(): number {
    return this.keys.byteLength + this.counts.byteLength + this.sums.byteLength + 24 * this.size;
  }

  /** A new group's key must have been set. */
  add(group: number, figure: number | undefined): void {
    if (group === this.size) this.size++;
    this.counts.set(group, this.counts.get(group) + 1);
    if (figure !== undefined) this.sums.set(group, sumOf(this.sums.get(group), figure));
  }

  /** The groups, most first and then by the bytes of their keys. */
  sorted(top = Number.POSITIVE_INFINITY): Uint32Array {
    const { counts, keys, size } = this;
    let groups = new Uint32Array(size).map((_, group) => group);
    if (top < size) {
      // Comparing keys is what costs, so those that cannot be among the first go before it.
      const least = Float64Array.from(groups, (group) => counts.get(group)).sort()[size - top] as number;
      groups = groups.filter((group) => counts.get(group) >= least);
    }
    return groups.sort((a, b) => counts.get(b) - counts.get(a) || keys.compare(a, b)).subarray(0, Math.min(size, top));
  }

  at(group: number, hasSum: boolean): Tally {
    const tally = { key: decode(this.keys.get(group) as Uint8Array), count: this.counts.get(group) };
    return hasSum ? { ...tally, sum: this.sums.get(group) } : tally;
  }
}
