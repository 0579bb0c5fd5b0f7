import { AUTO } from "../../api/full-edition.js";
import { tryNormalizeIn } from "../../api/normalizing.js";
import type { Batch } from "../batch.js";
import { KEYED, NO_GROUP, OWN } from "../batch-fields.js";
import type { Keyer } from "../keys/keyer.js";
import type { List } from "../list.js";
import type { Row } from "../row.js";
import { Firsts, type Merge } from "./firsts.js";
import { inRowOrder } from "./interleave.js";
import type { Grouping } from "./machine.js";
import { type Output, OutputBuilder } from "./output.js";
import type { Run } from "./run.js";
import { jsonLine, recordOf } from "./writer.js";

export interface DedupeJobOptions {
  /** Write normal forms in place of the identifiers. */
  normalized?: boolean | undefined;
  /** Count the merges by rule, in the summary's `merges`. */
  stats?: boolean | undefined;
  /** Hears of each row that is dropped. With `json`, each is a record of the output too. */
  onMerge?: ((row: Row, merge: Merge) => void) | undefined;
  addColumn?: string | undefined;
}

export interface MergeCounts {
  merged: number;
  /** A merge counts for each of its rules. */
  readonly byRule: Map<string, number>;
}

/** Keeps the first row of each group. */
class KeepFirst implements Grouping {
  readonly #run: Run;
  readonly #keyer: Keyer;
  readonly #options: DedupeJobOptions;
  readonly #counts: MergeCounts;
  readonly #firsts: Firsts | undefined;
  #groups = 0;

  constructor(run: Run, keyer: Keyer, options: DedupeJobOptions, counts: MergeCounts) {
    this.#run = run;
    this.#keyer = keyer;
    this.#options = options;
    this.#counts = counts;
    this.#firsts =
      options.stats || options.onMerge ? new Firsts(keyer.context, options.onMerge !== undefined) : undefined;
  }

  get byteLength(): number {
    return this.#firsts?.byteLength ?? 0;
  }

  *take(batch: Batch, groups: Int32Array): Generator<Output> {
    const output = new OutputBuilder(batch, this.#run.machine.gather);
    for (let index = 0; index < batch.count; ) {
      index = this.#fill(output, batch, groups, index);
      yield output.take();
    }
  }

  finish(): Output[] {
    return [];
  }

  /** Deals with the rows from `start` until the output is full, and gives the index of the next. */
  #fill(output: OutputBuilder, batch: Batch, groups: Int32Array, start: number): number {
    for (let index = start; index < batch.count; index++) {
      const group = groups[index] as number;
      if (group === this.#groups) {
        this.#groups++;
        this.#firsts?.add(group, batch, index);
        this.#keep(output, batch, index);
      } else if (group !== NO_GROUP) {
        this.#counts.merged++;
        if (this.#firsts !== undefined) this.#account(output, batch, index, group, this.#firsts);
        if (output.isFull) return index + 1;
      } else if (!batch.has(index, KEYED)) {
        this.#run.keep(output, batch, index, this.#keyer);
      }
    }
    return batch.count;
  }

  #keep(output: OutputBuilder, batch: Batch, index: number): void {
    const { normalized, addColumn } = this.#options;
    if (addColumn === undefined && (!normalized || batch.has(index, OWN))) {
      this.#run.keep(output, batch, index, this.#keyer);
      return;
    }
    const { context } = this.#keyer;
    const row = batch.rowAt(index) as Row;
    const normal = tryNormalizeIn(AUTO, context.inputOf(row.url), context.optionsOf(row));
    output.write(index, this.#run.writer.result(row, normal ?? row.url));
  }

  #account(output: OutputBuilder, batch: Batch, index: number, group: number, firsts: Firsts): void {
    const { onMerge } = this.#options;
    const { byRule } = this.#counts;
    const count = (rule: string): unknown => byRule.set(rule, (byRule.get(rule) ?? 0) + 1);
    if (onMerge === undefined && firsts.isRepeat(group, batch, index)) {
      count("identical");
      return;
    }
    const row = batch.rowAt(index) as Row;
    const merge = firsts.mergeOf(group, row, batch.keyAt(index));
    merge.rules.forEach(count);
    if (onMerge === undefined) return;
    onMerge(row, merge);
    const { file, line, url } = merge.into;
    if (this.#run.writer.writesJson)
      output.write(index, jsonLine({ ...recordOf(row), mergedInto: { file, line, input: url }, rules: merge.rules }));
  }
}

export function dedupeLists(
  run: Run,
  lists: AsyncIterable<List>,
  keyer: Keyer,
  options: DedupeJobOptions,
  counts: MergeCounts,
): AsyncIterable<Output> {
  return run.machine.group(
    run.key(run.read(lists), keyer),
    () => new KeepFirst(run, keyer, options, counts),
    inRowOrder,
  );
}
