/** A number for each group, outside the JavaScript heap. One that was never set is 0. */
export class Numbers {
  #values = new Float64Array(0);

  get byteLength(): number {
    return this.#values.byteLength;
  }

  get(group: number): number {
    return group < this.#values.length ? (this.#values[group] as number) : 0;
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
const HEADER_BYTES = 8;

/** Some bytes for each group, outside the JavaScript heap. */
export class Texts {
  readonly #pages: DataView[] = [];
  /** For each group: its page's number from 1, times the size of a page, plus the offset of its capacity and length. */
  readonly #addresses = new Numbers();
  #used = PAGE_BYTES;
  #byteLength = 0;

  get byteLength(): number {
    return this.#byteLength + this.#addresses.byteLength;
  }

  has(group: number): boolean {
    return this.#addresses.get(group) !== 0;
  }

  /** `compareBytes` for two groups. It makes no object, since a sort calls it many times. */
  compare(a: number, b: number): number {
    const [first, second] = [this.#addresses.get(a), this.#addresses.get(b)];
    const left = this.#pages[Math.floor(first / PAGE_BYTES) - 1] as DataView;
    const right = this.#pages[Math.floor(second / PAGE_BYTES) - 1] as DataView;
    const [leftAt, rightAt] = [(first % PAGE_BYTES) + HEADER_BYTES, (second % PAGE_BYTES) + HEADER_BYTES];
    const [leftLength, rightLength] = [left.getUint32(leftAt - 4), right.getUint32(rightAt - 4)];
    const length = Math.min(leftLength, rightLength);
    let index = 0;
    while (index + 4 <= length && left.getUint32(leftAt + index) === right.getUint32(rightAt + index)) index += 4;
    while (index < length && left.getUint8(leftAt + index) === right.getUint8(rightAt + index)) index++;
    return index < length ? left.getUint8(leftAt + index) - right.getUint8(rightAt + index) : leftLength - rightLength;
  }

  get(group: number): Uint8Array | undefined {
    const [page, offset] = this.#find(group);
    return page && new Uint8Array(page.buffer, offset + HEADER_BYTES, page.getUint32(offset + 4));
  }

  set(group: number, bytes: Uint8Array): void {
    let [page, offset] = this.#find(group);
    const capacity = page?.getUint32(offset) ?? -1;
    // Doubling keeps what is wasted on a text that is often replaced within its own size.
    if (page === undefined || capacity < bytes.length)
      [page, offset] = this.#allocate(group, Math.max(bytes.length, 2 * capacity));
    page.setUint32(offset + 4, bytes.length);
    new Uint8Array(page.buffer).set(bytes, offset + HEADER_BYTES);
  }

  #find(group: number): [DataView | undefined, number] {
    const address = this.#addresses.get(group);
    return address === 0 ? [undefined, 0] : [this.#pages[Math.floor(address / PAGE_BYTES) - 1], address % PAGE_BYTES];
  }

  #allocate(group: number, capacity: number): [DataView, number] {
    const size = HEADER_BYTES + capacity;
    if (this.#used + size > PAGE_BYTES) {
      this.#pages.push(new DataView(new ArrayBuffer(Math.max(size, PAGE_BYTES))));
      this.#byteLength += Math.max(size, PAGE_BYTES);
      this.#used = 0;
    }
    const [page, offset] = [this.#pages.at(-1) as DataView, this.#used];
    page.setUint32(offset, capacity);
    this.#addresses.set(group, this.#pages.length * PAGE_BYTES + offset);
    this.#used += size;
    return [page, offset];
  }
}
