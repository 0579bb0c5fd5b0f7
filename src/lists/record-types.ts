// The types that check a job's options against the type of its records.
import type { Identifier } from "../syntax/uri/identifier.js";
import type { Row } from "./row.js";

/** An iterable that is not a string, whose characters would be taken for records. */
export type SyncRecords<T> = Iterable<T> & object;

/** What the jobs take: an array or any other iterable, or an async one. */
export type Records<T> = SyncRecords<T> | AsyncIterable<T>;

/**
 * `Records` narrowed to sync or async. An overload that takes one kind still infers `T` from the other, so that the
 * compiler reports a missing `url` rather than "an array is not async".
 */
export type Sync<T> = Records<T> & Iterable<unknown>;
export type Async<T> = Records<T> & AsyncIterable<unknown>;

/** What a job gives for records that may be sync or async. `for await` reads both. */
export type Results<T> = Generator<T, void> | AsyncGenerator<T, void>;

/** The type of the records in a list. */
export type RecordOf<List> = List extends Iterable<infer T> | AsyncIterable<infer T> ? T : never;

/** The name of a record's property. Any name is allowed for a `Row`, and for a type that declares no properties. */
export type Column<T> = (keyof T | ColumnOfAny<T>) & (string | number);

/** Distributes over a union, since `keyof` alone gives only the names that all its members share. */
type ColumnOfAny<T> = T extends Identifier | null | undefined
  ? never
  : T extends Row
    ? string | number
    : [keyof T] extends [never]
      ? string | number
      : keyof T;

/** One column to total, or several. */
export type SumOption<T> = Column<T> | readonly Column<T>[] | undefined;

/** Where a record has its identifier: in a property or column, or wherever a function finds it. */
export type UrlOption<T> = Column<T> | ((record: T) => Identifier | null | undefined);

/**
 * `Then` if the records are identifiers or rows, which need no `url`, and else `never`. It is written as an indexed
 * type, because a plain conditional type would reject every caller that is itself generic.
 */
type IfIdentified<T, Then> = { yes: Then }[[T] extends [Identifier | Row | null | undefined] ? "yes" : never];

/** Requires `url` for the records that need it. */
export type UrlIfNeeded<T> = { url: unknown } | IfIdentified<T, unknown>;

/** A job's last argument, which may be left out unless `url` is needed. */
export type OptionsFor<T, Options> = [options: Options] | IfIdentified<T, [options?: Options | undefined]>;
