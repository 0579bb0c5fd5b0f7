import { unknownName } from "../../syntax/core/choice.js";
import type { Problem } from "../../syntax/core/problem.js";
import { type Identifier, tryTextOf } from "../../syntax/uri/identifier.js";
import type { RowProblem } from "../context.js";
import { projectionBy } from "../keys/by.js";
import { isPassive, Keyer, type KeyOptions } from "../keys/keyer.js";
import type { Spelling } from "../keys/merges.js";
import { Row } from "../row.js";

/** What the jobs take: a list or any other iterable, or an async one. */
export type Records<T> = Iterable<T> | AsyncIterable<T>;

/**
 * The options of every job on records. A record is an identifier, a `Row`, or anything that `url` can look into.
 *
 * @example
 * const pages = [{ link: "https://example.com/a" }, { link: "HTTPS://example.com/a" }];
 * [...dedupe(pages, { url: (page) => page.link })].length; // => 1
 */
export interface RecordOptions<T = Identifier> extends KeyOptions {
  /** Picks a record's identifier. A record without one is invalid. */
  url?: ((record: T) => Identifier | null | undefined) | undefined;
  /** By default every invalid record is kept, repeats too. */
  invalid?: "keep" | "drop" | undefined;
  /** Hears of each invalid record, and why it is. The span is in its identifier. */
  onInvalid?: ((record: T, problem: Pick<Problem, "code" | "start" | "end" | "message">) => void) | undefined;
}

const NO_IDENTIFIER: RowProblem = { code: "identifier-missing", start: 0, end: 0, message: "there is no identifier" };

/** Finds the identifiers of records, and their keys. */
export class RecordKeyer<T> {
  readonly keepsInvalid: boolean;
  readonly #keyer: Keyer;
  readonly #pick: RecordOptions<T>["url"];
  readonly #onInvalid: RecordOptions<T>["onInvalid"];

  constructor(options: RecordOptions<T>, project = projectionBy(options.by)) {
    const { invalid = "keep" } = options;
    if (invalid !== "keep" && invalid !== "drop") throw unknownName("choice", invalid, ["keep", "drop"]);
    this.keepsInvalid = invalid === "keep";
    this.#keyer = new Keyer(options, { project });
    this.#pick = options.url;
    this.#onInvalid = options.onInvalid;
  }

  /** Null for a record that is invalid. */
  keyOf(record: T): string | null {
    if (this.#pick === undefined && record instanceof Row) {
      const key = record.url === "" ? null : this.#keyer.keyOfRow(record);
      if (key === null && !isPassive(record)) this.#onInvalid?.(record, this.#keyer.problemOf(record));
      return key;
    }
    const url = this.urlOf(record);
    const key = url === null ? null : this.#keyer.keyOf(url);
    if (key === null) this.#onInvalid?.(record, url === null ? { ...NO_IDENTIFIER } : this.#keyer.problemIn(url));
    return key;
  }

  /** For a record that has a key. */
  spellingOf(record: T): Spelling {
    const { context } = this.#keyer;
    const isRow = this.#pick === undefined && record instanceof Row;
    return {
      input: context.inputOf(this.urlOf(record) ?? ""),
      options: isRow ? context.optionsOf(record) : context.options,
    };
  }

  /** Null for a record that has no identifier. */
  urlOf(record: T): string | null {
    const value = this.#pick === undefined ? (record instanceof Row ? record.url : record) : this.#pick(record);
    const url = tryTextOf(value as Identifier);
    // Passing such records on as invalid would look like success, with none of them merged.
    if (url === null && typeof value === "object" && value !== null)
      throw new TypeError(
        "expected a string, a Uri or a URL; for records, pick it with the option url, as in { url: (record) => record.href }",
      );
    return url;
  }
}

export function requireList(records: unknown): void {
  if (typeof records === "string") throw new TypeError("expected a list of identifiers, not one string");
  if (!(Symbol.iterator in Object(records) || Symbol.asyncIterator in Object(records)))
    throw new TypeError("expected a list of identifiers, or any other iterable");
}

/** A job that looks at one record at a time, and may have more to give at the end. */
export interface Step<T> {
  keeps(record: T): boolean;
  rest?(): Iterable<T>;
}

/** What a step keeps, from a generator of the same kind as the records. */
export function through<T>(records: Records<T>, step: Step<T>): Generator<T, void> | AsyncGenerator<T, void> {
  requireList(records);
  return Symbol.asyncIterator in records ? throughAsync(records, step) : throughSync(records, step);
}

function* throughSync<T>(records: Iterable<T>, step: Step<T>): Generator<T, void> {
  for (const record of records) if (step.keeps(record)) yield record;
  yield* step.rest?.() ?? [];
}

async function* throughAsync<T>(records: AsyncIterable<T>, step: Step<T>): AsyncGenerator<T, void> {
  for await (const record of records) if (step.keeps(record)) yield record;
  yield* step.rest?.() ?? [];
}
