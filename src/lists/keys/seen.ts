import { refuseUnknownOptions } from "../../syntax/core/known-options.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { NO_GROUP } from "../block-layout.js";
import { KEY_OPTIONS } from "../option-names.js";
import type { SyncRecords } from "../record-types.js";
import { type FollowOptions, keyerBy } from "./key-of.js";
import { KeySet } from "./key-set.js";
import type { Keyer } from "./keyer.js";

/** About what a key costs in bytes. */
const costOf = (key: string): number => key.length + 32;
/** Deleted keys are not cleared away until they waste at least this many bytes. */
const MIN_WASTE = 1 << 16;

/**
 * A set of the identifiers that have been seen, as a crawler needs. It is exact, and holds only their keys, outside the
 * JavaScript heap. An invalid identifier has no key, so `add` and `has` return false for it.
 *
 * @example
 * const seen = new Seen({ rules: crawl });
 * [seen.add("https://example.com/a"), seen.add("https://example.com/a?utm_source=x"), seen.size]; // => [true, false, 1]
 */
export class Seen {
  readonly #keyer: Keyer;
  #keys = new KeySet();
  #size = 0;
  /** The bytes of the live keys. `#waste` is the bytes of the deleted keys that `#keys` still holds. */
  #cost = 0;
  #waste = 0;
  // A key's serial number counts all the keys added before it. An iterator uses it to find its place after `#compact`.
  /** The serial numbers of the keys that `#compact` last copied. */
  #serials = new Float64Array(0);
  #nextSerial = 0;

  constructor(options: FollowOptions = {}) {
    refuseUnknownOptions(options, KEY_OPTIONS, "Seen");
    this.#keyer = keyerBy(options);
  }

  /**
   * Restores the keys that a `Seen` or `keyOf` gave. The keys are not normalised again, so pass the options that made
   * them.
   *
   * @example
   * Seen.from(["example.com"], { by: "site" }).has("https://www.example.com/a"); // => true
   */
  static from(keys: SyncRecords<string>, options: FollowOptions = {}): Seen {
    if (typeof keys === "string" || !(Symbol.iterator in Object(keys)))
      throw new TypeError("expected the keys as an array, or any other iterable that is not async");
    const seen = new Seen(options);
    for (const key of keys) {
      if (typeof key !== "string") throw new TypeError("expected each key as a string; for an identifier, use add");
      seen.#addKey(key);
    }
    return seen;
  }

  /** The count of keys. */
  get size(): number {
    return this.#size;
  }

  /** Adds an identifier, and says whether its key is new. */
  add(input: Identifier): boolean {
    const key = this.#keyer.keyOf(textOf(input));
    return key !== null && this.#addKey(key);
  }

  has(input: Identifier): boolean {
    const key = this.#keyer.keyOf(textOf(input));
    return key !== null && this.#keys.groupOf(key, false) !== NO_GROUP;
  }

  /** Removes an identifier's key, and says whether it was there. */
  delete(input: Identifier): boolean {
    const key = this.#keyer.keyOf(textOf(input));
    if (key === null || !this.#keys.delete(key)) return false;
    this.#size--;
    this.#cost -= costOf(key);
    this.#waste += costOf(key);
    // Compacting only once half the bytes are waste keeps the average cost of a deletion constant.
    if (this.#waste > this.#cost + MIN_WASTE) this.#compact();
    return true;
  }

  /** The keys, in the order that they were added. As with a `Set`, keys may be added and deleted during iteration. */
  *[Symbol.iterator](): IterableIterator<string> {
    let keys: KeySet;
    let last = -1;
    do {
      keys = this.#keys;
      for (const [key, group] of keys.entries()) {
        const serial = this.#serialOf(group);
        if (serial <= last) continue;
        last = serial;
        yield key;
        if (keys !== this.#keys) break;
      }
    } while (keys !== this.#keys);
  }

  #addKey(key: string): boolean {
    const { size } = this.#keys;
    if (this.#keys.groupOf(key) !== size) return false;
    this.#size++;
    this.#nextSerial++;
    this.#cost += costOf(key);
    return true;
  }

  #serialOf(group: number): number {
    return this.#serials[group] ?? this.#nextSerial - (this.#keys.size - group);
  }

  /** Copies the keys to a new set, which frees the room of the deleted ones. */
  #compact(): void {
    const keys = new KeySet();
    const serials = new Float64Array(this.#size);
    for (const [key, group] of this.#keys.entries()) serials[keys.groupOf(key)] = this.#serialOf(group);
    this.#keys = keys;
    this.#serials = serials;
    this.#waste = 0;
  }
}
