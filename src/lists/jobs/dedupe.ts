import { AUTO } from "../../api/full-edition.js";
import { tryNormalizeIn } from "../../api/normalizing.js";
import type { Batch } from "../batch.js";
import { INVALID, OWN } from "../batch-fields.js";
import { decode } from "../bytes.js";
import type { Decimal } from "../figures.js";
import type { Keyer } from "../keys/keyer.js";
import type { Preference } from "../keys/policies.js";
import type { Origin, Row } from "../row.js";
import { Holders, type Mention, type Merge } from "./merging.js";
import type { LineTaker } from "./output.js";
import type { Run } from "./run.js";
import { jsonLine } from "./writer.js";

export interface DedupeJobOptions {
  /** How many rows of each group are kept. The default is 1. */
  max?: number | undefined;
  /** Any but `first` holds the output back until all is read. Each row is written where its group first stood. */
  prefer?: Preference | undefined;
  decimal?: Decimal | undefined;
  /** Write normal forms in place of the identifiers. */
  normalized?: boolean | undefined;
  /** Count the merges by rule, in the summary's `merges`. */
  stats?: boolean | undefined;
  /** Hears of each row that is dropped. With `json`, each is a record of the output too. */
  onMerge?: ((row: Mention, merge: Merge) => void) | undefined;
  addColumn?: string | undefined;
}

/** What the groupings of one `dedupe` share: how a kept row is written, and the account of those that are dropped. */
export class Dedupe {
  readonly run: Run;
  readonly keyer: Keyer;
  readonly options: DedupeJobOptions;
  /** The key file, whose keys come before all rows. */
  readonly seen: Origin | undefined;
  merged = 0;
  /** A merge counts for each of its rules. */
  readonly byRule = new Map<string, number>();

  constructor(run: Run, keyer: Keyer, options: DedupeJobOptions, seen: Origin | undefined) {
    this.run = run;
    this.keyer = keyer;
    this.options = options;
    this.seen = seen;
  }

  /** Undefined if nobody asks why rows were merged. */
  newHolders(): Holders | undefined {
    const { stats, onMerge } = this.options;
    return stats || onMerge ? new Holders(this.keyer.context, onMerge !== undefined) : undefined;
  }

  keep(output: LineTaker, batch: Batch, index: number): void {
    const { normalized, addColumn } = this.options;
    if (batch.has(index, INVALID) || (addColumn === undefined && (!normalized || batch.has(index, OWN)))) {
      this.run.keep(output, batch, index, this.keyer);
      return;
    }
    const { context } = this.keyer;
    const row = batch.rowAt(index) as Row;
    const normal = tryNormalizeIn(AUTO, context.inputOf(row.url), context.optionsOf(row));
    output.write(index, this.run.writer.result(row, normal ?? row.url));
  }

  /** Accounts for a row that is dropped for the holder of a place, or that `replaces` it. Gives a line for the output, if any. */
  merge(
    holders: Holders | undefined,
    place: number,
    batch: Batch,
    index: number,
    replaces = false,
  ): string | undefined {
    this.merged++;
    if (holders === undefined) return undefined;
    if (this.options.onMerge === undefined && holders.isRepeat(place, batch, index)) return this.#count(["identical"]);
    const row = batch.rowAt(index) as Row;
    const { into, rules } = holders.mergeOf(place, row, batch.keyAt(index));
    return replaces ? this.#tell(into, { into: row, rules }) : this.#tell(row, { into, rules });
  }

  /** The same for a row whose key is in the key file. */
  mergeSeen(batch: Batch, index: number): string | undefined {
    this.merged++;
    if (this.options.onMerge === undefined) return this.#count(["seen"]);
    const into = { file: this.seen?.file ?? "", line: 1, column: 1, url: decode(batch.keyAt(index)) };
    return this.#tell(batch.rowAt(index) as Row, { into, rules: ["seen"] });
  }

  #count(rules: readonly string[]): undefined {
    for (const rule of rules) this.byRule.set(rule, (this.byRule.get(rule) ?? 0) + 1);
  }

  #tell(row: Mention, merge: Merge): string | undefined {
    const { onMerge } = this.options;
    this.#count(merge.rules);
    onMerge?.(row, merge);
    if (onMerge === undefined || !this.run.writer.writesJson) return undefined;
    const recordOf = ({ file, line, url }: Mention): object => ({ file, line, input: url });
    return jsonLine({ ...recordOf(row), mergedInto: recordOf(merge.into), rules: merge.rules });
  }
}
