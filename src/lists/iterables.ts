// The jobs of urikit/lists, from iterables to iterables.
import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import type { Identifier } from "../syntax/uri/identifier.js";
import { type Conditions, criteriaOf } from "./filter/conditions.js";
import { conditionsJob } from "./filter/conditions-job.js";
import { verdictOf } from "./filter/verdict.js";
import {
  type CountSettings,
  countJob,
  keyByFor,
  type Summing,
  type Tally,
  type TallyFor,
  tallyOf,
} from "./jobs/count.js";
import { type DedupeSettings, dedupeJob, type Preference } from "./jobs/dedupe.js";
import { diffJob, type Only, sidesOf } from "./jobs/diff.js";
import type { FilterJobOptions } from "./jobs/filter.js";
import { type Redirection, redirectsJob } from "./jobs/redirects.js";
import { keyerBy, withFollowed } from "./keys/key-of.js";
import { Keyer } from "./keys/keyer.js";
import type { Note } from "./list.js";
import { JOB_OPTIONS } from "./option-names.js";
import type { Async, Column, OptionsFor, Records, Results, SumOption, Sync, UrlIfNeeded } from "./record-types.js";
import { drive, type RecordOptions } from "./records.js";
import { RecordMap } from "./redirects/records.js";

function checkNames(job: keyof typeof JOB_OPTIONS, options: object): void {
  refuseUnknownOptions(options, [...JOB_OPTIONS[job], "url", "onInvalid"], job);
}

/**
 * Options of `dedupe`: those of `normalize`, and more.
 *
 * @example
 * [...dedupe(["N/A", "https://example.com/"], { invalid: "drop" })]; // => ["https://example.com/"]
 */
export type DedupeOptions<T = Identifier> = DedupeBase<T> & UrlIfNeeded<T>;

interface DedupeBase<T> extends RecordOptions<T> {
  /** How many records of each group are kept. The default is 1. */
  max?: number | undefined;
  /** Which record of a group is kept. Any choice but `first` delays the output until all records are read. */
  prefer?: Preference<Column<T>> | undefined;
  /** Called for each dropped record, with the record that it was merged into and the rules that made them equal. */
  onMerge?: ((record: T, merge: { into: T; rules: string[] }) => void) | undefined;
}

/**
 * Yields the first of each group of equivalent records, as it is and in order. It is exact, and holds only the keys,
 * outside the JavaScript heap. An async iterable gives an async generator.
 *
 * @example
 * [...dedupe(["https://example.com/a#x", "HTTPS://example.com/a"], { rules: crawl })]; // => ["https://example.com/a#x"]
 */
export function dedupe<T = string>(inputs: Sync<T>, ...options: OptionsFor<T, DedupeOptions<T>>): Generator<T, void>;
export function dedupe<T = string>(
  inputs: Async<T>,
  ...options: OptionsFor<T, DedupeOptions<T>>
): AsyncGenerator<T, void>;
export function dedupe<T = string>(inputs: Records<T>, ...options: OptionsFor<T, DedupeOptions<T>>): Results<T>;
export function dedupe<T>(inputs: Records<T>, options: DedupeBase<T> = {}): Results<T> {
  checkNames("dedupe", options);
  const { max, prefer, onMerge } = options;
  const settings: DedupeSettings<T> = { max, prefer };
  // With no earlier list, a record is always merged into another.
  if (onMerge)
    settings.onMerge = (record, into, rules) => void onMerge(record, { into: (into as { record: T }).record, rules });
  return drive(dedupeJob(settings), keyerBy(options), options, [{ records: inputs, number: 0 }]) as Results<T>;
}

/**
 * Options of `diff`.
 *
 * @example
 * const options: DiffOptions = { by: "site" };
 * [...diff(["https://example.com/"], ["https://www.example.com/", "https://example.org/"], options)]; // => ["https://example.org/"]
 */
export type DiffOptions<T = Identifier> = DiffBase<T> & UrlIfNeeded<T>;

