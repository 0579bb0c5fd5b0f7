import { cut } from "../../syntax/core/text.js";
import { NO_GROUP } from "../block-layout.js";
import { bytesIn, decode, encode, type Span, spanOf } from "../bytes.js";
import { inQuotes, ListError, requireCount } from "../error.js";
import { sumOf } from "../figures.js";
import { isSameName } from "../formats/columns.js";
import { KeySet } from "../keys/key-set.js";
import type { KeyName } from "../keys/keyer.js";
import { SORT_BYTES, sortGroups } from "../keys/sort.js";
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

/** A tally whose key is still bytes, since most are written out as those. It has a sum for each column. */
export interface Counted {
  readonly key: Span;
  readonly count: number;
  readonly sums: readonly (number | null)[];
}

export function tallyOf({ key, count, sums }: Counted, { sum }: CountSettings): Tally {
  const tally: Tally = { key: decode(bytesIn(key)), count };
  if (Array.isArray(sum)) tally.sums = Object.fromEntries(sum.map((column, index) => [column, sums[index]]));
  else if (sums.length > 0) tally.sum = sums[0];
  return tally;
}

/** Gives a tally for each key: the greatest first, and then by the bytes of the key. */
export function countJob<R>(settings: CountSettings & { invalid?: string | undefined }): Job<R, Counted> {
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
      const counter = new Counter<R>(columns.length, sort, top);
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
function byParam<R>(counter: Counter<R>, countsInvalid: boolean): Selector<R, Counted> {
  const names = new KeySet();
  return {
    take(entry) {
      const own = entry.kind === "valid" ? (cut(decode(entry.key), "?")[1]?.split("&") ?? []) : [];
      if (entry.kind === "invalid" && countsInvalid) own.push("");
      for (const name of own) {
        const { size } = names;
        const group = names.groupOf(name);
        counter.add(group, group === size ? spanOf(encode(name)) : undefined, entry);
      }
      return false;
    },
    finish: () => counter.finish(),
  };
}

const NO_SUMS: Counted["sums"] = [];

class Counter<R> implements Selector<R, Counted> {
  readonly #top: number;
  readonly #sort: Sort;
  readonly #keys = new Texts();
  readonly #counts = new Numbers();
  /** For each column. A sum is NaN until it has had a number. */
  readonly #sums: readonly Numbers[];
  /** The groups, as they first came. */
  readonly #groups = new Numbers();
  #size = 0;

  constructor(columns: number, sort: Sort, top = Number.POSITIVE_INFINITY) {
    this.#top = top;
    this.#sort = sort;
    this.#sums = Array.from({ length: columns }, () => new Numbers());
  }

  take(entry: Entry<R>): boolean {
    const { group, rank } = entry;
    if (group !== NO_GROUP) this.add(group, rank === 0 ? (entry.keySpan ?? spanOf(entry.key)) : undefined, entry);
    return false;
  }

  /** `newKey` is given with a group's first row. */
  add(group: number, newKey: Span | undefined, entry: Entry<R>): void {
    if (newKey !== undefined) {
      this.#keys.copy(group, newKey);
      this.#groups.set(this.#size++, group);
    }
    this.#counts.set(group, this.#counts.get(group) + 1);
    for (let index = 0; index < this.#sums.length; index++) {
      const sums = this.#sums[index] as Numbers;
      sums.set(group, sumOf(newKey === undefined ? sums.get(group) : Number.NaN, entry.figureAt(index)));
    }
  }

  *finish(): Generator<Result<R, Counted> | undefined> {
    const groups = new Uint32Array(this.#size);
    for (let index = 0; index < groups.length; index++) groups[index] = this.#groups.get(index);
    const sorted = yield* sortGroups(groups, (group) => this.#orderOf(group), this.#keys, this.#top);
    for (let index = 0; index < sorted.length; index++) yield this.#resultOf(sorted[index] as number);
  }

  #resultOf(group: number): Result<R, Counted> {
    const key = this.#keys.spanAt(group) as Span;
    const sums =
      this.#sums.length === 0
        ? NO_SUMS
        : this.#sums.map((each) => (Number.isNaN(each.get(group)) ? null : each.get(group)));
    return { value: { key, count: this.#counts.get(group), sums }, order: this.#orderOf(group), key };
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
}
