import { AUTO } from "../../api/full-edition.js";
import { hasNormalUrls, keyIn, normalUriIn, tryNormalizeIn } from "../../api/normalizing.js";
import type { Trigger } from "../../meaning/normalize/built-in.js";
import { checkOptions, type NormalizeOptions } from "../../meaning/normalize/options.js";
import { triggerOf } from "../../meaning/normalize/trigger.js";
import { Report } from "../../syntax/core/problem.js";
import type { Batch } from "../batch.js";
import {
  DOUBTFUL,
  FIELDS,
  FLAGS,
  INVALID,
  KEY_END,
  KEY_START,
  KEYED,
  OWN,
  PASSIVE,
  VERBATIM,
} from "../batch-fields.js";
import { ByteWriter } from "../bytes.js";
import { RowContext, type RowOptions, type RowProblem } from "../context.js";
import type { Row } from "../row.js";

/**
 * What makes two identifiers the same: the options of `normalize`, and how rows are read.
 *
 * @example
 * keyOf("https://example.com/é?utm_source=x", { rules: crawl }); // => "https://example.com/%C3%A9"
 */
export interface KeyOptions extends NormalizeOptions, RowOptions {}

/** What is computed for each row: the key that jobs compare, or the normal form. */
export type Form = "key" | "normal";

/** Computes one string for each identifier. It checks its options once. */
export class Keyer {
  readonly context: RowContext<KeyOptions>;
  readonly form: Form;
  /** A URL in normal form in which this is not found is its own key. Undefined if no URL is sure to be. */
  readonly trigger: Trigger | undefined;

  constructor(options: KeyOptions, form: Form = "key") {
    checkOptions(options);
    this.context = new RowContext(options);
    this.form = form;
    // The base is known to be valid, and such a URL needs none.
    this.trigger = hasNormalUrls(AUTO, { ...options, base: undefined }) ? triggerOf(options.rules ?? []) : undefined;
  }

  /** Null for an identifier that is invalid. */
  keyOf(url: string, options = this.context.options): string | null {
    return (this.form === "key" ? keyIn : tryNormalizeIn)(AUTO, this.context.inputOf(url), options);
  }

  keyOfRow(row: Row): string | null {
    const { context } = this;
    return context.problemOf(row) === undefined ? this.keyOf(row.url, context.optionsOf(row)) : null;
  }

  /** Why a row has no key. */
  problemOf(row: Row): RowProblem {
    const { context } = this;
    const problem = context.problemOf(row);
    if (problem !== undefined) return problem;
    const report = new Report();
    normalUriIn(AUTO, context.inputOf(row.url), context.optionsOf(row), report);
    const { code, start, end, message } = report.problems()[0] as RowProblem;
    return context.locate(row.url, { code, start, end, message });
  }

  /** The batch with the flags and the key of each record that has none yet. Its table is changed in place. */
  keyBatch(batch: Batch): Batch {
    const { bytes, table } = batch;
    let writer: ByteWriter | undefined;
    for (let index = 0, at = 0; index < batch.count; index++, at += FIELDS) {
      if ((table[at + FLAGS] as number) & KEYED) continue;
      const row = batch.rowAt(index);
      const key = row === null || isPassive(row) ? null : this.keyOfRow(row);
      table[at + FLAGS] = row === null ? 0 : this.#flagsOf(row, key);
      if (key === null) continue;
      if (writer === undefined) {
        writer = new ByteWriter(Math.ceil(1.25 * bytes.length) + 1024);
        writer.write(bytes);
      }
      table[at + KEY_START] = writer.length;
      writer.write(key);
      table[at + KEY_END] = writer.length;
    }
    return writer === undefined ? batch : batch.with(writer.bytes, table);
  }

  #flagsOf(row: Row, key: string | null): number {
    const verbatim = row.isVerbatim ? VERBATIM : 0;
    if (key === null) return verbatim | (isPassive(row) ? PASSIVE : INVALID);
    return (
      verbatim | KEYED | (key === row.url ? OWN : 0) | (this.context.doubtOf(row.url) === undefined ? 0 : DOUBTFUL)
    );
  }
}

/** Whether a row is of a kind that has no identifier, such as a comment. An empty argument is an empty reference. */
export function isPassive({ url, problem, origin }: Row): boolean {
  return url === "" && problem === undefined && origin.layout.kind !== "lines";
}
