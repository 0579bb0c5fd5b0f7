// What happens to a block of rows, from the input to the output.
//
//   read      Records are cut from the input into a block.                              engine.split
//             With `where`, the main thread reads, and leaves rows out.                 Sieve#sift
//   key       Each row gets a key, from the kernel or else from the keyer.              Pipeline#key
//   group     The table gives each key a number, and each row its rank in that group.   Pipeline#group
//   job       The job says which rows are kept, and the writer makes their lines.       Pipeline#select
//   write     The lines go out.                                                         Output
//
// Any thread may take a block through any stage (src/node/pool.ts). Blocks are read, grouped and written in order, so
// the output does not depend on the threads. src/node/run.ts feeds the pipeline its lists. Rows whose keys do not fit
// in memory are spilled to disk, and run.ts feeds those through the pipeline again afterwards.
import type { Block } from "./block.js";
import { BlockEntry, BlockShelf } from "./block-entry.js";
import { KEYED, MAX_RANK, NO_GROUP, PARTITIONS, UNMET } from "./block-layout.js";
import type { Engine, Verdict } from "./engine.js";
import type { Job, Needs, Result, Selector } from "./jobs/job.js";
import { type Each, keyBlock, takeAsKeys } from "./keys/key-block.js";
import type { Keyer } from "./keys/keyer.js";
import type { LinePlan } from "./output/plan.js";
import type { Origin, Row } from "./row.js";
import { type Line, type LineToWrite, type Output, type RowWriter, Selection } from "./writer.js";

/** A stretch of the input whose rows all have the same file and layout. */
export interface Part {
  readonly origin: Origin;
  /** The `records` of a list; the `keys` of a key file; or rows that are `keyed` already, such as spilled rows. */
  readonly holds: "records" | "keys" | "keyed";
  /** The part's rows only add their keys to the table, and are not written. The old list of `diff` is such a part. */
  readonly isEarlier: boolean;
  /** `Entry` in jobs/job.ts describes `side` and `absentColumns`. */
  readonly side: number;
  readonly absentColumns: readonly (string | number)[];
  /** A later row may still turn out to have one of the `absentColumns`. */
  readonly mayGrow?: boolean | undefined;
  readonly lineEnd: string;
  readonly plan?: LinePlan | undefined;
}

/** Lets blocks use each partition of the table one at a time, in the order of the input. */
export interface Turns {
  take(partition: number): void;
  pass(partition: number): void;
}

/** The objects that the stages work with. Each thread builds its own set. */
export interface Tools {
  readonly engine: Engine;
  /** Undefined for a job that reads each row itself. */
  readonly keyer: Keyer | undefined;
  readonly each: Each;
  readonly needs: Needs;
  /** Undefined for a job that only the main thread can run. */
  readonly job: Job<Row, unknown> | undefined;
  readonly writer: RowWriter;
  /** How many bytes the table of keys may take before new keys are spilled. */
  readonly budget: number;
}

/** A job that makes its lines in JavaScript pauses this often, so that signals are heard. */
const PAUSE_MS = 100;
/** The clock is read only once in this many rows, since reading it takes as long as handling a simple row. */
const ROWS_PER_CLOCK = 32;

export class Pipeline {
  readonly tools: Tools;
  readonly #selector: Selector<Row, unknown> | undefined;

  constructor(tools: Tools) {
    this.tools = tools;
    this.#selector = tools.job?.start(new BlockShelf(tools.keyer));
  }

  async key(block: Block, { holds }: Part): Promise<void> {
    const { engine, keyer, needs, each } = this.tools;
    if (holds === "keys") takeAsKeys(block);
    if (holds === "records" && keyer) await keyBlock(block, engine.normalize(block), keyer, needs, each);
    if (holds !== "keys") engine.writeLines?.(block);
    if (needs.groups) engine.hash(block);
  }