interface DiffBase<T> extends RecordOptions<T> {
  only?: Only | undefined;
  /** Yield every record that qualifies, and not only the first for each key. */
  all?: boolean | undefined;
}

/**
 * Yields the first record of `later` for each key that `earlier` lacks. If either is async, so is the generator.
 *
 * @example
 * [...diff(["https://example.com/a"], ["https://example.com/a#x", "https://example.com/b"], { rules: crawl })]; // => ["https://example.com/b"]
 */
export function diff<T = string, U = T>(
  earlier: Sync<T>,
  later: Sync<U>,
  ...options: OptionsFor<T | U, DiffOptions<T | U>>
): Generator<T | U, void>;
export function diff<T = string, U = T>(
  earlier: Async<T>,
  later: Records<U>,
  ...options: OptionsFor<T | U, DiffOptions<T | U>>
): AsyncGenerator<T | U, void>;
export function diff<T = string, U = T>(
  earlier: Records<T>,
  later: Async<U>,
  ...options: OptionsFor<T | U, DiffOptions<T | U>>
): AsyncGenerator<T | U, void>;
export function diff<T = string, U = T>(
  earlier: Records<T>,
  later: Records<U>,
  ...options: OptionsFor<T | U, DiffOptions<T | U>>
): Results<T | U>;
export function diff<T>(earlier: Records<T>, later: Records<T>, options: DiffBase<T> = {}): Results<T> {
  checkNames("diff", options);
  const { shown, other } = sidesOf({ records: earlier, number: 0 }, { records: later, number: 1 }, options.only);
  return drive(diffJob<T>(options), keyerBy(options), options, [{ ...other, isEarlier: true }, shown]) as Results<T>;
}

/**
 * Options of `count`.
 *
 * @example
 * const pages = [{ link: "https://example.com/a", views: 7 }, { link: "https://example.com/a#top", views: 2 }];
 * count(pages, { url: "link", rules: crawl, sum: "views" }); // => [{ key: "https://example.com/a", count: 2, sum: 9 }]
 */
export type CountOptions<T = Identifier> = CountBase<T> & UrlIfNeeded<T>;

interface CountBase<T> extends Omit<RecordOptions<T>, "by">, CountSettings<Column<T>> {}

/**
 * Counts the records of each key. The largest count, or the largest first `sum`, comes first, and ties go by key. An
 * async iterable gives a promise.
 *
 * @example
 * count(["https://a.example.com/", "https://example.org/", "https://example.com/"], { by: "site", top: 1 }); // => [{ key: "example.com", count: 2 }]
 */
export function count<T = string, Sum extends SumOption<T> = SumOption<T>>(
  inputs: Sync<T>,
  ...options: OptionsFor<T, CountOptions<T> & Summing<Sum>>
): TallyFor<Sum>[];
export function count<T = string, Sum extends SumOption<T> = SumOption<T>>(
  inputs: Async<T>,
  ...options: OptionsFor<T, CountOptions<T> & Summing<Sum>>
): Promise<TallyFor<Sum>[]>;
export function count<T = string, Sum extends SumOption<T> = SumOption<T>>(
  inputs: Records<T>,
  ...options: OptionsFor<T, CountOptions<T> & Summing<Sum>>
): TallyFor<Sum>[] | Promise<TallyFor<Sum>[]>;
export function count<T>(inputs: Records<T>, options: CountBase<T> = {}): Tally[] | Promise<Tally[]> {
  checkNames("count", options);
  const keyed = { ...options, by: keyByFor(options.by) };
  const tallies = drive(countJob<T>(options), keyerBy(keyed), keyed, [{ records: inputs, number: 0 }], {
    present: (counted) => tallyOf(counted, options),
  }) as Results<Tally>;
  return Symbol.asyncIterator in tallies ? allOf(tallies) : [...tallies];
}

