// What a job is. It sees rows one at a time, each with its group, and says which are given out. It knows nothing of where
// they come from, so the same job serves files (pipeline.ts) and iterables (records.ts).
import type { Block } from "../block.js";
import type { Span } from "../bytes.js";
import type { RowProblem } from "../context.js";
import type { KeyStore } from "../keys/key-store.js";
import type { Spelling } from "../keys/keyer.js";
import type { Origin } from "../row.js";

/** A row as a job sees it. `R` is the row itself: a `Row`, or a program's own record. It lasts until the next. */
export interface Entry<R> {
  readonly record: R;
  /** A passive row is of a kind that has no identifier, such as a comment; in place, also a blank line. */
  readonly kind: "valid" | "invalid" | "passive";
  /** A passive row without which the later ones would be misread, such as the `#Fields` of a log. */
  readonly isDirective?: boolean;
  /** Its number among all the rows that are read. */
  readonly order: number;
  readonly url: string;
  /** The identifier as it went to the parser. */
  readonly spelling: Spelling;
  /** In UTF-8. An invalid row has one only if the job needs that. */
  readonly key: Uint8Array;
  readonly keyText: string | null;
  /** What the kernel has written for it, by the plan of its list (output/plan.ts). */
  readonly planned?: Span | undefined;
  /** Why an invalid row is invalid. */
  readonly problem: RowProblem;
  /** Where a row of a list comes from. Asking makes no `Row`. */
  readonly origin: Origin | undefined;
  /** Whether the identifier is its own key. */
  readonly isOwnKey: boolean;
  /** The number of its key, or `NO_GROUP`. The numbers are small, but come in no order. */
  readonly group: number;
  /** How many rows had the key before this one. */
  readonly rank: number;
  /** Whether an earlier list has the key. Those are read first, and their rows go to `meet`. */
  readonly isKnown: boolean;
  /** Which of the job's lists it is from, in the order that the user gave them. */
  readonly side: number;
  /** The optional columns that its list lacks. */
  readonly absentColumns: readonly (string | number)[];
  /** Its value in one of the columns of `figures`, or NaN. Only a row that has a key has figures. */
  figureAt(index: number): number;
  readonly meetsConditions: boolean;
  /** Names the first condition that it does not meet. */
  readonly unmetCondition: string;
}

/** A row that a job has held back, or a value that it has made. Results go out by `order`, and those that tie by `key`. */
export type Result<R, V> =
  | { readonly entry: Entry<R>; readonly order: number }
  | { readonly value: V; readonly order: number; readonly key?: Span; readonly told?: unknown };

/** Keeps rows for a job, each in a place that the job numbers. */
export interface Shelf<R> {
  readonly byteLength: number;
  put(place: number, entry: Entry<R>): void;
  /** The entry lasts until the next call. */
  get(place: number): Entry<R> | undefined;
}

/** A job at work. If keys do not fit in memory there are several, each of which sees all the rows of some groups. */
export interface Selector<R, V> {
  /** True keeps the row and false drops it. Results, of which there may be any number, stand in its place. */
  take(entry: Entry<R>): boolean | Iterable<Result<R, V>>;
  /** Gets what a row's result has `told`, which must be JSON: on the main thread and in order, wherever the row was taken. */
  hear?(told: unknown, entry: Entry<R>): void;
  /** Sees a row of an earlier list, for which nothing is given out. */
  meet?(entry: Entry<R>): void;
  /** What it has held back, in order. Undefined is a pause in long work, in which signals are heard. */
  finish?(): Iterable<Result<R, V> | undefined>;
  /** A shortcut of `finish`, if the results need no merging: blocks that have their lines as output. It may decline. */
  gather?(): Iterable<Block | undefined> | undefined;
  /** The memory that it holds for its groups, besides the shelf. */
  byteLength?(): number;
}

/** A column that is asked for by name, and the option that names it. */
export interface NamedColumn {
  readonly column: string | number;
  readonly option: string;
  /** Only one of the lists must have it. */
  readonly isOptional?: boolean;
}

/** A column whose numbers a job reads. */
export interface FigureColumn extends NamedColumn {
  readonly takesDates?: boolean;
}

/** What a job needs to have been done to the rows. It is plain data, so that it can go to another thread. */
export interface Needs {
  readonly groups?: boolean;
  /** A row needs no group unless an earlier list has its key, so the other keys take no memory. */
  readonly onlyKnown?: boolean;
  /** Gives invalid rows a key too: their `text`, or all the same `empty` one. */
  readonly invalidKey?: "text" | "empty" | undefined;
  readonly figures?: readonly FigureColumn[] | undefined;
}

export interface Job<R, V = never> {
  readonly needs: Needs;
  /**
   * For a job that holds nothing, so that any thread can make it and run it on any block. It may give one line for a row.
   * Whether it keeps or drops one instead must follow from the row's kind, whether it is known or meets the conditions,
   * and whether its rank is below `ranks`.
   */
  readonly spec?:
    | { readonly name: string; readonly options: object; readonly ranks: number; readonly readsEachRow?: boolean }
    | undefined;
  /** No more results than this are wanted. */
  readonly limit?: number | undefined;
  /** `keys` holds the keys of groups without a copy, where the engine can. */
  start(shelf: Shelf<R>, keys?: KeyStore): Selector<R, V>;
}
