// The table of keys, with open addressing. One thread at a time has a partition, so nothing here needs a lock. A bucket
// fills one line of the processor's cache: eight hashes, then the addresses of their entries. A hash of 0 marks an
// empty slot.
import {
  BY_PARTITION,
  ENTRY,
  FLAGS,
  GROUP,
  HASH,
  KEY_END,
  KEY_START,
  KEYED,
  KNOWN,
  MAX_RANK,
  NO_GROUP,
  PARTITION_ENDS,
  PARTITIONS,
  RANK,
  SOME_ROWS,
} from "../lists/block-layout";
import { HASH_KEY, HASH_KEY_BYTES, KEY_MASK, PARTITION_STATE_BYTES, PARTITION_STATES } from "./addresses";
import { copy, isEqual, STRIDE, schemeLength } from "./bytes";

/** Allocates `size` bytes of the shared memory, and gives their address. The bytes are not cleared. */
declare function allocate(size: usize): usize;

// The fields of an entry. To save memory, a key is stored without its leading "http://" or "https://". The low four
// bits of the size hold the length of that prefix, and the other bits hold the length of the rest.
export const ENTRY_SIZE = 0;
export const ENTRY_GROUP = 4;
export const ENTRY_RANK = 8;
export const ENTRY_KEY = 12;

const BUCKET_BYTES: usize = 64;
const ADDRESSES = 32;
/** The table grows once its buckets hold this many keys on average. */
const MAX_LOAD = 6;
const FIRST_BITS: u32 = 5;
const PAGE_BYTES: usize = 32_768;

@unmanaged
class Partition {
  buckets: usize;
  /** The high bits of a hash choose its bucket, so growing the table keeps them in order. */
  bits: u32;
  size: u32;
  /** The room that is left for entries. */
  page: usize;
  pageEnd: usize;
  /** The memory of the last outgrown buckets. It is reused for entries, since fresh memory costs a page fault. */
  spare: usize;
  spareEnd: usize;
  /** The sum of the loads that only serve to fill the cache. It is stored so that the compiler keeps those loads. */
  touched: u32;
}

/** One vector's share of the hash. `mask` is where its lanes of `KEY_MASK` are. */
function productsOf(key: usize, secret: usize, mask: usize): v128 {
  const words = i32x4.add(v128.and(v128.load(key), v128.load(mask)), v128.load(secret));
  return i64x2.extmul_low_i32x4_u(words, i32x4.shuffle(words, words, 2, 3, 0, 1));
}

/**
 * UMAC's NH (RFC 4418 §5.2.2), then multiply and shift. The hash has a random secret, so that nobody can craft a list
 * whose keys collide.
 */
export function hashOf(key: usize, length: u32): u32 {
  const multiplier = load<u64>(HASH_KEY + HASH_KEY_BYTES) | 1;
  let total: u64 = length;
  let done: u32 = 0;
  do {
    const at = key + done;
    const secret: usize = HASH_KEY + (done & (HASH_KEY_BYTES - 1));
    const mask: usize = KEY_MASK + STRIDE - min(length - done, STRIDE);
    const first = i64x2.add(productsOf(at, secret, mask), productsOf(at + 16, secret + 16, mask + 16));
    const second = i64x2.add(productsOf(at + 32, secret + 32, mask + 32), productsOf(at + 48, secret + 48, mask + 48));
    const sums = i64x2.add(first, second);
    total = (total + i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1)) * multiplier;
    total ^= total >> 32;
    done += STRIDE;
  } while (done < length);
  return u32((total * multiplier) >> 32);
}

function endOf(columns: usize, hash: u32): usize {
  return columns + PARTITION_ENDS + 4 * (hash & (PARTITIONS - 1));
}

/** Hashes the keys of a block, and fills `BY_PARTITION` by a counting sort. */
export function sortByPartition(columns: usize, bytes: usize, count: u32): void {
  for (let index: u32 = 0; index < u32(PARTITIONS); index++) store<u32>(endOf(columns, index), 0);
  for (let row = columns; row < columns + 4 * count; row += 4) {
    store<i32>(row, NO_GROUP, GROUP);
    store<u32>(row, 0, RANK);
    if (!(load<u32>(row, FLAGS) & KEYED)) continue;
    const start = load<u32>(row, KEY_START);
    const hash = hashOf(bytes + start, load<u32>(row, KEY_END) - start);
    store<u32>(row, hash, HASH);
    store<u32>(endOf(columns, hash), load<u32>(endOf(columns, hash)) + 1);
  }
  for (let index: u32 = 0, start: u32 = 0; index < u32(PARTITIONS); index++) {
    const size = load<u32>(endOf(columns, index));
    store<u32>(endOf(columns, index), start);
    start += size;
  }
  for (let index: u32 = 0; index < count; index++) {
    if (!(load<u32>(columns + 4 * index, FLAGS) & KEYED)) continue;
    const end = endOf(columns, load<u32>(columns + 4 * index, HASH));
    store<u32>(columns + 4 * load<u32>(end), index, BY_PARTITION);
    store<u32>(end, load<u32>(end) + 1);
  }
}

