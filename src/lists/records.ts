// Drives the jobs over iterables. It takes one record at a time, and so never reads ahead of a lazy source.
import { unknownName } from "../syntax/core/choice.js";
import type { Problem } from "../syntax/core/problem.js";
import { type Identifier, tryTextOf } from "../syntax/uri/identifier.js";
import { KNOWN, MAX_RANK, NO_GROUP } from "./block-layout.js";
import { encode } from "./bytes.js";
import { ColumnFigures, requireAbsent, valueIn } from "./column-figures.js";
import type { RowProblem } from "./context.js";
import { inQuotes, ListError } from "./error.js";
import type { Decimal } from "./figures.js";
import type { Entry, Job, Result, Selector } from "./jobs/job.js";
import type { FollowOptions } from "./keys/key-of.js";
import { KeySet } from "./keys/key-set.js";
import { invalidKeyOf, isPassive, type Keyer, type Spelling } from "./keys/keyer.js";
import type { Column, Records, UrlOption } from "./record-types.js";
import { type Origin, Row } from "./row.js";
import { Where, type WhereOption } from "./where.js";

/**
 * The options of every job on records. A record is an identifier, a `Row`, or anything that `url` can look into.
 *
 * @example
 * const pages = [{ link: "https://example.com/a" }, { link: "HTTPS://example.com/a" }];
 * [...dedupe(pages, { url: "link" })].length; // => 1
 */
export interface RecordOptions<T = Identifier> extends FollowOptions {
  /** The property or column that holds a record's identifier, or a function that picks it. A record without one is invalid. */
  url?: UrlOption<T> | undefined;
  /** Conditions on a row's columns or a record's properties, such as `"status=200"`. Other records are left out first. */
  where?: WhereOption<Column<T>>;
  /** The mark before a fraction, where a text such as 1,234 could mean two numbers. */
  decimal?: Decimal | undefined;
  /** By default every invalid record is kept, repeats too. */
  invalid?: "keep" | "drop" | undefined;
  /**
   * Called for each invalid record, and for each value that should be a number but is not. The span is in the
   * identifier.
   */
  onInvalid?: ((record: T, problem: Pick<Problem, "code" | "start" | "end" | "message">) => void) | undefined;
}

const NO_IDENTIFIER: RowProblem = { code: "identifier-missing", start: 0, end: 0, message: "there is no identifier" };

export function requireList(records: unknown): void {
  if (typeof records === "string")
    throw new TypeError(
      "expected a list of identifiers, not one string; pass an array, or readList(content), or give a file's path to urikit/node",
    );
  if (!(Symbol.iterator in Object(records) || Symbol.asyncIterator in Object(records)))
    throw new TypeError("expected a list of identifiers, or any other iterable");
}

/** Null for a record that has no identifier. */
function urlIn(value: unknown): string | null {
  const url = tryTextOf(value as Identifier);
  // Treating such objects as invalid would pass them all through unmerged, which would look like success.
  if (url === null && typeof value === "object" && value !== null)
    throw new TypeError(
      'expected a string, a Uri or a URL; for records, pick it with the option url, as in { url: "link" }',
    );
  return url;
}

/**
 * The value that the option `url` picks from a record. An empty cell gives undefined, so that such records are not all
 * merged.
 */
export function pickedBy<T>(url: UrlOption<T>, record: T): unknown {
  if (typeof url === "function") return url(record);
  const value = valueIn(record, url);
  if (typeof value !== "string") return value;
  return (record instanceof Row ? value.trim() : value) || undefined;
}

const NONE: readonly never[] = [];

class RecordEntry<T> implements Entry<T> {
  readonly record: T;
  readonly order: number;
  readonly url: string;
  readonly kind: Entry<T>["kind"];
  /** Null for a record that has no key. */
  keyText: string | null;
  group = NO_GROUP;
  rank = 0;
  isKnown = false;
  side = 0;
  absentColumns: readonly (string | number)[] = NONE;
  figures: readonly number[] = NONE;
  unmetCondition = "";
  /** The record, if it is a `Row` and the option `url` does not pick another of its columns. */
  readonly row: Row | undefined;
  readonly #keyer: Keyer;
  readonly #hasIdentifier: boolean;

