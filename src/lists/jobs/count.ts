import { cut } from "../../syntax/core/text.js";
import type { Block } from "../block.js";
import { BATCH, MAX_RANK, NO_GROUP } from "../block-layout.js";
import { bytesIn, decode, encode, type Span } from "../bytes.js";
import { inQuotes, ListError, requireCount } from "../error.js";
import { sumOf } from "../figures.js";
import { isSameName } from "../formats/columns.js";
import { KeySet } from "../keys/key-set.js";
import { CopiedKeys, type KeyStore } from "../keys/key-store.js";
import type { KeyName } from "../keys/keyer.js";
import { byOrder, KeySorter, SORT_BYTES } from "../keys/sort.js";
import { Numbers } from "../keys/stores.js";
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
  /** The total of each column, if `sum` is a list. */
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
  /** `count`, `key`, or one of the columns of `sum`. The default is the first column of `sum`, or else `count`. */
  sort?: "count" | "key" | `${Column}` | undefined;
  /** The most tallies to give. */
  top?: number | undefined;
}

/** A tally whose key is still bytes, since most keys are written out without being decoded. */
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

/**
 * Gives a tally for each key: the greatest first, and then by the bytes of the key. `isPlain` says that a tally's line is
 * its count, any sums and its key, with tabs between.
 */
export function countJob<R>(
  settings: CountSettings & { invalid?: string | undefined },
  isPlain = false,
): Job<R, Counted> {
  const { sum, top, by, invalid } = settings;
  const columns = [sum ?? []].flat();
  const sort = sortOf(settings.sort, columns);
  if (top !== undefined) requireCount("top", top);
  const shape = { columns: columns.length, sort, top, isPlain };
  return {
    needs: {
      groups: by !== "param",
      invalidKey: invalid === "drop" ? undefined : "empty",
      figures: columns.map((column) => ({ column, option: "sum" })),
    },
    limit: top,
    start(_, keys = new CopiedKeys()) {
      if (by === "param") return byParam(new Counter(new CopiedKeys(), shape), invalid !== "drop");
      return new Counter(keys, shape);
    },
  };
}

/** The kind of key for `count`'s option `by`. For "param" the job splits the "params" key into names itself. */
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

/**
 * Counts a row once for each parameter's name. The engine gives a row only one group, so the names get their own table
 * here, which never spills.
 */
function byParam<R>(counter: Counter<R>, countsInvalid: boolean): Selector<R, Counted> {
  const names = new KeySet();
  return {
    take(entry) {
      const own = entry.kind === "valid" ? (cut(decode(entry.key), "?")[1]?.split("&") ?? []) : [];
      if (entry.kind === "invalid" && countsInvalid) own.push("");
      for (const name of own) {
        const { size } = names;
        const group = names.groupOf(name);
        counter.add(group, group === size ? { key: encode(name) } : undefined, entry);
      }
      return false;
    },
    finish: () => counter.finish(),
  };
}

/** The settings that decide what the tallies hold and how they are ordered. */
interface Shape {
  /** How many columns are summed. */
  readonly columns: number;
  readonly sort: Sort;
  readonly top: number | undefined;
  readonly isPlain: boolean;
}

const NO_SUMS: Counted["sums"] = [];

class Counter<R> implements Selector<R, Counted> {
  readonly #top: number | undefined;
  readonly #sort: Sort;
  readonly #isPlain: boolean;
  readonly #keys: KeyStore;
  readonly #sorter: KeySorter;
  /**
   * With `top`, keys wait here unsorted. Comparing keys is slow, so only the keys that can reach the top are sorted.
   */
  readonly #waiting = new Numbers();
  /** How many rows each group has after its first. Most groups have none, and so are never written here. */
  readonly #repeats = new Numbers();
  /** The sums of each column, by group. A sum is NaN until its group has had a number. */
  readonly #sums: readonly Numbers[];
  #size = 0;
  #rows = 0;

  constructor(keys: KeyStore, { columns, sort, top, isPlain }: Shape) {
    this.#isPlain = isPlain;
    this.#keys = keys;
    this.#sorter = new KeySorter(keys);
    this.#top = top;
    this.#sort = sort;
    this.#sums = Array.from({ length: columns }, () => new Numbers());
  }

