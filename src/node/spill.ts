import type { Batch } from "../lists/batch.js";
import { NO_BYTES } from "../lists/bytes.js";
import type { Grouping, Interleave } from "../lists/jobs/machine.js";
import type { Gather, Output } from "../lists/jobs/output.js";
import type { KeyStore } from "../lists/keys/key-set.js";
import { Partitions } from "./partitions.js";
import { numbersOf, Tape, wordsOf } from "./tape.js";
import type { TemporaryFolder } from "./temporary.js";

export interface Room {
  readonly store: KeyStore;
  /** What the store and a grouping may hold between them. */
  readonly bytes: number;
  readonly folder: TemporaryFolder;
  readonly gather: Gather;
  /** Hears of work on what was spilled, with the share of it that is done. It lets signals and timers through. */
  onProgress(share: number): Promise<void>;
}

function record(tape: Tape, outputs: Iterable<Output>): void {
  for (const { bytes, ends, ordinals, keys = NO_BYTES } of outputs)
    if (ends.length > 0) tape.write(ordinals, ends, bytes, keys);
}

function* replay(tape: Tape): Generator<Output> {
  for (const [ordinals, ends, bytes, keys] of tape.read(4) as Iterable<
    [Uint8Array, Uint8Array, Uint8Array, Uint8Array]
  >)
    yield { bytes, ends: wordsOf(ends), ordinals: numbersOf(ordinals), keys };
}

/**
 * Runs a grouping in bounded memory, as a database's hybrid hash join does. Once memory is full, the groups in it go on
 * taking their rows, and the rows of any other key are shared out to files by their hash. Each file is then grouped in
 * the same way, and the outputs are put back in order.
 */
export async function* groupWithin(
  room: Room,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  start: () => Grouping,
  interleave: Interleave,
): AsyncGenerator<Output> {
  const { store, folder, gather } = room;
  const tapes: Tape[] = [];
  const newTape = (): Tape => tapes[tapes.push(new Tape(folder.next())) - 1] as Tape;
  const failure: unknown[] = [];
  // The rows before any damage are still dealt with.
  async function* untilFailure(): AsyncGenerator<Batch> {
    try {
      yield* batches;
    } catch (error) {
      failure.push(error);
    }
  }

  /** Gives what was left for later, if anything. The grouping and its memory end with this. */
  async function* inMemory(): AsyncGenerator<Output, { partitions: Partitions; tape: Tape } | undefined> {
    const grouping = start();
    let spilled: { partitions: Partitions; tape: Tape } | undefined;
    store.clear();
    for await (const batch of untilFailure()) {
      const needed = store.bytesWith(batch);
      // The first batch always has room, so that each round gets further.
      if (store.size > 0 && (needed + grouping.byteLength > room.bytes || needed > store.maxBytes))
        spilled ??= { partitions: new Partitions(newTape, gather), tape: newTape() };
      const { groups, hashes } = store.intern(batch, spilled === undefined);
      spilled?.partitions.add(batch, groups, hashes);
      if (spilled) record(spilled.tape, grouping.take(batch, groups));
      else yield* grouping.take(batch, groups);
    }
    if (spilled) record(spilled.tape, grouping.finish());
    else yield* grouping.finish();
    return spilled;
  }

  try {
    const spilled = yield* inMemory();
    if (spilled !== undefined) {
      const { all } = spilled.partitions;
      const results = [spilled.tape];
      for (const partition of all) partition.flush();
      for (const [index, partition] of all.entries()) {
        const onProgress = (): Promise<void> => room.onProgress(index / all.length);
        const tape = newTape();
        for await (const output of groupWithin({ ...room, onProgress }, partition.batches(), start, interleave)) {
          record(tape, [output]);
          await onProgress();
        }
        results.push(tape);
      }
      yield* interleave(results.map(replay), gather);
    }
    for (const error of failure) throw error;
  } finally {
    for (const tape of tapes) tape.close();
  }
}
