/** The first few, in some order, of any number of items. */
export class First<T> {
  readonly items: T[] = [];
  readonly #count: number;
  readonly #compare: (a: T, b: T) => number;

  constructor(count: number, compare: (a: T, b: T) => number) {
    this.#count = count;
    this.#compare = compare;
  }

  /** The item that a new one must come before, once there are enough. */
  get last(): T | undefined {
    return this.items[this.#count - 1];
  }

  offer(item: T): void {
    const { items } = this;
    let place = items.length;
    while (place > 0 && this.#compare(item, items[place - 1] as T) < 0) place--;
    if (place === this.#count) return;
    items.splice(place, 0, item);
    if (items.length > this.#count) items.pop();
  }
}
