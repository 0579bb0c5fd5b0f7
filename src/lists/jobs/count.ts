import type { Batch } from "../batch.js";
import { FIELDS, FLAGS, INVALID, KEY_END, KEY_START, KEYED, NO_GROUP, START } from "../batch-fields.js";
import { compareBytes, concat, decode, encode, TAB } from "../bytes.js";
import { Tallies, type Tally } from "../keys/tallies.js";
import type { Row } from "../row.js";
import type { ColumnFigures } from "./column-figures.js";
import { Cursor } from "./interleave.js";
import type { Grouping, Interleave } from "./machine.js";
import { type Output, outputsOf } from "./output.js";

// Between a grouping and the writing, a tally is a line `sum<TAB>key` that has its count in place of an ordinal.

/** Gives invalid rows the empty key, so that they are counted as any group is. */
export async function* withInvalidAsGroup(batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
  for await (const batch of batches) {
    for (let index = 0, at = 0; index < batch.count; index++, at += FIELDS) {
      if (!batch.has(index, INVALID)) continue;
      batch.table[at + FLAGS] = KEYED;
      batch.table[at + KEY_START] = batch.table[at + KEY_END] = batch.table[at + START] as number;
    }
    yield batch;
  }
}

export class Counting implements Grouping {
  readonly #tallies = new Tallies();
  readonly #figures: ColumnFigures | undefined;
  readonly #top: number | undefined;

  constructor(figures: ColumnFigures | undefined, top: number | undefined) {
    this.#figures = figures;
    this.#top = top;
  }

  get byteLength(): number {
    return this.#tallies.byteLength;
  }

  take(batch: Batch, groups: Int32Array): Output[] {
    const tallies = this.#tallies;
    for (let index = 0; index < batch.count; index++) {
      const group = groups[index] as number;
      if (group === NO_GROUP) continue;
      if (group === tallies.size) tallies.keys.set(group, batch.keyAt(index));
      tallies.add(group, this.#figures?.of(batch.rowAt(index) as Row, batch));
    }
    return [];
  }

  finish(): Iterable<Output> {
    const { keys, counts, sums } = this.#tallies;
    const [groups, noSum] = [this.#tallies.sorted(this.#top), Uint8Array.of(TAB)];
    return outputsOf(groups.length, (rank) => {
      const group = groups[rank] as number;
      const sum = this.#figures ? encode(`${sums.get(group)}\t`) : noSum;
      return { lead: sum, line: keys.get(group) as Uint8Array, ordinal: counts.get(group) };
    });
  }
}

function lineOf({ output, index, start }: Cursor): Uint8Array {
  return (output as Output).bytes.subarray(start, (output?.ends[index] as number) - 1);
}

/** Most first, and then by key. */
export const byCount: Interleave = (streams) => {
  type Head = { cursor: Cursor; key: Uint8Array };
  const isBefore = (a: Head, b: Head): boolean =>
    (b.cursor.ordinal - a.cursor.ordinal || compareBytes(a.key, b.key)) < 0;
  // In order, with the next to go out last.
  const heads: Head[] = [];
  function add(cursor: Cursor): void {
    if (cursor.output === undefined) return;
    const line = lineOf(cursor);
    const head = { cursor, key: line.subarray(line.indexOf(TAB) + 1) };
    let [low, high] = [0, heads.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (isBefore(head, heads[middle] as Head)) low = middle + 1;
      else high = middle;
    }
    heads.splice(low, 0, head);
  }
  for (const outputs of streams) add(new Cursor(outputs));
  return outputsOf(Number.POSITIVE_INFINITY, () => {
    const cursor = heads.pop()?.cursor;
    if (cursor === undefined) return undefined;
    const item = { line: concat([lineOf(cursor)]), ordinal: cursor.ordinal };
    if (++cursor.index === cursor.output?.ends.length) cursor.nextOutput();
    add(cursor);
    return item;
  });
};

/** Writes the first `top` tallies of some outputs, each as `format` has it. */
export async function* formatted(
  outputs: AsyncIterable<Output>,
  format: (tally: Tally) => string,
  top = Number.POSITIVE_INFINITY,
): AsyncGenerator<Output> {
  let left = top;
  for await (const { bytes, ordinals } of outputs) {
    const lines = decode(bytes).split("\n");
    const count = Math.min(left, ordinals.length);
    left -= count;
    yield* outputsOf(count, (index) => {
      const line = lines[index] as string;
      const tab = line.indexOf("\t");
      const tally = { key: line.slice(tab + 1), count: ordinals[index] as number };
      return { line: format(tab === 0 ? tally : { ...tally, sum: Number(line.slice(0, tab)) }), ordinal: 0 };
    });
  }
}