async function allOf<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/**
 * Options of `filter`.
 *
 * @example
 * const options: FilterOptions = { public: true, invert: true };
 * [...filter(["https://example.com/", "http://0x7f.1/"], options)]; // => ["http://0x7f.1/"]
 */
export type FilterOptions<T = Identifier> = FilterBase<T> & UrlIfNeeded<T>;

interface FilterBase<T> extends Omit<RecordOptions<T>, "by" | "invalid">, Conditions, FilterJobOptions<T> {
  /** Hears of the lines of `block` and `robots` that are not applied, and of a host that has no robots.txt. */
  onNote?: ((note: Note) => void) | undefined;
}

/**
 * Yields the records whose normal forms meet the conditions. An async iterable gives an async generator.
 *
 * @example
 * [...filter(["https://EXAMPLE.com/a", "https://example.com.evil.example/"], { host: "example.com" })]; // => ["https://EXAMPLE.com/a"]
 */
export function filter<T = string>(inputs: Sync<T>, ...options: OptionsFor<T, FilterOptions<T>>): Generator<T, void>;
export function filter<T = string>(
  inputs: Async<T>,
  ...options: OptionsFor<T, FilterOptions<T>>
): AsyncGenerator<T, void>;
export function filter<T = string>(inputs: Records<T>, ...options: OptionsFor<T, FilterOptions<T>>): Results<T>;
export function filter<T>(inputs: Records<T>, options: FilterBase<T> = {}): Results<T> {
  checkNames("filter", options);
  const conditions = criteriaOf(options);
  const keyer = new Keyer(withFollowed(options), { test: conditions && verdictOf(conditions) });
  return drive(conditionsJob(conditions, options), keyer, options, [{ records: inputs, number: 0 }]) as Results<T>;
}

/**
 * Options of `redirects`.
 *
 * @example
 * const options: RedirectsOptions<object> = { base: "https://example.com", column: ["was", "is"] };
 * [...redirects([{ was: "/a", is: "/a" }], options)][0].problem; // => "loop"
 */
export interface RedirectsOptions<T> extends Omit<RecordOptions<T>, "by" | "follow"> {
  /**
   * The column or property of the sources, or a pair for the sources and the targets. By default both are found by
   * name.
   */
  column?: Column<T> | readonly Column<T>[] | undefined;
}

/**
 * Follows each record of a redirect map to its end. A record is a row, an object, or a pair of a source and a target. They
 * are yielded in order, once all are read. An async iterable gives an async generator.
 *
 * @example
 * const map = [["https://example.com/a", "/b"], ["https://example.com/b", "/c"]];
 * [...redirects(map)].map(({ final, hops }) => [final, hops]); // => [["/c", 2], ["/c", 1]]
 */
export function redirects<T>(map: Sync<T>, options?: RedirectsOptions<T>): Generator<Redirection<T>, void>;
export function redirects<T>(map: Async<T>, options?: RedirectsOptions<T>): AsyncGenerator<Redirection<T>, void>;
export function redirects<T>(map: Records<T>, options?: RedirectsOptions<T>): Results<Redirection<T>>;
export function redirects<T>(map: Records<T>, options: RedirectsOptions<T> = {}): Results<Redirection<T>> {
  refuseUnknownOptions(
    options,
    [...JOB_OPTIONS.redirects.filter((name) => name !== "flatten"), "url", "onInvalid"],
    "redirects",
  );
  const [source, target] = [options.column ?? []].flat() as (string | number)[];
  const keyer = new Keyer(options);
  const onInvalidTarget = (record: T, message: string): void =>
    options.onInvalid?.(record, { code: "target-invalid", start: 0, end: 0, message });
  const columns = new RecordMap<T>(keyer, { source, target, onInvalidTarget });
  const job = redirectsJob(columns.readerOf, { ...options, onRead: () => columns.requireTargets() });
  return drive(job, keyer, { ...options, url: options.url ?? columns.sourceOf }, [
    { records: map, number: 0 },
  ]) as Results<Redirection<T>>;
}
