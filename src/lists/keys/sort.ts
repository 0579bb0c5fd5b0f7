import { BYTE_BITS } from "../block-layout.js";
import type { KeyStore } from "./key-store.js";

/** So many keys fit the processor's cache. */
const RUN_LENGTH = 8192;

/** What a `KeySorter` and `byOrder` take for each key. */
export const SORT_BYTES = 40;

/** The numbers of some keys. Each has where it departs from the one before it, as `Texts#compare` says. */
interface Sequence {
  readonly numbers: Uint32Array;
  readonly departures: Int32Array;
}

function sequenceOf(length: number): Sequence {
  return { numbers: new Uint32Array(length), departures: new Int32Array(length) };
}

/** A merge sort of distinct keys by their bytes. It sorts each run as it comes, while other threads read on. */
export class KeySorter {
  readonly #keys: KeyStore;
  readonly #runs: Sequence[] = [];
  readonly #unsorted: number[] = [];

  constructor(keys: KeyStore) {
    this.#keys = keys;
  }

  /** Takes the number of a key, and says whether that has ended a run. */
  add(number: number): boolean {
    if (this.#unsorted.push(number) < RUN_LENGTH) return false;
    this.#endRun();
    return true;
  }

  /** Gives the numbers in order. It yields now and then, so that signals can be heard. */
  *finish(): Generator<undefined, Uint32Array> {
    const length = RUN_LENGTH * this.#runs.length + this.#unsorted.length;
    this.#endRun();
    let from = sequenceOf(length);
    for (const [index, { numbers, departures }] of this.#runs.splice(0).entries()) {
      from.numbers.set(numbers, RUN_LENGTH * index);
      from.departures.set(departures, RUN_LENGTH * index);
    }
    for (let width = RUN_LENGTH, to = sequenceOf(length); width < length; width *= 2) {
      yield;
      mergeRuns(this.#keys, from, to, width);
      [from, to] = [to, from];
    }
    return from.numbers;
  }

  #endRun(): void {
    const { length } = this.#unsorted;
    let from = sequenceOf(length);
    from.numbers.set(this.#unsorted.splice(0));
    for (let width = 1, to = sequenceOf(length); width < length; width *= 2) {
      mergeRuns(this.#keys, from, to, width);
      [from, to] = [to, from];
    }
    this.#runs.push(from);
  }
}

/** Merges each two sorted runs of this width. */
function mergeRuns(keys: KeyStore, from: Sequence, to: Sequence, width: number): void {
  const { length } = from.numbers;
  for (let start = 0; start < length; start += 2 * width)
    merge(keys, from, to, start, Math.min(start + width, length), Math.min(start + 2 * width, length));
}

/**
 * Offset-value coding (Conner, 1977). Of two keys, the one that departs later from the last one merged comes first. Bytes
 * are read only if both depart alike, and only from there on, so the long prefixes that URLs share cost little.
 */
function merge(keys: KeyStore, from: Sequence, to: Sequence, start: number, middle: number, end: number): void {
  const { numbers, departures } = from;
  const { numbers: merged, departures: mergedDepartures } = to;
  let left = start;
  let right = middle;
  // Nothing is known of the first two, and -1 marks a run that is used up.
  let leftDeparture = 0;
  let rightDeparture = right < end ? 0 : -1;
  for (let at = start; at < end; at++) {
    let isLeftFirst = leftDeparture > rightDeparture;
    if (leftDeparture === rightDeparture) {
      const comparison = keys.compare(numbers[left] as number, numbers[right] as number, leftDeparture >> BYTE_BITS);
      isLeftFirst = comparison < 0;
      if (isLeftFirst) rightDeparture = -comparison;
      else leftDeparture = comparison;
    }
    if (isLeftFirst) {
      merged[at] = numbers[left++] as number;
      mergedDepartures[at] = leftDeparture;
      leftDeparture = left < middle ? (departures[left] as number) : -1;
    } else {
      merged[at] = numbers[right++] as number;
      mergedDepartures[at] = rightDeparture;
      rightDeparture = right < end ? (departures[right] as number) : -1;
    }
  }
}

/** Sorts numbers by `orders[number]`, and leaves those that tie as they are. It counts, since most orders are the same few. */
export function byOrder(numbers: Uint32Array, orders: Float64Array): Uint32Array {
  const distinct = distinctIn(orders);
  const ranks = new Uint32Array(numbers.length);
  const starts = new Uint32Array(distinct.length + 1);
  for (let index = 0; index < numbers.length; index++) {
    const rank = indexIn(distinct, orders[numbers[index] as number] as number);
    ranks[index] = rank;
    (starts[rank + 1] as number)++;
  }
  for (let rank = 1; rank < starts.length; rank++) (starts[rank] as number) += starts[rank - 1] as number;
  const sorted = new Uint32Array(numbers.length);
  for (let index = 0; index < numbers.length; index++)
    sorted[(starts[ranks[index] as number] as number)++] = numbers[index] as number;
  return sorted;
}

/** Least first. */
function distinctIn(values: Float64Array): Float64Array {
  // Most repeats are caught before the sort, by the last value that had the same low bits.
  const recent = new Float64Array(4096).fill(Number.NaN);
  const some = new Float64Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    if (recent[value & 4095] !== value) some[count++] = recent[value & 4095] = value;
  }
  const sorted = some.subarray(0, count).sort();
  return sorted.filter((value, index) => value !== sorted[index + 1]);
}

function indexIn(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
