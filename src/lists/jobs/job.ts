// The interface of a job. A job sees rows one at a time, each with its group, and decides what is written. It does not
// know where the rows come from, so the same job serves files (pipeline.ts) and iterables (records.ts).
import type { Block } from "../block.js";
import type { Span } from "../bytes.js";
import type { RowProblem } from "../context.js";
import type { KeyStore } from "../keys/key-store.js";
import type { Spelling } from "../keys/keyer.js";
import type { Origin } from "../row.js";

/** A row as a job sees it. `R` is a `Row` or a program's own record. An entry is valid only until the next row. */
export interface Entry<R> {
  readonly record: R;
  /**
   * A passive row is not meant to have an identifier, such as a comment, or a blank line of a file edited in place.
   */
  readonly kind: "valid" | "invalid" | "passive";
  /** True for a passive row that later rows depend on, such as the `#Fields` line of a log. */
  readonly isDirective?: boolean;
  /** The row's position among all the rows that are read. */
  readonly order: number;
  readonly url: string;
  /** The identifier as it went to the parser. */
  readonly spelling: Spelling;
  /** The key in UTF-8. An invalid row has a key only if the job's `Needs` ask for `invalidKey`. */
  readonly key: Uint8Array;
  readonly keyText: string | null;
  /** The row in the output's format, if the kernel has converted it by a `LinePlan` (output/plan.ts). */
  readonly planned?: Span | undefined;
  /** Why an invalid row is invalid. */
  readonly problem: RowProblem;
  /** The file and layout of a list's row. Unlike `record`, reading this makes no `Row`. */
  readonly origin: Origin | undefined;
  /** Whether the identifier is its own key. */
  readonly isOwnKey: boolean;
  /**
   * The number of the row's key, or `NO_GROUP`. The numbers are small enough to index arrays, but are not in input
   * order.
   */
  readonly group: number;
  /** How many earlier rows had the same key. */
  readonly rank: number;
  /** Whether an earlier list has the key. Earlier lists are read first, and their rows go to `meet`. */
  readonly isKnown: boolean;
  /** The index of the row's list, in the order that the user gave the lists. */
  readonly side: number;
  /** The optional columns that the row's list lacks. */
  readonly absentColumns: readonly (string | number)[];
  /** The row's value in the column `Needs.figures[index]`, or NaN. Only a row that has a key has figures. */
  figureAt(index: number): number;
  readonly meetsConditions: boolean;
  /** Names the first condition that the row fails. */
  readonly unmetCondition: string;
}

/** A row that a job has held back, or a value that it has made. Results are written by `order`, and ties by `key`. */
export type Result<R, V> =
  | { readonly entry: Entry<R>; readonly order: number }
  | { readonly value: V; readonly order: number; readonly key?: Span; readonly told?: unknown };

/** Stores the rows that a job holds back, each under a number, its place, that the job chooses. */
export interface Shelf<R> {
  readonly byteLength: number;
  put(place: number, entry: Entry<R>): void;
  /** The entry is valid only until the next call. */
  get(place: number): Entry<R> | undefined;
}

/**
 * The state of a running job. If keys are spilled there are several selectors, each of which sees all rows of its
 * groups.
 */
export interface Selector<R, V> {
  /** True keeps the row, and false drops it. Any results that are returned are written instead of the row. */
  take(entry: Entry<R>): boolean | Iterable<Result<R, V>>;
  /**
   * Receives the `told` of a row's result, which must be JSON. It runs on the main thread and in input order, whichever
   * thread took the row.
   */
  hear?(told: unknown, entry: Entry<R>): void;
  /** Receives a row of an earlier list. Nothing is written for such a row. */
  meet?(entry: Entry<R>): void;
  /** The results that were held back, in order. Yielding undefined pauses long work, so that signals are handled. */
  finish?(): Iterable<Result<R, V> | undefined>;
  /**
   * A shortcut of `finish` that yields blocks of finished lines, for when nothing was spilled. On undefined, use
   * `finish`.
   */
  gather?(): Iterable<Block | undefined> | undefined;
  /** The bytes that the selector holds for its groups, not counting the shelf. */
  byteLength?(): number;
}

/** A column that is asked for by name, and the option that names it. */
export interface NamedColumn {
  readonly column: string | number;
  readonly option: string;
  /** The column need only be in one of the lists. */
  readonly isOptional?: boolean;
}

/** A column whose numbers a job reads. */
export interface FigureColumn extends NamedColumn {
  readonly takesDates?: boolean;
}

/**
 * What the pipeline must compute for each row before the job sees it. It is plain data, so that it can go to another
 * thread.
 */
export interface Needs {
  readonly groups?: boolean;
  /** Only the keys of earlier lists get groups, so that other keys take no memory. */
  readonly onlyKnown?: boolean;
  /** Gives invalid rows a key too: each its own `text`, or one `empty` key for them all. */
  readonly invalidKey?: "text" | "empty" | undefined;
  readonly figures?: readonly FigureColumn[] | undefined;
}

export interface Job<R, V = never> {
  readonly needs: Needs;
  /**
   * Describes a job that keeps no state, so that any thread can rebuild it and run it on any block. Such a job may give
   * at most one line for a row. Whether it keeps or drops a row may depend only on the row's `kind`, `isKnown` and
   * `meetsConditions`, and on whether its rank is below `ranks`.
   */
  readonly spec?:
    | { readonly name: string; readonly options: object; readonly ranks: number; readonly readsEachRow?: boolean }
    | undefined;
  /** The most results that are wanted. */
  readonly limit?: number | undefined;
  /** `keys` gives access to the table's keys without copying them, if the engine can do that. */
  start(shelf: Shelf<R>, keys?: KeyStore): Selector<R, V>;
}
