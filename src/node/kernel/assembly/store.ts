// A hash table of keys, with open addressing. A slot is a hash and the address of an entry; 0 is none. An entry is a
// key's length, its group and its bytes. The caller sees to it that the slots and the arena have room.
import { FLAGS, KEY_END, KEY_START, KEYED, NO_GROUP } from "../../../lists/batch-fields";
import { copy, get, ROW_BYTES } from "./table";

/** Random bytes, which the caller draws for each run. */
export const HASH_KEY_BYTES: u32 = 4096;
export const HASH_KEY: usize = memory.data(HASH_KEY_BYTES + 16, 16);
/** Most of a look-up is a wait for memory. The slots of this many rows are fetched at once, so the waits overlap. */
const GROUP_ROWS: u32 = 32;
const SCRATCH: usize = memory.data(4, 4);

/** The count of keys. */
export let size: u32 = 0;
/** Where the next entry goes. */
export let arena: usize = 0;
let slots: usize = 0;
/** The high bits of a hash choose its slot, so growing the table keeps the slots in order. */
let bits: u32 = 0;

export function setArena(address: usize): void {
  arena = address;
}

export function clear(): void {
  size = 0;
  slots = 0;
}

/** UMAC's NH (RFC 4418 §5.2.2), then multiply and shift. With a secret key, no list can be made to collide. */
function hashOf(key: usize, length: u32): u32 {
  const multiplier = load<u64>(HASH_KEY + HASH_KEY_BYTES) | 1;
  let total: u64 = length;
  for (let start: u32 = 0; start < length; start += HASH_KEY_BYTES) {
    const size = min(length - start, HASH_KEY_BYTES);
    let sums = i64x2.splat(0);
    for (let at: u32 = 0; at < size; at += 16) {
      const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
      const inKey = i8x16.lt_s(lanes, i8x16.splat(i8(min(size - at, 16))));
      const words = i32x4.add(v128.and(v128.load(key + start + at), inKey), v128.load(HASH_KEY + at));
      sums = i64x2.add(sums, i64x2.extmul_low_i32x4_u(words, i32x4.shuffle(words, words, 2, 3, 0, 1)));
    }
    total = (total + i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1)) * multiplier;
    total ^= total >> 32;
  }
  return u32((total * multiplier) >> 32);
}

function isEqual(entry: usize, key: usize, length: u32): bool {
  if (load<u32>(entry) !== length) return false;
  for (let at: u32 = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(entry + 8 + at), v128.load(key + at)));
    if (differing !== 0) return at + ctz(differing) >= length;
  }
  return true;
}

function groupOf(key: usize, length: u32, hash: u32, adds: bool): i32 {
  const mask = (1 << bits) - 1;
  let slot = hash >> (32 - bits);
  for (; load<u32>(slots + 8 * slot + 4) !== 0; slot = (slot + 1) & mask) {
    const entry = load<u32>(slots + 8 * slot + 4);
    if (load<u32>(slots + 8 * slot) === hash && isEqual(entry, key, length)) return load<i32>(entry + 4);
  }
  if (!adds) return NO_GROUP;
  store<u32>(slots + 8 * slot, hash);
  store<u32>(slots + 8 * slot + 4, arena);
  store<u32>(arena, length);
  store<u32>(arena + 4, size);
  copy(arena + 8, key, length);
  arena += 8 + length;
  return size++;
}

/** Writes the group and the hash of each row of `table`. */
export function intern(bytes: usize, table: usize, count: u32, groups: usize, hashes: usize, adds: bool): void {
  for (let first: u32 = 0; first < count; first += GROUP_ROWS) {
    const last = min(first + GROUP_ROWS, count);
    for (let index = first; index < last; index++) {
      const row = table + index * ROW_BYTES;
      store<u32>(hashes + 4 * index, hashOf(bytes + get(row, KEY_START), get(row, KEY_END) - get(row, KEY_START)));
    }
    // Only to bring the slots into the cache. The sum is stored so that the loop is not optimised away.
    let sum: u32 = 0;
    for (let index = first; index < last; index++)
      sum += load<u32>(slots + 8 * (load<u32>(hashes + 4 * index) >> (32 - bits)));
    store<u32>(SCRATCH, sum);
    for (let index = first; index < last; index++) {
      const row = table + index * ROW_BYTES;
      const length = get(row, KEY_END) - get(row, KEY_START);
      const group =
        get(row, FLAGS) & KEYED
          ? groupOf(bytes + get(row, KEY_START), length, load<u32>(hashes + 4 * index), adds)
          : NO_GROUP;
      store<i32>(groups + 4 * index, group);
    }
  }
}

/** Moves the slots to a larger table, of 2 to the power of `newBits`. */
export function rehash(newSlots: usize, newBits: u32): void {
  const mask = (1 << newBits) - 1;
  memory.fill(newSlots, 0, 8 << newBits);
  for (let from = slots; slots !== 0 && from < slots + (8 << bits); from += 8) {
    if (load<u32>(from + 4) === 0) continue;
    let slot = load<u32>(from) >> (32 - newBits);
    while (load<u32>(newSlots + 8 * slot + 4) !== 0) slot = (slot + 1) & mask;
    store<u64>(newSlots + 8 * slot, load<u64>(from));
  }
  slots = newSlots;
  bits = newBits;
}
