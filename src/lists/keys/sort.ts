import { sharedLength, type Texts } from "./stores.js";

/** So many groups are sorted without a pause, which takes a few hundredths of a second. */
const AT_ONCE = 65_536;

/** Groups, each with where its text departs from that of the one before it, as `Texts#compare` says; or 0 if unknown. */
interface Sequence {
  readonly groups: Uint32Array;
  readonly departures: Int32Array;
}

/** What `sortGroups` takes for each group. */
export const SORT_BYTES = 32;

/**
 * Gives the first `limit` of some groups: by `orderOf`, least first, and those that tie by their texts. It yields now and
 * then, so that signals can be heard.
 */
export function* sortGroups(
  groups: Uint32Array,
  orderOf: (group: number) => number,
  texts: Texts,
  limit: number,
): Generator<undefined, Uint32Array> {
  const { sorted, ends } = byOrder(groups, orderOf);
  const sequence = { groups: sorted, departures: new Int32Array(sorted.length) };
  const spare = { groups: sorted.slice(), departures: new Int32Array(sorted.length) };
  let start = 0;
  for (const end of ends) {
    if (start >= limit) break;
    if (end - start > AT_ONCE) yield* sortWithPauses(texts, spare, sequence, start, end);
    else sort(texts, spare, sequence, start, end);
    if (start % AT_ONCE > end % AT_ONCE) yield;
    start = end;
  }
  return sorted.subarray(0, Math.min(sorted.length, limit));
}

/** A counting sort, since most orders are the same few. `ends` has where the groups of each distinct order end. */
function byOrder(groups: Uint32Array, orderOf: (group: number) => number): { sorted: Uint32Array; ends: Uint32Array } {
  const orders = new Float64Array(groups.length);
  let count = 0;
  for (let index = 0; index < groups.length; index++) {
    const order = orderOf(groups[index] as number);
    if (count === 0 || order !== orders[count - 1]) orders[count++] = order;
  }
  const distinct = orders
    .subarray(0, count)
    .sort()
    .filter((order, index, all) => index === 0 || order !== all[index - 1]);
  const places = new Uint32Array(groups.length);
  const starts = new Uint32Array(distinct.length + 1);
  for (let index = 0; index < groups.length; index++) {
    const place = placeIn(distinct, orderOf(groups[index] as number));
    places[index] = place;
    (starts[place + 1] as number)++;
  }
  for (let place = 1; place < starts.length; place++) (starts[place] as number) += starts[place - 1] as number;
  const sorted = new Uint32Array(groups.length);
  for (let index = 0; index < groups.length; index++)
    sorted[(starts[places[index] as number] as number)++] = groups[index] as number;
  return { sorted, ends: starts.subarray(0, -1) };
}

function placeIn(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function* sortWithPauses(texts: Texts, from: Sequence, to: Sequence, start: number, end: number): Generator<undefined> {
  if (end - start <= AT_ONCE) return sort(texts, from, to, start, end);
  const middle = (start + end) >>> 1;
  yield* sortWithPauses(texts, to, from, start, middle);
  yield* sortWithPauses(texts, to, from, middle, end);
  yield;
  merge(texts, from, to, start, middle, end);
}

/** A merge sort of a stretch that both sequences hold alike. It ends up sorted in `to`. */
function sort(texts: Texts, from: Sequence, to: Sequence, start: number, end: number): void {
  if (end - start < 2) return;
  const middle = (start + end) >>> 1;
  if (middle - start > 1) sort(texts, to, from, start, middle);
  if (end - middle > 1) sort(texts, to, from, middle, end);
  merge(texts, from, to, start, middle, end);
}

/**
 * Offset-value coding (Conner, 1977). Of two texts, the one that departs later from the last one merged comes first. Bytes
 * are read only if both depart alike, and only from there on, so the long prefixes that URLs share cost little.
 */
function merge(texts: Texts, from: Sequence, to: Sequence, start: number, middle: number, end: number): void {
  const { groups, departures } = from;
  const { groups: merged, departures: mergedDepartures } = to;
  let left = start;
  let right = middle;
  let leftDeparture = 0;
  let rightDeparture = 0;
  for (let at = start; at < end; at++) {
    let isLeftFirst = leftDeparture > rightDeparture;
    if (leftDeparture === rightDeparture) {
      const comparison = texts.compare(groups[left] as number, groups[right] as number, sharedLength(leftDeparture));
      isLeftFirst = comparison < 0;
      if (isLeftFirst) rightDeparture = -comparison;
      else leftDeparture = comparison;
    }
    if (isLeftFirst) {
      merged[at] = groups[left++] as number;
      mergedDepartures[at] = leftDeparture;
      leftDeparture = left < middle ? (departures[left] as number) : -1;
    } else {
      merged[at] = groups[right++] as number;
      mergedDepartures[at] = rightDeparture;
      rightDeparture = right < end ? (departures[right] as number) : -1;
    }
  }
}
