import { copyBytes, type Span } from "../bytes.js";

/** A number for each group, outside the JavaScript heap. One that was never set is 0. */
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
// Before a text stand its capacity and its length.
const CAPACITY = -8;
const LENGTH = -4;

/** Some bytes for each group, outside the JavaScript heap. */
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

  /** `compareBytes` for two groups. It makes no object, since a sort calls it many times. */
  compare(a: number, b: number): number {
    const left = this.#views[this.#pageOf(a)] as DataView;
    const right = this.#views[this.#pageOf(b)] as DataView;
    const leftAt = this.#offsetOf(a);
    const rightAt = this.#offsetOf(b);
    const leftLength = left.getUint32(leftAt + LENGTH);
    const rightLength = right.getUint32(rightAt + LENGTH);
    const length = Math.min(leftLength, rightLength);
    let index = 0;
    while (index + 4 <= length && left.getUint32(leftAt + index) === right.getUint32(rightAt + index)) index += 4;
    while (index < length && left.getUint8(leftAt + index) === right.getUint8(rightAt + index)) index++;
    return index < length ? left.getUint8(leftAt + index) - right.getUint8(rightAt + index) : leftLength - rightLength;
  }

  /** A view, which the next `set` of this group may overwrite. */
  get(group: number): Uint8Array | undefined {
    const start = this.#offsetOf(group);
    if (start === 0) return undefined;
    const page = this.#pageOf(group);
    return this.#pages[page]?.subarray(start, start + (this.#views[page] as DataView).getUint32(start + LENGTH));
  }

  /** The same as a span. */
  spanOf(group: number): Span | undefined {
    const start = this.#offsetOf(group);
    if (start === 0) return undefined;
    const view = this.#views[this.#pageOf(group)] as DataView;
    return { view, start, end: start + view.getUint32(start + LENGTH) };
  }

  /** Gives a group that has no text yet a copy of a span. */
  addSpan(group: number, { view, start, end }: Span): void {
    this.#allocate(group, end - start);
    const page = this.#views.at(-1) as DataView;
    const at = this.#offsetOf(group);
    page.setUint32(at + LENGTH, end - start);
    copyBytes(view, start, end, page, at);
  }

  set(group: number, bytes: Uint8Array): void {
    const known = this.#offsetOf(group);
    const capacity = known === 0 ? -1 : (this.#views[this.#pageOf(group)] as DataView).getUint32(known + CAPACITY);
    // Doubling keeps what is wasted on a text that is often replaced within its own size.
    if (capacity < bytes.length) this.#allocate(group, Math.max(bytes.length, 2 * capacity));
    const page = this.#pageOf(group);
    const start = this.#offsetOf(group);
    this.#views[page]?.setUint32(start + LENGTH, bytes.length);
    this.#pages[page]?.set(bytes, start);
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
    this.#views.at(-1)?.setUint32(this.#used, capacity);
    this.#addresses.set(group, (this.#pages.length - 1) * PAGE_BYTES + this.#used - CAPACITY);
    this.#used += size;
  }
}
