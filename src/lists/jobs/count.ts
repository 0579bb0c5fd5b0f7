import { cut } from "../../syntax/core/text.js";
import { NO_GROUP } from "../block-layout.js";
import { decode, encode } from "../bytes.js";
import { inQuotes, ListError, requireCount } from "../error.js";
import { sumOf } from "../figures.js";
import { isSameName } from "../formats/columns.js";
import { KeySet } from "../keys/key-set.js";
import type { KeyName } from "../keys/keyer.js";
import { Numbers, Texts } from "../keys/stores.js";
import type { Entry, Job, Result, Selector } from "./job.js";

/**
 * How many rows have one key. Invalid rows count under the key `""`, so that totals hold.
 *
 * @example
 * const [most]: Tally[] = count(["https://example.com/a", "https://example.com/b"], { by: "host" });
 * most; // => { key: "example.com", count: 2 }
 */
export interface Tally {
  key: string;
  count: number;
  /** The total of the column, if `sum` is one name. Null if none of the key's rows has a number there. */
  sum?: number | null;
  /** The same for each column, if `sum` is a list. */
  sums?: Record<string, number | null>;
}

/** Lets the compiler see whether `sum` is given, and what it is. An optional property would hide an undefined. */
export type Summing<Sum> = { sum: Sum } | { sum?: unknown };

/** A tally that has `sum` or `sums` for certain, if the option `sum` asks for it. */
export type TallyFor<Sum> = [Sum] extends [never]
  ? Tally
  : [Sum] extends [string | number]
    ? Tally & { sum: number | null }
    : [Sum] extends [readonly (infer Column extends string | number)[]]
      ? Tally & { sums: Record<Column, number | null> }
      : Tally;

export interface CountSettings<Column extends string | number = string | number> {
  /** The part of the normal form that counts, as for the other jobs; or `param`, for each parameter's name. */
  by?: KeyName | "param" | undefined;
  /** A column to total for each key, or several. */
  sum?: Column | readonly Column[] | undefined;
  /** `count`, `key`, or one of the columns of `sum`. The default is the first of those, or else `count`. */
  sort?: "count" | "key" | `${Column}` | undefined;
  /** Give only so many. */
  top?: number | undefined;
}

/** Gives a tally for each key: the greatest first, and then by the bytes of the key. */
export function countJob<R>(settings: CountSettings & { invalid?: string | undefined }): Job<R, Tally> {
  const { sum, top, by, invalid } = settings;
  const columns = [sum ?? []].flat();
  const sort = sortOf(settings.sort, columns);
  if (top !== undefined) requireCount("top", top);
  return {
    needs: {
      groups: by !== "param",
      invalidKey: invalid === "drop" ? undefined : "empty",
      figures: columns.map((column) => ({ column, option: "sum" })),
    },
    limit: top,
    start() {
      const counter = new Counter<R>(settings, columns, sort);
      return by === "param" ? byParam(counter, invalid !== "drop") : counter;
    },
  };
}

/** What `count` groups rows by, where the user has said `by`. The job itself finds the parameters in such a key. */
export function keyByFor(by: CountSettings["by"]): KeyName | undefined {
  return by === "param" ? "params" : by;
}

/** A column of `sum` is given by its index. */
type Sort = "count" | "key" | number;

function sortOf(sort: string | undefined, columns: readonly (string | number)[]): Sort {
  if (sort === undefined) return columns.length > 0 ? 0 : "count";
  if (sort === "count" || sort === "key") return sort;
  const index = columns.findIndex((column) => isSameName(`${column}`, sort));
  if (index >= 0) return index;
  throw new ListError("wrong-option", `\`sort\`: ${inQuotes(sort)} is not count, key or a column of \`sum\``);
}

