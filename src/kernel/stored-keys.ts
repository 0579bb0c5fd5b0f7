// Reads the keys that the table holds, for a job that sorts them. A key is known by the address of its entry. Its
// "departure" is a number that says where it first differs from the key that sorts before it.
import { BATCH, BYTE_BITS, ENTRY, KEY_END, KEY_START, MAX_SHARED } from "../lists/block-layout";
import { copy, LF, STRIDE, TAB } from "./bytes";
import { ENTRY_GROUP, ENTRY_KEY, ENTRY_RANK, ENTRY_SIZE } from "./table";

function schemeLengthOf(entry: usize): u32 {
  return load<u32>(entry, ENTRY_SIZE) & 15;
}

function lengthOf(entry: usize): u32 {
  return (load<u32>(entry, ENTRY_SIZE) >> 4) + schemeLengthOf(entry);
}

/** "http://" or "https://". */
function schemeOf(entry: usize): u64 {
  return schemeLengthOf(entry) === 7 ? 0x2f2f3a70747468 : 0x2f2f3a7370747468;
}

/** Where the key would start, if its scheme were stored. */
function startOf(entry: usize): usize {
  return entry + ENTRY_KEY - schemeLengthOf(entry);
}

/** A byte of a key, or -1 past the key's end. */
function byteAt(entry: usize, index: u32): i32 {
  if (index >= lengthOf(entry)) return -1;
  return index < schemeLengthOf(entry) ? u8(schemeOf(entry) >> (8 * index)) : load<u8>(startOf(entry) + index);
}

/** Replaces the addresses of some entries with their groups. */
export function readGroups(entries: usize, count: u32): void {
  for (let at = entries; at < entries + 4 * count; at += 4) store<u32>(at, load<u32>(load<u32>(at), ENTRY_GROUP));
}

/** The same as `Texts#compare` of src/lists/keys/stores.ts. */
export function compareKeys(a: usize, b: usize, shared: u32): i32 {
  const length = min(lengthOf(a), lengthOf(b));
  let index = shared;
  if (schemeLengthOf(a) === schemeLengthOf(b)) {
    const left = startOf(a);
    const right = startOf(b);
    index = max(index, schemeLengthOf(a));
    for (let alike: u32 = 16; alike === 16 && index < length; index += alike)
      alike = ctz(~i8x16.bitmask(i8x16.eq(v128.load(left + index), v128.load(right + index))));
    index = min(index, length);
  } else {
    while (index < length && byteAt(a, index) === byteAt(b, index)) index++;
  }
  const leftByte = inline.always(byteAt(a, index));
  const rightByte = inline.always(byteAt(b, index));
  const departure: i32 =
    index < u32(MAX_SHARED) ? (index << BYTE_BITS) + 256 - max(leftByte, rightByte) : MAX_SHARED << BYTE_BITS;
  return leftByte === rightByte ? 0 : leftByte < rightByte ? -departure : departure;
}

/** The distance in a batch from the place of an entry's address to the place of its departure. */
const DEPARTURE = 4 * BATCH;

/** The same as `merge` of src/lists/keys/sort.ts, for two runs of `size` bytes. */
function merge(from: usize, to: usize, size: usize): void {
  let left = from;
  let right = from + size;
  let leftDeparture = 0;
  let rightDeparture = 0;
  for (let at = to; at < to + 2 * size; at += 4) {
    if (leftDeparture === rightDeparture) {
      const comparison = inline.always(compareKeys(load<u32>(left), load<u32>(right), leftDeparture >> BYTE_BITS));
      const isLess = comparison < 0;
      store<u32>(at, load<u32>(select(left, right, isLess)));
      store<i32>(at, leftDeparture, DEPARTURE);
      left += 4 * usize(isLess);
      right += 4 * usize(!isLess);
      leftDeparture = select(select(load<i32>(left, DEPARTURE), -1, left < from + size), comparison, isLess);
      rightDeparture = select(-comparison, select(load<i32>(right, DEPARTURE), -1, right < from + 2 * size), isLess);
    } else if (leftDeparture > rightDeparture) {
      store<u32>(at, load<u32>(left));
      store<i32>(at, leftDeparture, DEPARTURE);
      left += 4;
      leftDeparture = left < from + size ? load<i32>(left, DEPARTURE) : -1;
    } else {
      store<u32>(at, load<u32>(right));
      store<i32>(at, rightDeparture, DEPARTURE);
      right += 4;
      rightDeparture = right < from + 2 * size ? load<i32>(right, DEPARTURE) : -1;
    }
  }
}

/**
 * Sorts the addresses of `BATCH` entries, and writes their departures after them. The merges need scratch room after
 * the departures, as large as the addresses and departures together.
 */
export function sortBatch(entries: usize): void {
  let from = entries;
  let to = entries + 2 * DEPARTURE;
  for (let size: usize = 4; size < usize(DEPARTURE); size *= 2) {
    for (let start: usize = 0; start < usize(DEPARTURE); start += 2 * size) merge(from + start, to + start, size);
    const merged = to;
    to = from;
    from = merged;
  }
}

/** The sum of the loads that only serve to fill the cache. It is exported so that the compiler keeps those loads. */
export let touched: u32 = 0;

/** How many entries are fetched into the processor's cache at a time. */
const AHEAD: u32 = 32;
/** The most that a line adds to its key: a count of ten digits, a tab and a line end. */
const LINE_BYTES: u32 = 12;

/** Writes a number in decimal, and gives its length. */
function writeNumber(at: usize, number: u32): u32 {
  let length: u32 = 1;
  for (let rest = number; rest >= 10; rest /= 10) length++;
  for (let rest = number, place = length; place > 0; rest /= 10) store<u8>(at + --place, 0x30 + (rest % 10));
  return length;
}

/**
 * Copies the key of each row's `ENTRY` into the block's bytes until they are full, and gives how many keys it copied.
 * Each key stands in a line as `count` prints it: the number of its rows, a tab and the key.
 */
export function copyKeys(columns: usize, bytes: usize, count: u32, capacity: u32): u32 {
  let end: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const row = columns + 4 * index;
    if (index % AHEAD === 0) {
      // Touching the next entries together lets the processor wait for all of them at once.
      for (let next = row; next < row + 4 * min(AHEAD, count - index); next += 4)
        touched += load<u32>(load<u32>(next, ENTRY)) + load<u32>(load<u32>(next, ENTRY), STRIDE);
    }
    const entry: usize = load<u32>(row, ENTRY);
    if (end + lengthOf(entry) + LINE_BYTES > capacity) return index;
    end += writeNumber(bytes + end, load<u32>(entry, ENTRY_RANK));
    store<u8>(bytes + end++, TAB);
    store<u32>(row, end, KEY_START);
    store<u64>(bytes + end, schemeOf(entry));
    copy(bytes + end + schemeLengthOf(entry), entry + ENTRY_KEY, lengthOf(entry) - schemeLengthOf(entry));
    end += lengthOf(entry);
    store<u32>(row, end, KEY_END);
    store<u8>(bytes + end++, LF);
  }
  return count;
}
