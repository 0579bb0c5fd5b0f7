import { WordHash } from "./hash.js";

// Entries lie in pages of 32-bit words. An address is 10 bits of page and 22 of offset, and 0 is no entry.
const OFFSET_BITS = 22;
const PAGE_WORDS = 1 << OFFSET_BITS;
const MAX_PAGES = 1 << (32 - OFFSET_BITS);
// Sixteen tables, so that only a sixteenth of the slots exists twice while one grows.
const TABLE_BITS = 4;

/** Open addressing. A slot is a hash and an address. */
class Table {
  slots = new Int32Array(2 * 64);
  count = 0;

  grow(): void {
    const old = this.slots;
    // Faster while memory is no concern.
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
}

/**
 * An exact set of strings outside the JavaScript heap, where a `Set` stops at 2^24 members. A key costs its UTF-8 bytes
 * and 16 to 29 more. Keys are compared in full, so a collision of hashes costs only time.
 */
export class KeySet {
  readonly #tables = Array.from({ length: 1 << TABLE_BITS }, () => new Table());
  readonly #hash = new WordHash();
  readonly #pages: Int32Array[] = [];
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  #page: Int32Array = new Int32Array(0);
  #used = 0;
  /** The address of the entry that the last refused key is equal to. */
  #found = 0;
  #hashes = new Int32Array(0);
  #scratch = new Uint8Array(0);
  #scratchView = new DataView(this.#scratch.buffer);

  /** Adds a key, and says whether it is new. */
  add(key: string): boolean {
    const length = this.#encode(key);
    this.#reserve(length);
    const end = this.#write(this.#used, this.#scratchView, 0, length);
    return this.#keepIfNew(this.#used, this.#hash.of(this.#page, this.#used, end));
  }

  /**
   * Adds consecutive lines of UTF-8, without their line ends, and gives the indices of those that are not new.
   * `starts` has one more item, the end of the last. Most of a lookup is a wait for memory; here the waits of a batch
   * overlap, which saves a quarter of the time.
   */
  addLines(bytes: DataView, starts: readonly number[]): number[] {
    const count = starts.length - 1;
    this.#reserve((starts[count] as number) - (starts[0] as number) + 8 * count);
    if (this.#hashes.length <= count) this.#hashes = new Int32Array(2 * count + 1);
    const hashes = this.#hashes;
    for (let line = 0, offset = this.#used; line < count; line++) {
      const end = this.#write(offset, bytes, starts[line] as number, (starts[line + 1] as number) - 1);
      hashes[line] = this.#hash.of(this.#page, offset, end);
      offset = end;
    }
    // Only to bring the slots into the cache. The sum is stored so that the loop is not optimised away.
    let sum = 0;
    for (let line = 0; line < count; line++) {
      const { slots } = this.#tableOf(hashes[line] as number);
      sum ^= slots[((hashes[line] as number) << 1) & (slots.length - 1)] as number;
    }
    hashes[count] = sum;

    const repeats: number[] = [];
    for (let line = 0, offset = this.#used; line < count; line++) {
      const size = wordsFor(this.#page[offset] as number);
      if (!this.#keepIfNew(offset, hashes[line] as number)) repeats.push(line);
      offset += size;
    }
    return repeats;
  }

  /** Adds a key with a note, or gives the note that the key already has. In one set, all keys have notes or none has. */
  addNoted(key: string, note: string): string | undefined {
    this.#reserve(3 * (key.length + note.length) + 8);
    if (this.add(key)) {
      const length = this.#encode(note);
      this.#used = this.#write(this.#used, this.#scratchView, 0, length);
      return undefined;
    }
    const page = this.#pages[this.#found >>> OFFSET_BITS] as Int32Array;
    const offset = this.#found & (PAGE_WORDS - 1);
    const noteOffset = offset + wordsFor(page[offset] as number);
    return this.#decoder.decode(new Uint8Array(page.buffer, 4 * (noteOffset + 1), page[noteOffset]));
  }

  #encode(text: string): number {
    if (this.#scratch.length < 3 * text.length) {
      this.#scratch = new Uint8Array(6 * text.length);
      this.#scratchView = new DataView(this.#scratch.buffer);
    }
    return this.#encoder.encodeInto(text, this.#scratch).written;
  }

  #reserve(byteLength: number): void {
    const words = wordsFor(byteLength);
    const end = this.#used + words;
    // A page for a huge key is larger than offsets can reach, so only its first entry may use the excess.
    if (end <= this.#page.length && (end <= PAGE_WORDS || this.#used === 1)) return;
    if (this.#pages.length === MAX_PAGES) throw new RangeError("the keys exceed 16 GiB; split the list");
    // Pages start small, since most lists are.
    this.#page = new Int32Array(Math.max(words + 1, Math.min(PAGE_WORDS, 4096 + 8 * this.#page.length)));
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

  #tableOf(hash: number): Table {
    return this.#tables[hash >>> (32 - TABLE_BITS)] as Table;
  }

  /** Makes the next entry of what was written at `offset`, unless there is an equal one. */
  #keepIfNew(offset: number, hash: number): boolean {
    const page = this.#page;
    const end = offset + wordsFor(page[offset] as number);
    const table = this.#tableOf(hash);
    const { slots } = table;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.#isEqual(slots[slot + 1] as number, offset, end)) return false;
    }
    let used = this.#used;
    slots[slot] = hash;
    slots[slot + 1] = ((this.#pages.length - 1) << OFFSET_BITS) | used;
    // Repeats earlier in the batch have left a gap.
    if (used === offset) used = end;
    else for (let index = offset; index < end; index++) page[used++] = page[index] as number;
    this.#used = used;
    // At three quarters full.
    if (++table.count * 8 > slots.length * 3) table.grow();
    return true;
  }

  #isEqual(address: number, start: number, end: number): boolean {
    const page = this.#page;
    const other = this.#pages[address >>> OFFSET_BITS] as Int32Array;
    let offset = address & (PAGE_WORDS - 1);
    for (let index = start; index < end; index++) if (page[index] !== other[offset++]) return false;
    this.#found = address;
    return true;
  }
}

/** The size of an entry: its length, then its bytes. */
function wordsFor(byteLength: number): number {
  return 1 + ((byteLength + 3) >>> 2);
}
