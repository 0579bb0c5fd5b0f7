import { KNOWN, MAX_RANK, NO_GROUP } from "../block-layout.js";
import { decode, NO_BYTES, viewOf } from "../bytes.js";
import { ListError } from "../error.js";
import { WordHash } from "./hash.js";

// Entries lie in pages of 32-bit words. An address is 10 bits of page and 22 of offset, and 0 is no entry.
const OFFSET_BITS = 22;
const PAGE_WORDS = 1 << OFFSET_BITS;
const MAX_PAGES = 1 << (32 - OFFSET_BITS);
// Sixteen tables, so that only a sixteenth of the slots exists twice while one grows.
const TABLE_BITS = 4;

/** How many words an entry takes, for a key of so many bytes. */
const wordsFor = (length: number): number => 3 + ((length + 3) >>> 2);

/** Open addressing. A slot is a hash and an address. */
class Table {
  slots = new Int32Array(2 * 64);
  count = 0;

  grow(): void {
    const old = this.slots;
    // A small table grows fourfold, which saves copies at little cost in memory.
    const slots = new Int32Array(old.length * (old.length < 1 << 17 ? 4 : 2));
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let to = ((old[from] as number) << 1) & mask;
      while (slots[to + 1] !== 0) to = (to + 2) & mask;
      slots[to] = old[from] as number;
      slots[to + 1] = old[from + 1] as number;
    }
    this.slots = slots;
  }

  /** Empties the slot of an entry. Later ones move back into the gap, so that no search ends early or grows longer. */
  remove(hash: number, address: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let gap = (hash << 1) & mask;
    while (slots[gap + 1] !== address) gap = (gap + 2) & mask;
    for (let slot = (gap + 2) & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const home = ((slots[slot] as number) << 1) & mask;
      if (((slot - home) & mask) < ((slot - gap) & mask)) continue;
      slots.copyWithin(gap, slot, slot + 2);
      gap = slot;
    }
    slots[gap + 1] = 0;
    this.count--;
  }
}

/**
 * An exact set of strings outside the JavaScript heap, where a `Set` stops at 2^24 members. It numbers them from 0 as they
 * come. A key costs its UTF-8 bytes and 23 to 37 more. Keys are compared in full, so a collision of hashes costs only time.
 */
export class KeySet {
  /** How many keys have been numbered, deleted ones too. */
  size = 0;
  /** The hash of the key that was last looked up. */
  lastHash = 0;
  readonly #tables = Array.from({ length: 1 << TABLE_BITS }, () => new Table());
  readonly #hash = new WordHash();
  /** An entry is a key's length, its bytes padded with zeros, its group, and the rank of its next row. */
  readonly #pages: Int32Array[] = [];
  /** Where the entries end, in each page but the last. */
  readonly #ends: number[] = [];
  /** Every entry before this place is deleted. */
  readonly #first = { page: 0, offset: 1 };
  readonly #encoder = new TextEncoder();
  #page: Int32Array = new Int32Array(0);
  #used = 0;
  /** Where to find the rank of the key that was last found or added. */
  #lastPage = this.#page;
  #lastRank = 0;
  #scratch = NO_BYTES;
  #scratchView = viewOf(NO_BYTES);

