import { decode, type Span } from "../bytes.js";
import { Numbers, Texts } from "../keys/stores.js";
import { First } from "./first.js";
import { STATUS_CLASSES, type Statuses } from "./overview.js";

export const TOP = 100;

export interface Counted {
  readonly key: string;
  readonly count: number;
  readonly statuses: Statuses;
  readonly example: string;
}

const FIRST_CLASS = 2;

/** Counts the rows of each key of one kind, such as sites, in one round. The keys are numbered from 0 as they come. */
export class Counts {
  size = 0;
  readonly #keys = new Texts();
  readonly #examples = new Texts();
  readonly #rows = new Numbers();
  readonly #statuses = new Numbers();

  get byteLength(): number {
    return this.#keys.byteLength + this.#examples.byteLength + this.#rows.byteLength + this.#statuses.byteLength;
  }

  open(key: Span, example?: Span): number {
    this.#keys.copy(this.size, key);
    if (example) this.#examples.copy(this.size, example);
    return this.size++;
  }

  /** `statusClass` is 0 for a row without one. */
  add(number: number, statusClass: number): void {
    this.#rows.add(number, 1);
    if (statusClass > 0) this.#statuses.add(STATUS_CLASSES.length * number + statusClass - FIRST_CLASS, 1);
  }

  /** Most first, and then by key. */
  top(): Counted[] {
    const rows = this.#rows;
    const first = new First<number>(TOP, (a, b) => rows.get(b) - rows.get(a) || this.#keys.compare(a, b));
    for (let number = 0; number < this.size; number++) first.offer(number);
    return first.items.map((number) => ({
      key: decode(this.#keys.get(number) as Uint8Array),
      count: rows.get(number),
      statuses: statusesBy((index) => this.#statuses.get(STATUS_CLASSES.length * number + index)),
      example: decode(this.#examples.get(number) ?? new Uint8Array()),
    }));
  }
}

export function statusesBy(countAt: (index: number) => number): Statuses {
  return Object.fromEntries(STATUS_CLASSES.map((name, index) => [name, countAt(index)])) as Statuses;
}
