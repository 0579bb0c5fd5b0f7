import { NO_GROUP } from "../block-layout.js";
import { decode, encode, type Span } from "../bytes.js";
import { ListError } from "../error.js";
import { sumOf } from "../figures.js";
import { Numbers, Texts } from "../keys/stores.js";
import type { Entry, Job, Result, Selector, Shelf } from "./job.js";

/**
 * Which rows `join` gives, and what it adds up.
 *
 * @example
 * const options: JoinSettings = { inner: true };
 * [...join([["https://example.com/a", "https://example.com/b"], ["https://EXAMPLE.com/b"]], options)]; // => [{ url: "https://example.com/b" }]
 */
export interface JoinSettings<Column extends string | number = string | number> {
  /** Only the rows that have a partner in every other list. */
  inner?: boolean | undefined;
  /** At the end, also the rows of the other lists whose keys the first lacks. */
  full?: boolean | undefined;
  /** In each list that has any of these columns, the rows of a key are merged into one row with the columns' totals. */
  sum?: Column | readonly Column[] | undefined;
}

/**
 * How the rows of one list fared in a join.
 *
 * @example
 * let counts: JoinCounts[] = [];
 * [...join([["https://example.com/a"], ["https://example.com/b"]], { onCounts: (all) => (counts = all) })];
 * counts[1]; // => { rows: 1, unmatched: 1, repeated: 0, differing: [] }
 */
export interface JoinCounts {
  rows: number;
  /**
   * The rows without a partner: in any other list for a row of the first list, and in the first list for other rows.
   */
  unmatched: number;
  /** How many matched keys have several rows in this list, so that their partners' cells are repeated in the output. */
  repeated: number;
  /** The columns that were left empty where `sum` merged rows that differ in them. */
  differing: string[];
}

/** The row that one list contributes to a row of the output. */
export interface Partner<R> {
  readonly record: R;
  /** The row's cells as the kernel wrote them. If this is set, a held row's `record` may be read only under `full`. */
  readonly planned?: Span | undefined;
  /** Set if `sum` merged the key's rows: the total of each column or NaN, and the columns in which the rows differ. */
  readonly merged?: { readonly sums: readonly number[]; readonly differing: ReadonlySet<string> } | undefined;
}

/** A partner, or none, from each list. */
export type Joined<R> = readonly (Partner<R> | undefined)[];

export interface JoinWork<R> extends JoinSettings {
  invalid?: string | undefined;
  /** One for each list, which the job fills in. */
  readonly counts: readonly JoinCounts[];
  /** The names of the columns in which two rows of a list differ, but for their URL and those of `sum`. */
  differences(side: number, a: Partner<R>, b: Partner<R>): readonly string[];
}

export function newJoinCounts(lists: number): JoinCounts[] {
  if (lists < 2) throw new ListError("wrong-option", "a join needs at least two lists");
  return Array.from({ length: lists }, () => ({ rows: 0, unmatched: 0, repeated: 0, differing: [] }));
}

/** Gives every row of the first list, in order, once for each way to pick a partner from the others, which are read first. */
export function joinJob<R>(work: JoinWork<R>): Job<R, Joined<R>> {
  if (work.inner && work.full) throw new ListError("wrong-option", "`inner` does not go with `full`");
  const columns = [work.sum ?? []].flat();
  return {
    needs: {
      groups: true,
      onlyKnown: columns.length === 0,
      figures: columns.map((column) => ({ column, option: "sum", isOptional: true })),
    },
    start: (shelf) => new Joiner(work, columns, shelf),
  };
}

/** Added to the order of the rows that `full` adds, so that they follow every row of the first list. */
const AFTER_ALL = 2 ** 52;
const NO_NAMES: ReadonlySet<string> = new Set();

/** A row on the shelf, which is unpacked only if its record is asked for. */
class Shelved<R> implements Partner<R> {
  readonly planned: Span | undefined;
  merged: Partner<R>["merged"];
  readonly #shelf: Shelf<R>;
  readonly #place: number;
  #record: R | undefined;

  constructor(shelf: Shelf<R>, place: number, planned: Span | undefined) {
    this.planned = planned;
    this.#shelf = shelf;
    this.#place = place;
  }

  get record(): R {
    this.#record ??= (this.#shelf.get(this.#place) as Entry<R>).record;
    return this.#record;
  }
}

