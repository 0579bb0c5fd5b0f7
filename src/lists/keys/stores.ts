import { BYTE_BITS, MAX_SHARED } from "../block-layout.js";
import { copyBytes, type Span } from "../bytes.js";

/** A growing array of numbers, outside the JavaScript heap. A number that was never set is 0. */
export class Numbers {
  #values = new Float64Array(0);

  get byteLength(): number {
    return this.#values.byteLength;
  }

  get(group: number): number {
    return group < this.#values.length ? (this.#values[group] as number) : 0;
  }

  add(group: number, amount: number): void {
    this.set(group, this.get(group) + amount);
  }

  set(group: number, value: number): void {
    if (group >= this.#values.length) {
      const values = new Float64Array(Math.ceil(1.5 * group) + 64);
      values.set(this.#values);
      this.#values = values;
    }
    this.#values[group] = value;
  }
}

const PAGE_BYTES = 1 << 20;
// A text's capacity and length are stored just before it, at these offsets.
const CAPACITY = -8;
const LENGTH = -4;

/** A growing array of byte strings, outside the JavaScript heap. */
export class Texts {
  readonly #pages: Uint8Array[] = [];
  readonly #views: DataView[] = [];
  /** For each group, where its text starts: the page's index times the size of a page, plus the offset. 0 is none. */
  readonly #addresses = new Numbers();
  #used = PAGE_BYTES;
  #byteLength = 0;

  get byteLength(): number {
    return this.#byteLength + this.#addresses.byteLength;
  }

  /**
   * Compares the texts of two groups, whose first `shared` bytes are known to be equal. The sign is as in
   * `compareBytes`. The magnitude is the later text's departure from the earlier: the closer the two sort, the greater
   * it is.
   */
  compare(a: number, b: number, shared = 0): number {
    const left = this.#views[this.#pageOf(a)] as DataView;
    const right = this.#views[this.#pageOf(b)] as DataView;
    const leftAt = this.#offsetOf(a);
    const rightAt = this.#offsetOf(b);
    const leftLength = left.getInt32(leftAt + LENGTH);
    const rightLength = right.getInt32(rightAt + LENGTH);
    const length = Math.min(leftLength, rightLength);
    let index = shared;
    while (index + 4 <= length && left.getInt32(leftAt + index, true) === right.getInt32(rightAt + index, true))
      index += 4;
    while (index < length && left.getUint8(leftAt + index) === right.getUint8(rightAt + index)) index++;
    const leftByte = index < leftLength ? left.getUint8(leftAt + index) : -1;
    const rightByte = index < rightLength ? right.getUint8(rightAt + index) : -1;
    const departure =
      index < MAX_SHARED ? (index << BYTE_BITS) + 256 - Math.max(leftByte, rightByte) : MAX_SHARED << BYTE_BITS;
    return leftByte === rightByte ? 0 : leftByte < rightByte ? -departure : departure;
  }

  /** A view, which the next `set` of this group may overwrite. */
  get(group: number): Uint8Array | undefined {
    const start = this.#offsetOf(group);
    if (start === 0) return undefined;
    const page = this.#pageOf(group);
    return this.#pages[page]?.subarray(start, start + (this.#views[page] as DataView).getUint32(start + LENGTH));
  }

  /** Like `get`, but as a `Span`, which is cheaper to make. */
  spanAt(group: number): Span | undefined {
    const start = this.#offsetOf(group);
    if (start === 0) return undefined;
    const view = this.#views[this.#pageOf(group)] as DataView;
    return { view, start, end: start + view.getInt32(start + LENGTH) };
  }

  set(group: number, bytes: Uint8Array): void {
    this.#resize(group, bytes.length);
    this.#pages[this.#pageOf(group)]?.set(bytes, this.#offsetOf(group));
  }

  copy(group: number, { view, start, end }: Span): void {
    this.#resize(group, end - start);
    copyBytes(view, start, end, this.#views[this.#pageOf(group)] as DataView, this.#offsetOf(group));
  }

  #resize(group: number, length: number): void {
    const known = this.#offsetOf(group);
    const capacity = known === 0 ? -1 : (this.#views[this.#pageOf(group)] as DataView).getUint32(known + CAPACITY);
    // The capacity doubles, so that a text that is often replaced wastes no more than its own size.
    if (capacity < length) this.#allocate(group, Math.max(length, 2 * capacity));
    this.#views[this.#pageOf(group)]?.setUint32(this.#offsetOf(group) + LENGTH, length);
  }

  #pageOf(group: number): number {
    return Math.floor(this.#addresses.get(group) / PAGE_BYTES);
  }

  #offsetOf(group: number): number {
    return this.#addresses.get(group) & (PAGE_BYTES - 1);
  }

  #allocate(group: number, capacity: number): void {
    const size = capacity - CAPACITY;
    if (this.#used + size >= PAGE_BYTES) {
      const page = new Uint8Array(Math.max(size, PAGE_BYTES));
      this.#pages.push(page);
      this.#views.push(new DataView(page.buffer));
      this.#byteLength += page.length;
      this.#used = 0;
    }
    this.#views[this.#views.length - 1]?.setUint32(this.#used, capacity);
    this.#addresses.set(group, (this.#pages.length - 1) * PAGE_BYTES + this.#used - CAPACITY);
    this.#used += size;
  }
}