/** A row counts for each name in its query. A row has only one group, so the names are numbered here, and never spill. */
function byParam<R>(counter: Counter<R>, countsInvalid: boolean): Selector<R, Tally> {
  const names = new KeySet();
  return {
    take(entry) {
      const own = entry.kind === "valid" ? (cut(decode(entry.key), "?")[1]?.split("&") ?? []) : [];
      if (entry.kind === "invalid" && countsInvalid) own.push("");
      for (const name of own) {
        const { size } = names;
        const group = names.groupOf(name);
        counter.add(group, group === size ? encode(name) : undefined, entry);
      }
      return false;
    },
    finish: () => counter.finish(),
  };
}

/** What sorting takes for each group. */
const SORT_BYTES = 32;

class Counter<R> implements Selector<R, Tally> {
  readonly #settings: CountSettings;
  readonly #columns: readonly (string | number)[];
  readonly #sort: Sort;
  readonly #keys = new Texts();
  readonly #counts = new Numbers();
  /** For each column. A sum is NaN until it has had a number. */
  readonly #sums: readonly Numbers[];
  /** The groups, as they first came. */
  readonly #groups = new Numbers();
  #size = 0;

  constructor(settings: CountSettings, columns: readonly (string | number)[], sort: Sort) {
    this.#settings = settings;
    this.#columns = columns;
    this.#sort = sort;
    this.#sums = columns.map(() => new Numbers());
  }

  take(entry: Entry<R>): boolean {
    if (entry.group !== NO_GROUP) this.add(entry.group, entry.rank === 0 ? entry.key : undefined, entry);
    return false;
  }

  /** `newKey` is given with a group's first row. */
  add(group: number, newKey: Uint8Array | undefined, entry: Entry<R>): void {
    if (newKey !== undefined) {
      this.#keys.set(group, newKey);
      this.#groups.set(this.#size++, group);
    }
    this.#counts.set(group, this.#counts.get(group) + 1);
    for (let index = 0; index < this.#sums.length; index++) {
      const sums = this.#sums[index] as Numbers;
      sums.set(group, sumOf(newKey === undefined ? sums.get(group) : Number.NaN, entry.figureAt(index)));
    }
  }

  *finish(): Generator<Result<R, Tally>> {
    for (const group of this.#sorted()) {
      const key = this.#keys.get(group) as Uint8Array;
      const tally: Tally = { key: decode(key), count: this.#counts.get(group) };
      const sums = this.#sums.map((each) => (Number.isNaN(each.get(group)) ? null : each.get(group)));
      if (Array.isArray(this.#settings.sum))
        tally.sums = Object.fromEntries(this.#columns.map((column, index) => [column, sums[index] ?? null]));
      else if (sums.length > 0) tally.sum = sums[0];
      yield { value: tally, order: this.#orderOf(group), key };
    }
  }

  byteLength(): number {
    const stores = [this.#keys, this.#counts, this.#groups, ...this.#sums];
    return stores.reduce((sum, { byteLength }) => sum + byteLength, SORT_BYTES * this.#size);
  }

  /** Less goes first. A key without a sum goes after all that have one. */
  #orderOf(group: number): number {
    if (this.#sort === "key") return 0;
    const value = (this.#sort === "count" ? this.#counts : (this.#sums[this.#sort] as Numbers)).get(group);
    return Number.isNaN(value) ? Number.MAX_VALUE : Math.min(-value, Number.MAX_VALUE);
  }

  #sorted(): Uint32Array {
    const { top = Number.POSITIVE_INFINITY } = this.#settings;
    const keys = this.#keys;
    let groups = new Uint32Array(this.#size).map((_, index) => this.#groups.get(index));
    const orders = new Numbers();
    for (const group of groups) orders.set(group, this.#orderOf(group));
    if (top < groups.length) {
      // Comparing keys is what costs, so those that cannot be among the first go before it.
      const last = Float64Array.from(groups, (group) => orders.get(group)).sort()[top - 1] as number;
      groups = groups.filter((group) => orders.get(group) <= last);
    }
    groups.sort((a, b) => orders.get(a) - orders.get(b) || keys.compare(a, b));
    return groups.subarray(0, Math.min(groups.length, top));
  }
}