  /**
   * Looks up the block's keys, and then runs the job if any thread may run it. Otherwise the main thread calls `select`
   * when the block's turn comes.
   */
  group(block: Block, { holds, isEarlier, lineEnd }: Part, turns: Turns): void {
    const { engine, keyer, needs, job, budget } = this.tools;
    let hasRoom = true;
    for (let partition = 0; needs.groups && partition < PARTITIONS; partition++) {
      turns.take(partition);
      engine.lookUp(block, partition, isEarlier, isEarlier || !needs.onlyKnown);
      // `isFull` is read during the turn, so that no block after one that spills goes straight to the output.
      hasRoom = !engine.isFull;
      turns.pass(partition);
    }
    if (needs.groups) engine.limit(budget);
    const selector = this.#selector;
    if (!job?.spec || !selector || isEarlier || !hasRoom || holds === "keyed" || block.count === 0) return;
    const entry = new BlockEntry(block, keyer, true);
    const selection = new Selection(block, lineEnd);
    const told: unknown[] = [];
    const select = (index: number): Verdict => {
      const given = this.#take(entry, index, selector, selection);
      if (typeof given !== "object") return given;
      for (const result of given) {
        if (!("value" in result)) continue;
        selection.write(result.value as Line);
        if ("told" in result) told[index] = result.told;
      }
      return "made";
    };
    try {
      // The engine tells similar rows by their flags, and only the key stage sets those flags.
      if (keyer) engine.select(block, Math.min(job.spec.ranks, MAX_RANK), select);
      else for (let index = 0; index < block.count; index++) select(index);
    } catch (error) {
      // The main thread will run this block again in its turn, and so report the rows before the one that failed.
      if (this.mayFail(selector)) return;
      throw error;
    }
    if (selector.hear) block.told = told;
    selection.gather(engine);
    block.keptRows += selection.keptRows;
    block.isSelected = true;
  }

  /** Whether a row can end the job, as a row does that the output's format cannot hold. The first such row must be named. */
  mayFail<V>({ hear }: Selector<Row, V>): boolean {
    const { conversion, settings } = this.tools.writer;
    return (hear ?? conversion ?? settings.addColumn) !== undefined;
  }

  /** Gives the job's `hear` what its results `told` about each row, for a block that `group` ran the job on. */
  hear<V>(block: Block, selector: Selector<Row, V>): void {
    if (!selector.hear) return;
    const entry = new BlockEntry(block, this.tools.keyer);
    const { told } = block;
    for (let index = 0; index < told.length; index++)
      if (told[index] !== null) selector.hear(told[index], entry.at(index));
  }

  /** Passes the rows of an earlier list to the job's `meet`. Nothing is written for them. */
  meet<V>(block: Block, selector: Selector<Row, V>): void {
    const entry = new BlockEntry(block, this.tools.keyer);
    for (let index = 0; selector.meet && index < block.count; index++)
      if (!isSpilled(block, index) && entry.moveTo(index)) selector.meet(entry);
  }

  /** Runs a job on the rows of a block that have not been spilled. It yields whenever the output should be flushed. */
  *select<V>(
    block: Block,
    selector: Selector<Row, V>,
    lineOf: (value: V) => LineToWrite,
    output: Output,
  ): Generator<void> {
    const entry = new BlockEntry(block, this.tools.keyer);
    let due = performance.now() + PAUSE_MS;
    for (let index = 0, given = 0; index < block.count; index++) {
      if (isSpilled(block, index)) continue;
      const results = this.#take(entry, index, selector, output);
      if (typeof results !== "object") continue;
      for (const result of results) {
        if ("told" in result) selector.hear?.(result.told, entry);
        this.#put(result, lineOf, output);
        if (output.isFull) yield;
      }
      if (++given % ROWS_PER_CLOCK > 0 || performance.now() < due) continue;
      yield;
      due = performance.now() + PAUSE_MS;
    }
  }

  /** Writes results that a job has held back until the end. It yields whenever the output should be flushed. */
  *write<V>(
    results: Iterable<Result<Row, V> | undefined>,
    lineOf: (value: V) => LineToWrite,
    output: Output,
  ): Generator<void> {
    for (const result of results) {
      if (result === undefined) yield;
      else this.#put(result, lineOf, output);
      if (output.isFull) yield;
    }
  }

  #put<V>(result: Result<Row, V>, lineOf: (value: V) => LineToWrite, output: Output): void {
    const { writer, keyer } = this.tools;
    if ("entry" in result) writer.keep(result.entry as BlockEntry, keyer as Keyer, output, result.order);
    else output.write(lineOf(result.value), result.order, result.key);
  }

  /** Gives a row to the job, and writes it if it is kept. */
  #take<V>(
    entry: BlockEntry,
    index: number,
    selector: Selector<Row, V>,
    output: Output,
  ): Verdict | Iterable<Result<Row, V>> {
    const { writer, keyer } = this.tools;
    // Blank lines are dropped, unless the output replaces the input file.
    if (!entry.moveTo(index) && (!writer.settings.isInPlace || entry.block.has(index, UNMET))) return "dropped";
    const given = selector.take(entry);
    if (given === true) return writer.keep(entry, keyer as Keyer, output, entry.order);
    return given === false ? "dropped" : given;
  }
}

function isSpilled(block: Block, index: number): boolean {
  return block.spilledRows > 0 && block.groups[index] === NO_GROUP && block.has(index, KEYED);
}