  take(entry: Entry<R>): boolean {
    const { group, rank } = entry;
    if (group !== NO_GROUP) this.add(group, rank === 0 ? entry : undefined, entry);
    return false;
  }

  /** `newKey` is given with a group's first row. */
  add(group: number, newKey: Pick<Entry<R>, "key"> | undefined, entry: Entry<R>): void {
    if (newKey === undefined) this.#repeats.add(group, 1);
    else {
      const handle = this.#keys.add(group, newKey);
      if (this.#top === undefined) this.#sorter.add(handle);
      else this.#waiting.set(this.#size, handle);
      this.#size++;
    }
    this.#rows++;
    for (let index = 0; index < this.#sums.length; index++) {
      const sums = this.#sums[index] as Numbers;
      sums.set(group, sumOf(newKey === undefined ? sums.get(group) : Number.NaN, entry.figureAt(index)));
    }
  }

  *finish(): Generator<Result<R, Counted> | undefined> {
    const sorted = yield* this.#sorted();
    for (let done = 0; done < sorted.length; ) {
      const keys = this.#keys.firstOf(sorted.subarray(done));
      const groups = this.#keys.groupsOf(sorted.subarray(done, done + keys.length));
      done += keys.length;
      yield* keys.map((key, index) => {
        const group = groups[index] as number;
        const value = { key, count: 1 + this.#repeats.get(group), sums: this.#sumsOf(group) };
        return { value, order: this.#orderOf(group), key };
      });
    }
  }

  gather(): Generator<Block | undefined> | undefined {
    const isPossible = this.#isPlain && this.#sums.length === 0 && this.#rows <= MAX_RANK && this.#keys.linesOf;
    return isPossible ? this.#blocks() : undefined;
  }

  *#blocks(): Generator<Block | undefined> {
    const sorted = yield* this.#sorted();
    for (let done = 0; done < sorted.length; ) {
      const block = this.#keys.linesOf?.(sorted.subarray(done)) as Block;
      done += block.outLines;
      yield block;
    }
  }

  byteLength(): number {
    const stores = [this.#keys, this.#repeats, this.#waiting, ...this.#sums];
    return stores.reduce((sum, { byteLength }) => sum + byteLength, SORT_BYTES * this.#size);
  }

  *#sorted(): Generator<undefined, Int32Array> {
    if (this.#top !== undefined) yield* this.#addFirst(this.#top);
    const byKey = yield* this.#sorter.finish();
    return byOrder(byKey, this.#ordersOf(byKey)).subarray(0, this.#top);
  }

  *#addFirst(top: number): Generator<undefined> {
    const handles = new Int32Array(this.#size).map((_, index) => this.#waiting.get(index));
    const orders = this.#ordersOf(handles);
    const last = orders.toSorted()[top - 1] ?? Number.POSITIVE_INFINITY;
    for (let index = 0; index < handles.length; index++)
      if ((orders[index] as number) <= last && this.#sorter.add(handles[index] as number)) yield;
  }

  #ordersOf(handles: Int32Array): Float64Array {
    const orders = new Float64Array(handles.length);
    for (let start = 0; start < orders.length; start += BATCH) {
      const groups = this.#keys.groupsOf(handles.subarray(start, start + BATCH));
      for (let index = 0; index < groups.length; index++)
        orders[start + index] = this.#orderOf(groups[index] as number);
    }
    return orders;
  }

  /** The number that a group is sorted by, least first. A key without a sum goes after all keys that have one. */
  #orderOf(group: number): number {
    if (this.#sort === "key") return 0;
    const value = (this.#sort === "count" ? this.#repeats : (this.#sums[this.#sort] as Numbers)).get(group);
    return Number.isNaN(value) ? Number.MAX_VALUE : Math.min(-value, Number.MAX_VALUE);
  }

  #sumsOf(group: number): Counted["sums"] {
    if (this.#sums.length === 0) return NO_SUMS;
    return this.#sums.map((each) => (Number.isNaN(each.get(group)) ? null : each.get(group)));
  }
}