  constructor(record: T, order: number, keyer: Keyer, { url: pick, onInvalid }: RecordOptions<T>) {
    const row = pick === undefined && record instanceof Row ? record : undefined;
    const url = row ? row.url : urlIn(pick === undefined ? record : pickedBy(pick, record));
    this.record = record;
    this.order = order;
    this.url = url ?? "";
    this.row = row;
    this.#keyer = keyer;
    if (row) this.keyText = url === "" ? null : keyer.keyOfRow(row);
    else this.keyText = url === null ? null : keyer.keyOf(url);
    this.kind = this.keyText !== null ? "valid" : row && isPassive(row) ? "passive" : "invalid";
    this.#hasIdentifier = url !== null;
    if (this.kind === "invalid") onInvalid?.(record, this.problem);
  }

  get problem(): RowProblem {
    if (this.row) return this.#keyer.problemOf(this.row);
    return this.#hasIdentifier ? this.#keyer.problemIn(this.url) : { ...NO_IDENTIFIER };
  }

  get origin(): Origin | undefined {
    return this.row?.origin;
  }

  get spelling(): Spelling {
    return this.#keyer.spellingOf(this.row ?? this.url);
  }

  get key(): Uint8Array {
    return encode(this.keyText ?? "");
  }

  get isOwnKey(): boolean {
    return this.keyText === this.url && this.#keyer.project === undefined;
  }

  figureAt(index: number): number {
    return this.figures[index] as number;
  }

  get meetsConditions(): boolean {
    return this.unmetCondition === "";
  }
}

/** One of a job's input lists. `number` is its index in the order that the user gave the lists. */
export interface Side<T> {
  readonly records: Records<T>;
  readonly number: number;
  readonly isEarlier?: boolean;
}

export interface Hooks<T, V> {
  /** Called with each record before the job sees it. */
  onRecord?(record: T, side: number): void;
  /** Converts a value of the job into what the caller gets. By default the value is yielded unchanged. */
  present?(value: V): unknown;
  onEnd?(): void;
}

/** Feeds records to one job, after giving each the key, group and figures that the job needs. */
class Driver<T, V> {
  readonly #job: Job<T, V>;
  readonly #keyer: Keyer;
  readonly #options: RecordOptions<T>;
  readonly #hooks: Hooks<T, V>;
  readonly #selector: Selector<T, V>;
  readonly #figures: readonly ColumnFigures<T>[];
  readonly #where: Where<T> | undefined;
  /** The columns that the options name. `#unfound` lists the names that no record has had so far. */
  readonly #columns: readonly (string | number)[];
  #unfound: readonly (string | number)[];
  /** For each list, the named columns that it lacks. Undefined if there is only one list. */
  readonly #absent: (readonly (string | number)[])[] | undefined;
  readonly #keys = new KeySet();
  #order = 0;

  constructor(job: Job<T, V>, keyer: Keyer, options: RecordOptions<T>, hooks: Hooks<T, V>, lists: number) {
    const { invalid = "keep", decimal, onInvalid, url } = options;
    const isUrlNamed = typeof url === "string" || typeof url === "number";
    if (url !== undefined && !isUrlNamed && typeof url !== "function")
      throw new TypeError("the option url must be the name of a property, or a function");
    if (invalid !== "keep" && invalid !== "drop") throw unknownName("choice", invalid, ["keep", "drop"]);
    const { figures = [] } = job.needs;
    const held: Entry<T>[] = [];
    const put = (place: number, entry: Entry<T>): void => {
      held[place] = entry;
    };
    const onNotANumber = (record: T, message: string): void =>
      onInvalid?.(record, { code: "not-a-number", start: 0, end: 0, message });
    this.#job = job;
    this.#keyer = keyer;
    this.#options = options;
    this.#hooks = hooks;
    this.#selector = job.start({ byteLength: 0, put, get: (place) => held[place] });
    this.#figures = figures.map((column) => new ColumnFigures(column, { decimal, onNotANumber }));
    this.#where = Where.of(options.where, { decimal, onNotANumber });
    this.#columns = [...figures.map(({ column }) => column), ...(this.#where?.columns ?? [])];
    this.#unfound = isUrlNamed ? [url, ...this.#columns] : this.#columns;
    this.#absent = lists > 1 && this.#columns.length > 0 ? [] : undefined;
  }

