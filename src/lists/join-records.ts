import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import { isDate } from "../syntax/core/realm.js";
import { type Identifier, tryTextOf } from "../syntax/uri/identifier.js";
import { type JoinCounts, type Joined, type JoinSettings, joinJob, newJoinCounts } from "./jobs/join.js";
import { keyerBy } from "./keys/key-of.js";
import { JOB_OPTIONS } from "./option-names.js";
import { cellsOf } from "./output/cells.js";
import { type CellAccess, JoinedColumns, type JoinedList, type Named, stemOf } from "./output/joined.js";
import { urlNameOf } from "./output/url-name.js";
import type { Value } from "./output/values.js";
import type { Column, OptionsFor, RecordOf, Records, Results, SyncRecords, UrlIfNeeded } from "./record-types.js";
import { drive, pickedBy, type RecordOptions, requireList } from "./records.js";
import { Row } from "./row.js";

/**
 * Options of `join`.
 *
 * @example
 * const options: JoinOptions<{ url: string; clicks?: number }> = { url: "url", sum: "clicks" };
 * const clicks = [{ url: "https://example.com/", clicks: 3 }, { url: "https://example.com:443", clicks: 4 }];
 * [...join([[{ url: "https://example.com" }], clicks], options)]; // => [{ url: "https://example.com", clicks: 7 }]
 */
export type JoinOptions<T = Identifier> = JoinBase<T> & UrlIfNeeded<T>;

interface JoinBase<T> extends RecordOptions<T>, JoinSettings<Column<T>> {
  /** Called at the end, with the counts of matched and unmatched rows in each list. */
  onCounts?: ((counts: JoinCounts[]) => void) | undefined;
}

type JoinedRecord = Record<string, unknown>;

/** Lists of which at least the first or the last is known to be async. */
type SomeAsync =
  | readonly AsyncIterable<unknown>[]
  | readonly [AsyncIterable<unknown>, ...Records<unknown>[]]
  | readonly [...Records<unknown>[], AsyncIterable<unknown>];

function plainOf(value: Value): unknown {
  if (value === null || typeof value === "string") return value;
  return value.type === "string" ? value.text : JSON.parse(value.text);
}

function namedOf(record: unknown): Named<unknown> {
  if (record instanceof Row) {
    const { names = [], values = [] } = cellsOf(record) ?? {};
    return { names, values: values.map(plainOf) };
  }
  if (tryTextOf(record as Identifier) !== null) return { names: ["url"], values: [record] };
  return { names: Object.keys(Object(record)), values: Object.values(Object(record)) };
}

/**
 * Yields an object for every record of the first list, in order, with its columns or properties and those of the records
 * in the other lists that have its key. If any list is async, so is the generator.
 *
 * @example
 * const pages = [{ link: "https://example.com/a", status: 200 }, { link: "https://example.com/b", status: 404 }];
 * const views = [{ link: "https://example.com/a#top", views: 7 }];
 * [...join([pages, views], { url: "link", rules: crawl })].map(({ views }) => views); // => [7, null]
 */
export function join<List extends SyncRecords<unknown>>(
  lists: readonly List[],
  ...options: OptionsFor<RecordOf<List>, JoinOptions<RecordOf<List>>>
): Generator<JoinedRecord, void>;
export function join<Lists extends SomeAsync>(
  lists: Lists,
  ...options: OptionsFor<RecordOf<Lists[number]>, JoinOptions<RecordOf<Lists[number]>>>
): AsyncGenerator<JoinedRecord, void>;
export function join<List extends Records<unknown>>(
  lists: readonly List[],
  ...options: OptionsFor<RecordOf<List>, JoinOptions<RecordOf<List>>>
): Results<JoinedRecord>;
export function join<T>(lists: readonly Records<T>[], options: JoinBase<T> = {}): Results<JoinedRecord> {
  requireList(lists);
  refuseUnknownOptions(options, [...JOB_OPTIONS.join, "url", "onInvalid", "onCounts"], "join");
  const { url } = options;
  const counts = newJoinCounts(lists.length);
  const urlOf = (record: T): unknown =>
    (url === undefined ? undefined : pickedBy(url, record)) ?? (record instanceof Row ? record.url : record);
  const isSame = (a: unknown, b: unknown): boolean =>
    Object.is(a, b) || (typeof a === "object" && (isDate(a) || a !== null) && JSON.stringify(a) === JSON.stringify(b));
  const access: CellAccess<T, unknown> = {
    cellsOf: ({ record }) => namedOf(record),
    urlOf,
    numberOf: (sum) => sum,
    isSame,
  };
  const known = lists.map((_, side) => ({ stem: `list${side + 1}`, names: new Set<string>(), urlName: "url" }));
  let columns: JoinedColumns<T, unknown> | undefined;

  function columnsNow(): JoinedColumns<T, unknown> {
    const all = known.map((list): JoinedList => ({ ...list, names: [...list.names] }));
    columns ??= new JoinedColumns(all, [options.sum ?? []].flat() as (string | number)[], access);
    return columns;
  }

  /**
   * Learns a list's column names. Its first record shows which column has the URL. In any list but the first, later
   * records may add names.
   */
  function onRecord(record: T, side: number): void {
    const list = known[side] as (typeof known)[number];
    const { size } = list.names;
    if (side === 0 && size > 0) return;
    const { names, values } = namedOf(record);
    if (size === 0 && record instanceof Row) list.stem = stemOf(record.file);
    if (size === 0)
      list.urlName =
        record instanceof Row && url === undefined
          ? urlNameOf(record.origin.layout)
          : (names[values.indexOf(urlOf(record))] ?? "url");
    for (const name of names) list.names.add(name);
    if (list.names.size > size) columns = undefined;
  }

  function recordOf(joined: Joined<T>): JoinedRecord {
    const { names, values } = columnsNow().rowOf(joined);
    return Object.fromEntries(names.map((name, index) => [name, values[index]]));
  }

  const job = joinJob<T>({ ...options, counts, differences: (side, a, b) => columnsNow().differences(side, a, b) });
  const sides = lists.map((records, number) => ({ records, number, isEarlier: number > 0 }));
  const hooks = { onRecord, present: recordOf, onEnd: () => options.onCounts?.(counts) };
  return drive(job, keyerBy(options), options, [...sides.slice(1), ...sides.slice(0, 1)], hooks) as Generator<
    JoinedRecord,
    void
  >;
}
