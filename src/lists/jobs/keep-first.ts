import type { Batch } from "../batch.js";
import { INVALID, KEYED, NO_GROUP } from "../batch-fields.js";
import { ByteWriter, LF } from "../bytes.js";
import { Quota } from "../keys/policies.js";
import type { Dedupe } from "./dedupe.js";
import type { Grouping } from "./machine.js";
import type { Holders } from "./merging.js";
import { type Output, OutputBuilder } from "./output.js";

/** Keeps the first rows of each group, and so can write each as it comes. */
export class KeepFirst implements Grouping {
  readonly #job: Dedupe;
  readonly #quota: Quota;
  readonly #holders: Holders | undefined;
  /** How many groups it has met. */
  #groups = 0;

  constructor(job: Dedupe) {
    this.#job = job;
    this.#quota = new Quota(job.options.max);
    this.#holders = job.newHolders();
  }

  get byteLength(): number {
    return this.#quota.byteLength + (this.#holders?.byteLength ?? 0);
  }

  *take(batch: Batch, groups: Int32Array): Generator<Output> {
    const { seen, run } = this.#job;
    if (batch.origin === seen) {
      for (const group of groups) this.#quota.know(group);
      return;
    }
    const output = new OutputBuilder(batch, run.machine.gather);
    for (let index = 0; index < batch.count; ) {
      const keys = seen && new ByteWriter();
      index = this.#fill(output, keys, batch, groups, index);
      yield { ...output.take(), keys: keys?.bytes };
    }
  }

  finish(): Output[] {
    return [];
  }

  /** Deals with the rows from `start` until the output is full, and gives the index of the next. */
  #fill(output: OutputBuilder, keys: ByteWriter | undefined, batch: Batch, groups: Int32Array, start: number): number {
    const [job, quota, holders] = [this.#job, this.#quota, this.#holders];
    for (let index = start; index < batch.count; index++) {
      const group = groups[index] as number;
      if (group === NO_GROUP) {
        if (!batch.has(index, KEYED)) job.run.keep(output, batch, index, job.keyer);
      } else if (quota.admits(group) || (batch.has(index, INVALID) && !quota.isKnown(group))) {
        job.keep(output, batch, index);
        if (group < this.#groups) continue;
        this.#groups = group + 1;
        if (!batch.has(index, INVALID)) holders?.set(group, batch, index);
        keys?.write(batch.keyAt(index));
        keys?.writeByte(LF);
      } else {
        output.write(
          index,
          quota.isKnown(group) ? job.mergeSeen(batch, index) : job.merge(holders, group, batch, index),
        );
        if (output.isFull) return index + 1;
      }
    }
    return batch.count;
  }
}