/** Holds the rows of the other lists by key. The links between rows are places plus one, so that 0 can mean none. */
class Joiner<R> implements Selector<R, Joined<R>> {
  readonly #work: JoinWork<R>;
  readonly #columns: readonly (string | number)[];
  readonly #shelf: Shelf<R>;
  /** For each list and group: the first place of its rows, and the last if there are several. */
  readonly #firsts: readonly Numbers[];
  readonly #lasts: readonly Numbers[];
  /** For each group: how many rows of the first list have been matched with it. */
  readonly #uses = new Numbers();
  // The next fields are indexed by place, which is a held row's number on the shelf.
  readonly #sides = new Numbers();
  readonly #groups = new Numbers();
  readonly #orders = new Numbers();
  /** How many further rows `sum` has merged into the row. */
  readonly #merges = new Numbers();
  readonly #next = new Numbers();
  readonly #sums: readonly Numbers[];
  readonly #differing = new Texts();
  readonly #planned = new Texts();
  readonly #isMerged: boolean[] = [];
  /** A result is valid only until the next row, so the common case of one result reuses this object. */
  readonly #oneResult: [{ value: (Partner<R> | undefined)[]; order: number }];
  #size = 0;

  constructor(work: JoinWork<R>, columns: readonly (string | number)[], shelf: Shelf<R>) {
    this.#work = work;
    this.#columns = columns;
    this.#shelf = shelf;
    this.#oneResult = [{ value: work.counts.map(() => undefined), order: 0 }];
    this.#firsts = work.counts.map(() => new Numbers());
    this.#lasts = work.counts.map(() => new Numbers());
    this.#sums = columns.map(() => new Numbers());
  }

