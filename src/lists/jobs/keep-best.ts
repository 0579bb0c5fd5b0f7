import type { Batch } from "../batch.js";
import { INVALID, IS_ROW, KEYED, NO_GROUP, ORDINAL } from "../batch-fields.js";
import { encode } from "../bytes.js";
import { Quota, Ranking, type Scoring } from "../keys/policies.js";
import { Numbers, Texts } from "../keys/stores.js";
import type { Row } from "../row.js";
import type { ColumnFigures } from "./column-figures.js";
import type { Dedupe } from "./dedupe.js";
import type { Grouping } from "./machine.js";
import type { Holders } from "./merging.js";
import { type LineTaker, type Output, outputsOf } from "./output.js";

/** Keeps the best rows of each group. A better one may always come, so it writes nothing until the end. */
export class KeepBest implements Grouping {
  readonly #job: Dedupe;
  readonly #scoring: Scoring;
  readonly #figures: ColumnFigures | undefined;
  readonly #ranking: Ranking;
  readonly #seen = new Quota();
  readonly #holders: Holders | undefined;
  /** For each place: its line, the row that opened it, and for a key file the key if that row was its group's first. */
  readonly #lines = new Texts();
  readonly #ordinals = new Numbers();
  readonly #keys = new Texts();
  #groups = 0;

  constructor(job: Dedupe, scoring: Scoring, figures: ColumnFigures | undefined) {
    this.#job = job;
    this.#scoring = scoring;
    this.#figures = figures;
    this.#ranking = new Ranking(job.options.max);
    this.#holders = job.newHolders();
  }

  get byteLength(): number {
    const parts = [this.#ranking, this.#holders, this.#lines, this.#ordinals, this.#keys];
    return parts.reduce((sum, part) => sum + (part?.byteLength ?? 0), 0);
  }

  take(batch: Batch, groups: Int32Array): Output[] {
    const job = this.#job;
    for (const [index, group] of groups.entries()) {
      if (batch.origin === job.seen) this.#seen.know(group);
      else if (group !== NO_GROUP) this.#offer(batch, index, group);
      else if (batch.has(index, IS_ROW) && !batch.has(index, KEYED))
        job.run.keep(this.#taker(batch), batch, index, job.keyer);
    }
    return [];
  }

  finish(): Iterable<Output> {
    return outputsOf(this.#ranking.size, (place) => ({
      line: this.#lines.get(place) as Uint8Array,
      ordinal: this.#ordinals.get(place),
      key: this.#keys.get(place),
    }));
  }

  #offer(batch: Batch, index: number, group: number): void {
    const job = this.#job;
    if (this.#seen.isKnown(group)) {
      this.#taker(batch).write(index, job.mergeSeen(batch, index));
      return;
    }
    if (batch.has(index, INVALID)) {
      job.keep(this.#taker(batch), batch, index);
      this.#remember(this.#ranking.size - 1, batch, index, group);
      return;
    }
    const row = (): Row => batch.rowAt(index) as Row;
    const score = this.#scoring.scoreOf(
      () => row().url,
      () => this.#figures?.of(row(), batch),
    );
    const { place, outcome } = this.#ranking.offer(group, score);
    if (outcome === "opens") this.#ordinals.set(place, batch.firstOrdinal + batch.field(index, ORDINAL));
    else this.#taker(batch).write(index, job.merge(this.#holders, place, batch, index, outcome === "takes"));
    if (outcome === "loses") return;
    job.keep(this.#taker(batch, place), batch, index);
    this.#holders?.set(place, batch, index);
    this.#remember(place, batch, index, group);
  }

  #remember(place: number, batch: Batch, index: number, group: number): void {
    if (this.#job.seen && group >= this.#groups) this.#keys.set(place, batch.keyAt(index));
    this.#groups = Math.max(this.#groups, group + 1);
  }

  /** Puts a line in a place, by default a new one. */
  #taker(batch: Batch, place?: number): LineTaker {
    const write: LineTaker["write"] = (index, line) => {
      if (line === undefined) return;
      const at = place ?? this.#ranking.open();
      if (place === undefined) this.#ordinals.set(at, batch.firstOrdinal + batch.field(index, ORDINAL));
      this.#lines.set(at, typeof line === "string" ? encode(line) : line);
    };
    return {
      write,
      copyRecord: (index) => write(index, batch.recordAt(index)),
      copyKey: (index) => write(index, batch.keyAt(index)),
    };
  }
}