/** A bit for each slot of a bucket that holds this hash. */
function slotsWith(bucket: usize, hash: u32): u32 {
  const wanted = i32x4.splat(hash);
  return i16x8.bitmask(
    i16x8.narrow_i32x4_s(i32x4.eq(v128.load(bucket), wanted), i32x4.eq(v128.load(bucket, 16), wanted)),
  );
}

/**
 * A row's hash as a slot holds it. Its lowest bit is set, since 0 marks an empty slot. That loses nothing, because the
 * low bits are the same throughout a partition.
 */
function hashAt(row: usize): u32 {
  return load<u32>(row, HASH) | 1;
}

function bucketOf(partition: Partition, hash: u32): usize {
  return partition.buckets + BUCKET_BYTES * (hash >> (32 - partition.bits));
}

function nextBucket(partition: Partition, bucket: usize): usize {
  return partition.buckets + ((bucket + BUCKET_BYTES - partition.buckets) & ((BUCKET_BYTES << partition.bits) - 1));
}

/** Puts an entry in the first empty slot from a bucket on. */
function insert(partition: Partition, first: usize, hash: u32, entry: usize): void {
  let bucket = first;
  while (load<u32>(bucket, ADDRESSES - 4) !== 0) bucket = nextBucket(partition, bucket);
  const slot = bucket + 4 * ctz(slotsWith(bucket, 0));
  store<u32>(slot, hash);
  store<u32>(slot, entry, ADDRESSES);
}

/** Grows a partition, if need be, so that it has room for `count` more keys. */
function reserve(partition: Partition, count: u32): void {
  let bits = max(partition.bits, FIRST_BITS);
  while (partition.size + count > u32(MAX_LOAD) << bits) bits++;
  if (bits === partition.bits) return;
  const old = partition.buckets;
  const oldEnd: usize = old === 0 ? 0 : old + (BUCKET_BYTES << partition.bits);
  const buckets = allocate(BUCKET_BYTES << bits);
  for (let at = buckets; at < buckets + (BUCKET_BYTES << bits); at += 16) v128.store(at, i8x16.splat(0));
  partition.buckets = buckets;
  partition.bits = bits;
  for (let bucket = old; bucket < oldEnd; bucket += BUCKET_BYTES) {
    for (let slot = bucket; slot < bucket + ADDRESSES && load<u32>(slot) !== 0; slot += 4)
      inline.always(
        insert(partition, bucketOf(partition, load<u32>(slot)), load<u32>(slot), load<u32>(slot, ADDRESSES)),
      );
  }
  partition.spare = old;
  partition.spareEnd = oldEnd;
}

function allocateEntry(partition: Partition, size: usize): usize {
  // `copy` writes up to a stride past the entry.
  const needed = size + STRIDE;
  if (partition.pageEnd - partition.page < needed) {
    if (needed > PAGE_BYTES / 8) return allocate(needed);
    const usesSpare = partition.spareEnd - partition.spare >= needed;
    partition.page = usesSpare ? partition.spare : allocate(PAGE_BYTES);
    partition.pageEnd = usesSpare ? partition.spareEnd : partition.page + PAGE_BYTES;
    if (usesSpare) partition.spare = partition.spareEnd;
  }
  partition.page += size;
  return partition.page - size;
}