  take(record: T, side: Side<T>): boolean | Iterable<unknown> {
    const { number, isEarlier = false } = side;
    const order = this.#order++;
    if (this.#unfound.length > 0)
      this.#unfound = this.#unfound.filter((column) => valueIn(record, column) === undefined);
    const absent = this.#columns.length === 0 ? NONE : this.#absentFor(record, side);
    if (this.#where?.holds(record, absent) === false) return false;
    const entry = new RecordEntry(record, order, this.#keyer, this.#options);
    entry.side = number;
    entry.absentColumns = absent;
    this.#complete(entry, isEarlier);
    if (entry.kind !== "passive") this.#hooks.onRecord?.(record, number);
    if (isEarlier) {
      this.#selector.meet?.(entry);
      return false;
    }
    const given = this.#selector.take(entry);
    return typeof given === "boolean" ? given && this.#isWanted(entry) : this.#valuesOf(given);
  }

  *finish(): Iterable<unknown> {
    const [unfound] = this.#unfound;
    // A column that no record has is probably misspelt.
    if (this.#order > 0 && unfound !== undefined)
      throw new ListError("wrong-option", `no record has the column ${inQuotes(`${unfound}`)}`);
    yield* this.#valuesOf(this.#selector.finish?.() ?? []);
    this.#hooks.onEnd?.();
  }

  #absentFor(record: T, { number, records }: Side<T>): readonly (string | number)[] {
    if (this.#absent === undefined) return NONE;
    const isIn = (column: string | number, each: T): boolean => valueIn(each, column) !== undefined;
    // Only an array can be read ahead.
    const known: T[] = Array.isArray(records) ? records : [record];
    if (record instanceof Row && isPassive(record)) return this.#absent[number] ?? this.#columns;
    this.#absent[number] ??= this.#columns.filter((column) => !known.some((each) => isIn(column, each)));
    requireAbsent(record, this.#absent[number], "give the list as an array");
    return this.#absent[number];
  }

  #isWanted({ kind }: Entry<T>): boolean {
    return kind !== "invalid" || this.#options.invalid !== "drop";
  }

  *#valuesOf(results: Iterable<Result<T, V> | undefined>): Generator<unknown> {
    for (const result of results) {
      if (result === undefined) continue;
      if (!("entry" in result)) yield this.#hooks.present?.(result.value) ?? result.value;
      else if (this.#isWanted(result.entry)) yield result.entry.record;
    }
  }

  /** Fills in an entry's unmet condition, figures, group and rank, as far as the job needs them. */
  #complete(entry: RecordEntry<T>, isEarlier: boolean): void {
    const { groups, invalidKey } = this.#job.needs;
    if (entry.keyText !== null)
      entry.unmetCondition = this.#keyer.unmetCondition(entry.keyText, entry.row ?? entry.url);
    if (entry.kind === "invalid") entry.keyText = invalidKeyOf(invalidKey, entry.url, entry.row?.problem) ?? null;
    if (entry.keyText === null) return;
    if (this.#figures.length > 0)
      entry.figures = this.#figures.map((figures) => figures.of(entry.record) ?? Number.NaN);
    if (!groups) return;
    entry.group = this.#keys.groupOf(entry.keyText);
    const rank = this.#keys.meetLast(isEarlier);
    entry.rank = rank & MAX_RANK;
    entry.isKnown = (rank & KNOWN) !== 0;
  }
}

/** Runs a job over the lists, in the order of `sides`. If any list is async, so is the generator. */
export function drive<T, V>(
  job: Job<T, V>,
  keyer: Keyer,
  options: RecordOptions<T>,
  sides: readonly Side<T>[],
  hooks: Hooks<T, V> = {},
): Generator<unknown, void> | AsyncGenerator<unknown, void> {
  for (const { records } of sides) requireList(records);
  const driver = new Driver(job, keyer, options, hooks, sides.length);
  return sides.some(({ records }) => Symbol.asyncIterator in records)
    ? driveAsync(driver, sides)
    : driveSync(driver, sides);
}

function* driveSync<T, V>(driver: Driver<T, V>, sides: readonly Side<T>[]): Generator<unknown, void> {
  for (const side of sides) {
    for (const record of side.records as Iterable<T>) {
      const given = driver.take(record, side);
      if (given === true) yield record;
      else if (given !== false) yield* given;
    }
  }
  yield* driver.finish();
}

async function* driveAsync<T, V>(driver: Driver<T, V>, sides: readonly Side<T>[]): AsyncGenerator<unknown, void> {
  for (const side of sides) {
    for await (const record of side.records) {
      const given = driver.take(record, side);
      if (given === true) yield record;
      else if (given !== false) yield* given;
    }
  }
  yield* driver.finish();
}