  get byteLength(): number {
    const arrays = [...this.#pages, ...this.#tables.map(({ slots }) => slots)];
    return arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  /** The number of a key, which is added if it is new. If `adds` is false, a new key gives `NO_GROUP` instead. */
  groupOf(key: string, adds = true): number {
    this.#requireScratch(3 * key.length);
    return this.groupIn(this.#scratchView, 0, this.#encoder.encodeInto(key, this.#scratch).written, adds);
  }

  /** Removes a key, and returns whether it was there. Its number is not reused, and its bytes stay in their page. */
  delete(key: string): boolean {
    if (this.groupOf(key, false) === NO_GROUP) return false;
    const page = this.#lastPage;
    // The lookup has left a copy of the key, with its length, where the next entry will go.
    const start = this.#lastRank + 1 - wordsFor(this.#page[this.#used] as number);
    const table = this.#tables[this.lastHash >>> (32 - TABLE_BITS)] as Table;
    table.remove(this.lastHash, (this.#pages.indexOf(page) << OFFSET_BITS) | start);
    page[this.#lastRank - 1] = NO_GROUP;
    return true;
  }

  /** Yields each key and its number, in order. As with a `Set`, keys may be added and deleted meanwhile. */
  *entries(): Generator<[key: string, group: number], void> {
    const first = this.#first;
    let isFirst = true;
    for (let number = first.page, offset = first.offset; number < this.#pages.length; number++, offset = 1) {
      const page = this.#pages[number] as Int32Array;
      while (offset < (this.#ends[number] ?? this.#used)) {
        const start = offset;
        offset += wordsFor(page[start] as number);
        const group = page[offset - 2] as number;
        if (group === NO_GROUP) continue;
        // A caller that takes the first key and deletes it, again and again, must not pass all the deleted ones each time.
        if (isFirst) Object.assign(first, { page: number, offset: start });
        isFirst = false;
        yield [this.#read(page, start), group];
      }
    }
  }

  /**
   * Counts one row for the key that was last looked up, and returns the row's `RANK`. With `isEarlier`, it marks the
   * key `KNOWN` instead.
   */
  meetLast(isEarlier: boolean): number {
    const rank = this.#lastPage[this.#lastRank] as number;
    this.#lastPage[this.#lastRank] = isEarlier ? rank | KNOWN : rank + Number((rank & MAX_RANK) < MAX_RANK);
    return rank;
  }

  /** `groupOf` for a span of bytes. The key is written where its entry would be, and kept only if it is new. */
  groupIn(bytes: DataView, from: number, to: number, adds: boolean): number {
    this.#reserve(wordsFor(to - from));
    const page = this.#page;
    const start = this.#used;
    const end = this.#write(start, bytes, from, to);
    const hash = this.#hash.of(page, start, end);
    const table = this.#tables[hash >>> (32 - TABLE_BITS)] as Table;
    const { slots } = table;
    const mask = slots.length - 1;
    this.lastHash = hash;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const group = slots[slot] === hash ? this.#groupAt(slots[slot + 1] as number, start, end) : NO_GROUP;
      if (group !== NO_GROUP) return group;
    }
    if (!adds) return NO_GROUP;
    slots[slot] = hash;
    slots[slot + 1] = ((this.#pages.length - 1) << OFFSET_BITS) | start;
    page[end] = this.size;
    page[end + 1] = 0;
    this.#lastPage = page;
    this.#lastRank = end + 1;
    this.#used = end + 2;
    // The table grows when it is three quarters full.
    if (++table.count * 8 > slots.length * 3) table.grow();
    return this.size++;
  }

  #reserve(words: number): void {
    const end = this.#used + words;
    // A page for a huge key is larger than offsets can reach, so only its first entry may use the excess.
    if (end <= this.#page.length && (end <= PAGE_WORDS || this.#used === 1)) return;
    if (this.#pages.length === MAX_PAGES)
      throw new ListError("too-large", "the keys exceed 16 GiB; urikit/node has no such limit");
    // Pages start small, since most lists are.
    this.#page = new Int32Array(Math.max(words + 1, Math.min(PAGE_WORDS, 4096 + 8 * this.#page.length)));
    if (this.#pages.length > 0) this.#ends.push(this.#used);
    this.#pages.push(this.#page);
    this.#used = 1;
  }

  /** Writes a length and the bytes, padded with zeros, at an offset in the page. Gives the offset of their end. */
  #write(at: number, bytes: DataView, start: number, end: number): number {
    const page = this.#page;
    let offset = at;
    page[offset++] = end - start;
    let index = start;
    for (; index + 4 <= end; index += 4) page[offset++] = bytes.getInt32(index, true);
    if (index === end) return offset;
    let tail = 0;
    for (let shift = 0; index < end; shift += 8) tail |= bytes.getUint8(index++) << shift;
    page[offset] = tail;
    return offset + 1;
  }

  #requireScratch(bytes: number): void {
    if (this.#scratch.length >= bytes) return;
    this.#scratch = new Uint8Array(2 * bytes);
    this.#scratchView = viewOf(this.#scratch);
  }

  /** The key of the entry at an offset. */
  #read(page: Int32Array, start: number): string {
    const length = page[start] as number;
    this.#requireScratch(length + 3);
    for (let index = 0; index < length; index += 4)
      this.#scratchView.setInt32(index, page[start + 1 + index / 4] as number, true);
    return decode(this.#scratch.subarray(0, length));
  }

  /**
   * The group of the entry at `address` if its key equals the current page's words from `start` to `end`, or
   * `NO_GROUP`.
   */
  #groupAt(address: number, start: number, end: number): number {
    const page = this.#page;
    const other = this.#pages[address >>> OFFSET_BITS] as Int32Array;
    let offset = address & (PAGE_WORDS - 1);
    for (let index = start; index < end; index++) if (page[index] !== other[offset++]) return NO_GROUP;
    this.#lastPage = other;
    this.#lastRank = offset + 1;
    return other[offset] as number;
  }
}