/** The address of the entry of a row's key. A new key gets an entry if `adds` is set, and otherwise gives 0. */
function entryOf(partition: Partition, index: u32, row: usize, bytes: usize, adds: bool): usize {
  const hash = hashAt(row);
  const start = bytes + load<u32>(row, KEY_START);
  const whole = load<u32>(row, KEY_END) - load<u32>(row, KEY_START);
  const skipped: u32 = whole < 8 ? 0 : schemeLength(load<u64>(start));
  const length = whole - skipped;
  const size = (length << 4) | skipped;
  let bucket = bucketOf(partition, hash);
  for (; ; bucket = nextBucket(partition, bucket)) {
    for (let slots = slotsWith(bucket, hash); slots !== 0; slots &= slots - 1) {
      const entry: usize = load<u32>(bucket + 4 * ctz(slots), ADDRESSES);
      if (load<u32>(entry, ENTRY_SIZE) === size && isEqual(entry + ENTRY_KEY, start + skipped, length)) return entry;
    }
    if (load<u32>(bucket, ADDRESSES - 4) === 0) break;
  }
  if (!adds) return 0;
  const entry = inline.always(allocateEntry(partition, ENTRY_KEY + length));
  inline.always(insert(partition, bucket, hash, entry));
  store<u32>(entry, size, ENTRY_SIZE);
  // Each partition numbers its own groups. The partitions fill evenly, so the numbers of all groups leave few gaps.
  store<u32>(entry, PARTITIONS * partition.size++ + index, ENTRY_GROUP);
  store<u32>(entry, 0, ENTRY_RANK);
  inline.always(copy(entry + ENTRY_KEY, start + skipped, length));
  return entry;
}

function rowAt(columns: usize, place: usize): usize {
  return columns + 4 * load<u32>(place);
}

/**
 * Looks up the rows whose indices are listed from `first` to `end`. Gives how many have a new key that was not added.
 */
function lookUpRows(
  partition: Partition,
  index: u32,
  columns: usize,
  bytes: usize,
  first: usize,
  end: usize,
  isEarlier: bool,
  adds: bool,
): u32 {
  let leftOut: u32 = 0;
  for (let place = first; place < end; place += 4) {
    const row = rowAt(columns, place);
    const entry = inline.always(entryOf(partition, index, row, bytes, adds));
    if (entry === 0) {
      leftOut++;
      continue;
    }
    const rank = load<u32>(entry, ENTRY_RANK);
    store<u32>(row, load<u32>(entry, ENTRY_GROUP), GROUP);
    store<u32>(row, rank, RANK);
    store<u32>(row, entry, ENTRY);
    store<u32>(entry, isEarlier ? rank | KNOWN : rank + u32((rank & MAX_RANK) < u32(MAX_RANK)), ENTRY_RANK);
  }
  return leftOut;
}

/**
 * Writes the group and the rank of each row of a block that falls in one partition. Rows of the earlier list make their
 * keys `KNOWN`, and count towards no rank. Gives how many rows have a key that was not added.
 */
export function lookUp(columns: usize, bytes: usize, index: u32, isEarlier: bool, adds: bool): u32 {
  const partition = changetype<Partition>(PARTITION_STATES + PARTITION_STATE_BYTES * index);
  const first = columns + BY_PARTITION + (index === 0 ? 0 : 4 * load<u32>(endOf(columns, index - 1)));
  const end = columns + BY_PARTITION + 4 * load<u32>(endOf(columns, index));
  reserve(partition, adds ? u32(end - first) / 4 : 0);

  // Most of a look-up is a wait for memory. These loops have no branches, so their waits overlap.
  let touched: u32 = 0;
  for (let place = first; place < end; place += 4)
    touched += load<u32>(bucketOf(partition, hashAt(rowAt(columns, place))));
  // The rows are sorted into those whose hash is in the table and the rest. Rows with equal keys stay in the same list,
  // and in order.
  const repeats = columns + SOME_ROWS;
  let repeatsEnd = repeats;
  let newEnd = first;
  for (let place = first; place < end; place += 4) {
    const row = rowAt(columns, place);
    const isThere = slotsWith(bucketOf(partition, hashAt(row)), hashAt(row)) !== 0;
    touched += load<u32>(bytes + load<u32>(row, KEY_START));
    store<u32>(repeatsEnd, load<u32>(place));
    store<u32>(newEnd, load<u32>(place));
    repeatsEnd += 4 * usize(isThere);
    newEnd += 4 * usize(!isThere);
  }
  for (let place = repeats; place < repeatsEnd; place += 4) {
    const hash = hashAt(rowAt(columns, place));
    const bucket = bucketOf(partition, hash);
    const entry = load<u32>(bucket + 4 * ctz(slotsWith(bucket, hash)), ADDRESSES);
    touched += load<u32>(entry) + load<u32>(entry, STRIDE);
  }
  partition.touched = touched;
  const leftOut = lookUpRows(partition, index, columns, bytes, first, newEnd, isEarlier, adds);
  return leftOut + lookUpRows(partition, index, columns, bytes, repeats, repeatsEnd, isEarlier, adds);
}
