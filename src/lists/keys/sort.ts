import { BATCH, BYTE_BITS } from "../block-layout.js";
import type { KeyStore } from "./key-store.js";
import { Numbers } from "./stores.js";

/** The bytes that a `KeySorter` and `byOrder` together need for each key. */
export const SORT_BYTES = 48;

/**
 * Keys, each with its departure: a number that says where it first differs from the key before it (`Texts#compare`).
 */
class Sequence {
  readonly handles: Int32Array;
  readonly departures: Int32Array;

  constructor(length: number, first?: Sequence) {
    this.handles = new Int32Array(length);
    this.departures = new Int32Array(length);
    this.handles.set(first?.handles ?? []);
    this.departures.set(first?.departures ?? []);
  }
}

/**
 * A merge sort of distinct keys by their bytes. It merges batches as they arrive, while other threads go on reading.
 */
export class KeySorter {
  readonly #keys: KeyStore;
  /** Merging alternates between two buffers. Runs of 1, 4, 16… keys are in `#even`, and runs of 2, 8, 32… in `#odd`. */
  #even = new Sequence(0);
  #odd = new Sequence(0);
  #length = 0;

  constructor(keys: KeyStore) {
    this.#keys = keys;
  }

  /** Adds a key. Returns true if that completed a batch and caused merging, so that the caller can pause. */
  add(handle: number): boolean {
    if (this.#length === this.#even.handles.length) {
      this.#even = new Sequence(4 * this.#length || 32, this.#even);
      this.#odd = new Sequence(4 * this.#length || 32, this.#odd);
    }
    this.#even.handles[this.#length++] = handle;
    const length = this.#length;
    if (length % BATCH !== 0) return false;
    const { handles, departures } = this.#even;
    this.#keys.sortBatch?.(handles.subarray(length - BATCH, length), departures.subarray(length - BATCH, length));
    for (let level = this.#keys.sortBatch ? Math.log2(BATCH) : 0; length % (2 << level) === 0; level++)
      this.#merge(level, length - Math.max(BATCH, 2 << level));
    return true;
  }

  /** Returns the keys in order. It yields now and then, so that signals can be handled. */
  *finish(): Generator<undefined, Int32Array> {
    const length = this.#length;
    let level = 0;
    for (; 1 << level < length; level++) {
      const start = length - (length % Math.max(BATCH, 2 << level));
      if (length - start > BATCH) yield;
      this.#merge(level, start);
    }
    return (level % 2 === 0 ? this.#even : this.#odd).handles.subarray(0, length);
  }

  /** Merges each pair of runs of `2 ** level` keys, from the index `first` on. */
  #merge(level: number, first: number): void {
    const from = level % 2 === 0 ? this.#even : this.#odd;
    const to = level % 2 === 0 ? this.#odd : this.#even;
    const length = this.#length;
    const width = 1 << level;
    for (let start = first; start < length; start += 2 * width)
      merge(this.#keys, from, to, start, Math.min(start + width, length), Math.min(start + 2 * width, length));
  }
}

/**
 * Merges two runs with offset-value coding (Conner, 1977). Of two keys, the one that shares more with the key merged
 * last comes first. Bytes are compared only on a tie, and only after the shared prefix, which is long in URLs.
 */
function merge(keys: KeyStore, from: Sequence, to: Sequence, start: number, middle: number, end: number): void {
  const { handles, departures } = from;
  const { handles: merged, departures: mergedDepartures } = to;
  let left = start;
  let right = middle;
  // The first key of each run has no known departure, so both start at 0. A departure of -1 marks an exhausted run.
  let leftDeparture = 0;
  let rightDeparture = right < end ? 0 : -1;
  for (let at = start; at < end; at++) {
    let isLeftFirst = leftDeparture > rightDeparture;
    if (leftDeparture === rightDeparture) {
      const comparison = keys.compare(handles[left] as number, handles[right] as number, leftDeparture >> BYTE_BITS);
      isLeftFirst = comparison < 0;
      if (isLeftFirst) rightDeparture = -comparison;
      else leftDeparture = comparison;
    }
    if (isLeftFirst) {
      merged[at] = handles[left++] as number;
      mergedDepartures[at] = leftDeparture;
      leftDeparture = left < middle ? (departures[left] as number) : -1;
    } else {
      merged[at] = handles[right++] as number;
      mergedDepartures[at] = rightDeparture;
      rightDeparture = right < end ? (departures[right] as number) : -1;
    }
  }
}

/** Sorts keys by their `orders`, and keeps ties in place. It is a counting sort, since few orders are distinct. */
export function byOrder(handles: Int32Array, orders: Float64Array): Int32Array {
  const distinct = distinctIn(orders);
  const starts = startsOf(orders, distinct);
  const sorted = new Int32Array(handles.length);
  for (let index = 0, rank = 0; index < handles.length; index++) {
    if (orders[index] !== distinct[rank]) rank = indexIn(distinct, orders[index] as number);
    sorted[(starts[rank] as number)++] = handles[index] as number;
  }
  return sorted;
}

/** For each of the `distinct` orders, how many of `orders` are less than it. */
function startsOf(orders: Float64Array, distinct: Float64Array): Uint32Array {
  const starts = new Uint32Array(distinct.length + 1);
  for (let index = 0, rank = 0; index < orders.length; index++) {
    if (orders[index] !== distinct[rank]) rank = indexIn(distinct, orders[index] as number);
    (starts[rank + 1] as number)++;
  }
  for (let rank = 1; rank < starts.length; rank++) (starts[rank] as number) += starts[rank - 1] as number;
  return starts;
}

/** The distinct values, least first. */
function distinctIn(values: Float64Array): Float64Array {
  // A small cache, indexed by a value's low bits, drops most repeats before the sort.
  const recent = new Float64Array(4096).fill(Number.NaN);
  const some = new Numbers();
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    if (recent[value & 4095] !== value) some.set(count++, value);
    recent[value & 4095] = value;
  }
  const sorted = new Float64Array(count).map((_, index) => some.get(index)).sort();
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
