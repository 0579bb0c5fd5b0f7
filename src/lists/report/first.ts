/** Keeps the first `count` items in a given order, out of any number that are offered. */
export class First<T> {
  readonly items: T[] = [];
  readonly #count: number;
  readonly #compare: (a: T, b: T) => number;

  constructor(count: number, compare: (a: T, b: T) => number) {
    this.#count = count;
    this.#compare = compare;
  }

  /** The last item that is kept, once there are `count`. A new item must sort before it to be kept. */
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