  meet(entry: Entry<R>): void {
    if (this.#admits(entry)) this.#hold(entry);
  }

  take(entry: Entry<R>): boolean | Iterable<Result<R, Joined<R>>> {
    if (!this.#admits(entry)) return false;
    if (!this.#isMerged[0]) return this.#rowsFor(entry, 1, entry.group, entry.order);
    this.#hold(entry);
    return false;
  }

  *finish(): Generator<Result<R, Joined<R>>> {
    for (let place = 0; place < this.#size; place++)
      if (this.#sides.get(place) === 0)
        yield* this.#rowsFor(
          this.#partnerAt(place),
          1 + this.#merges.get(place),
          this.#groups.get(place),
          this.#orders.get(place),
        );
    for (let place = 0; place < this.#size; place++)
      if (this.#sides.get(place) > 0 && !this.#close(place) && this.#work.full) yield* this.#rowsAdded(place);
  }

  byteLength(): number {
    const byPlace = [this.#sides, this.#groups, this.#orders, this.#merges, this.#next, this.#differing, ...this.#sums];
    return [...this.#firsts, ...this.#lasts, this.#uses, this.#planned, ...byPlace].reduce(
      (sum, { byteLength }) => sum + byteLength,
      0,
    );
  }

  #countsOf(side: number): JoinCounts {
    return this.#work.counts[side] as JoinCounts;
  }

  #firstOf(side: number, group: number): number {
    return group === NO_GROUP ? 0 : (this.#firsts[side] as Numbers).get(group);
  }

  #admits({ kind, side, absentColumns }: Entry<R>): boolean {
    if (kind === "passive" || (kind === "invalid" && this.#work.invalid === "drop")) return false;
    this.#isMerged[side] ??= this.#columns.some((column) => !absentColumns.includes(column));
    this.#countsOf(side).rows++;
    return true;
  }

  #hold(entry: Entry<R>): void {
    const { side, group } = entry;
    const first = this.#firstOf(side, group);
    const isNew = first === 0 || !this.#isMerged[side];
    const place = isNew ? this.#size++ : first - 1;
    for (let index = 0; index < this.#sums.length; index++) {
      const sums = this.#sums[index] as Numbers;
      const figure = group === NO_GROUP ? Number.NaN : entry.figureAt(index);
      sums.set(place, isNew ? figure : sumOf(sums.get(place), figure));
    }
    if (!isNew) {
      this.#merges.add(place, 1);
      this.#compare(place, entry);
      return;
    }
    const { planned } = entry;
    if (planned === undefined || this.#work.full) this.#shelf.put(place, entry);
    if (planned) this.#planned.copy(place, planned);
    this.#sides.set(place, side);
    this.#groups.set(place, group);
    if (side === 0 || this.#work.full) this.#orders.set(place, entry.order);
    if (group === NO_GROUP) return;
    const lasts = this.#lasts[side] as Numbers;
    if (first > 0) this.#next.set((lasts.get(group) || first) - 1, place + 1);
    (first > 0 ? lasts : this.#firsts[side])?.set(group, place + 1);
  }

  /** Notes the columns in which a row differs from the one that it is merged into. */
  #compare(place: number, entry: Entry<R>): void {
    const found = this.#work.differences(entry.side, this.#shelvedAt(place), entry);
    if (found.length === 0) return;
    const known = this.#differingAt(place);
    if (found.every((name) => known.has(name))) return;
    const all = [...new Set([...known, ...found])];
    this.#differing.set(place, encode(JSON.stringify(all)));
    const counts = this.#countsOf(entry.side);
    counts.differing = [...new Set([...counts.differing, ...all])].sort();
  }

  #differingAt(place: number): ReadonlySet<string> {
    const json = this.#differing.get(place);
    return json ? new Set(JSON.parse(decode(json))) : NO_NAMES;
  }

  #shelvedAt(place: number): Shelved<R> {
    return new Shelved(this.#shelf, place, this.#planned.spanAt(place));
  }

  #partnerAt(place: number): Partner<R> {
    const partner = this.#shelvedAt(place);
    if (this.#columns.length > 0 && this.#isMerged[this.#sides.get(place)] && this.#groups.get(place) !== NO_GROUP)
      partner.merged = { sums: this.#sums.map((sums) => sums.get(place)), differing: this.#differingAt(place) };
    return partner;
  }

  /**
   * The output for a row of the first list. `rows` is how many input rows it stands for, since `sum` may have merged
   * some.
   */
  #rowsFor(own: Partner<R>, rows: number, group: number, order: number): Iterable<Result<R, Joined<R>>> {
    const { counts, inner } = this.#work;
    const result = this.#oneResult[0];
    const { value } = result;
    result.order = order;
    value[0] = own;
    let matches = 0;
    let hasSeveral = false;
    for (let side = 1; side < counts.length; side++) {
      const link = this.#firstOf(side, group);
      value[side] = link > 0 ? this.#partnerAt(link - 1) : undefined;
      if (link > 0) matches++;
      hasSeveral ||= link > 0 && this.#next.get(link - 1) > 0;
    }
    if (matches === 0) this.#countsOf(0).unmatched += rows;
    else this.#uses.add(group, 1);
    if (matches > 0 && this.#uses.get(group) === 2) this.#countsOf(0).repeated++;
    if (inner && matches < counts.length - 1) return [];
    // Most rows have at most one partner in each list, and a generator would take much of their time.
    return hasSeveral ? this.#combinations([own], group, order) : this.#oneResult;
  }

  /** Updates the counts for a held row of another list, and returns whether the first list has the row's key. */
  #close(place: number): boolean {
    const side = this.#sides.get(place);
    const group = this.#groups.get(place);
    const isMatched = group !== NO_GROUP && this.#uses.get(group) > 0;
    const isFirstHere = this.#firstOf(side, group) === place + 1;
    const counts = this.#countsOf(side);
    if (isMatched && isFirstHere && this.#next.get(place) > 0) counts.repeated++;
    if (!isMatched) counts.unmatched += 1 + this.#merges.get(place);
    return isMatched;
  }

  /**
   * The output that `full` adds for an unmatched row. It is empty if a list before the row's own has already added the
   * key.
   */
  #rowsAdded(place: number): Iterable<Result<R, Joined<R>>> {
    const side = this.#sides.get(place);
    const group = this.#groups.get(place);
    const order = AFTER_ALL + this.#orders.get(place);
    const before = this.#firsts.slice(0, side).map((_, other) => this.#firstOf(other, group));
    if (before.some((first) => first > 0)) return [];
    return this.#combinations([...before.map(() => undefined), this.#partnerAt(place)], group, order);
  }

  /** Yields every way to complete `picked` with one partner from each of the remaining lists. */
  *#combinations(picked: Joined<R>, group: number, order: number): Generator<Result<R, Joined<R>>> {
    if (picked.length === this.#firsts.length) {
      yield { value: picked, order };
      return;
    }
    const first = this.#firstOf(picked.length, group);
    if (first === 0) yield* this.#combinations([...picked, undefined], group, order);
    for (let link = first; link > 0; link = this.#next.get(link - 1))
      yield* this.#combinations([...picked, this.#partnerAt(link - 1)], group, order);
  }
}
