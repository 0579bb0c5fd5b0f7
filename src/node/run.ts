// One job from files to a target: it feeds the pipeline (src/lists/pipeline.ts), and takes what comes out.
import { closeSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Audit } from "../lists/audit.js";
import type { Block } from "../lists/block.js";
import { BlockCells } from "../lists/block-cells.js";
import { BlockShelf } from "../lists/block-entry.js";
import { BLANK, INVALID, KEYED, PASSIVE } from "../lists/block-layout.js";
import { ColumnFigures, requireAbsent } from "../lists/column-figures.js";
import type { RowContext } from "../lists/context.js";
import { type Fill, fillsOfRecords, fillsOfText, type Split } from "../lists/input/blocks.js";
import type { FigureColumn, Job } from "../lists/jobs/job.js";
import type { Keyer } from "../lists/keys/keyer.js";
import type { List } from "../lists/list.js";
import type { LinePlan } from "../lists/output/plan.js";
import type { Part } from "../lists/pipeline.js";
import type { Origin, Row } from "../lists/row.js";
import type { LineToWrite, RowWriter } from "../lists/writer.js";
import { explained } from "./errors.js";
import { isInPlace } from "./in-place.js";
import { type InputList, Inputs, type Side } from "./inputs.js";
import type { Progress, RunOptions, Summary } from "./options.js";
import { columnsOf, figureOptionsOf, sieveOf } from "./other-columns.js";
import { Outlet } from "./outlet.js";
import type { SharedInput } from "./pass.js";
import { Pool } from "./pool.js";
import type { SeenKeys } from "./seen-keys.js";
import type { Target } from "./sink.js";
import type { SortedRun, Spill } from "./spill.js";
import { writerFor } from "./target.js";

export interface Request<V> {
  /** In the order in which they are read. */
  readonly sides: readonly Side[];
  /** A key file, which is read before all the lists, and to which new keys are added. */
  readonly seen?: ((inputs: Inputs) => Promise<SeenKeys>) | undefined;
  /** Rows that come from another job, with their keys. */
  readonly keyed?: { readonly origin: Origin; fills(split: Split): AsyncIterable<Fill> } | undefined;
  readonly target: Target;
  readonly options: RunOptions;
  readonly context: RowContext;
  /** Undefined for a job that reads each row itself. */
  readonly keyer?: Keyer | undefined;
  job(tools: { writer: RowWriter; audit: Audit; context: RowContext }): Job<Row, V>;
  /** Called for each list before its rows are read. */
  onList?: ((list: List, side: number, writer: RowWriter) => void) | undefined;
  /** The plan by which the kernel writes each row of a list, for a job that builds its lines from those pieces. */
  planFor?(list: List, side: number): LinePlan | undefined;
  lineOf(value: V, writer: RowWriter): LineToWrite;
}

type Parts = [Part, SharedInput | AsyncIterable<Fill> | Iterable<Fill>];

/** Runs a job, and leaves nothing behind however it ends. `keptRows` counts invalid rows that were then dropped. */
export async function run<V>(request: Request<V>): Promise<Summary & { keptRows: number }> {
  const { sides, target, options, context, keyer } = request;
  const paths = sides.flatMap((side) => (side.isEarlier ? [] : side.paths));
  const writer = await writerFor(target, { ...options, isInPlace: isInPlace(target, paths) }, context);
  const audit = new Audit(options);
  const job = request.job({ writer, audit, context });
  const sieve = await sieveOf(options, audit);
  const columns = [...(job.needs.figures ?? []), ...columnsOf(sieve?.where)];
  const inputs = new Inputs(sides, target, writer, { ...options, base: context.options.base }, columns);
  let pool: Pool | undefined;
  let seen: SeenKeys | undefined;
  let outlet: Outlet | undefined;
  try {
    const size = inputs.paths.length > 0 || request.keyed ? inputs.size : undefined;
    pool = await Pool.create(job, { keyer, sieve, writer }, size, options);
    seen = await request.seen?.(inputs);
    const replaced = await inputs.replaced();
    outlet = new Outlet(target, inputs.paths, writer, { ...options, mayAddThread: pool.mayAddThread });
    await inputs.check();
    await new Run({ request, job, audit, inputs, pool, seen, outlet, replaced }).complete();
    await outlet.close();
    await seen?.finish();
    return {
      read: audit.read,
      invalid: audit.invalid,
      written: outlet.written,
      threads: pool.threads,
      keptRows: outlet.keptRows,
    };
  } catch (error) {
    throw explained(error);
  } finally {
    await pool?.close();
    outlet?.dispose();
    seen?.close();
    inputs.sources.close();
  }
}

interface Opened<V> {
  readonly request: Request<V>;
  readonly job: Job<Row, V>;
  readonly audit: Audit;
  readonly inputs: Inputs;
  readonly pool: Pool;
  readonly seen: SeenKeys | undefined;
  readonly outlet: Outlet;
  readonly replaced: List | undefined;
}

class Run<V> {
  readonly #opened: Opened<V>;
  readonly #figures: readonly ColumnFigures<Row>[];
  readonly #spills: Spill[] = [];
  /** What was wrong with the input. The rows before it are still dealt with. */
  #failure: { error: unknown } | undefined;
  #order = 0;
  /** How many bytes of records have been delivered, after any unpacking. */
  #bytes = 0;
  /** The share of the spilled rows that is done, once the input has been read. */
  #merged: number | undefined;

  constructor(opened: Opened<V>) {
    const { job, audit, request } = opened;
    this.#opened = opened;
    this.#figures = (job.needs.figures ?? []).map(
      (column) => new ColumnFigures(column, figureOptionsOf(request.options, audit)),
    );
  }

  async complete(): Promise<void> {
    const { outlet, seen } = this.#opened;
    try {
      await this.#group(this.#parts(), outlet, 1);
    } finally {
      for (const spill of this.#spills) spill.close();
    }
    if (!outlet.holdsBack) await seen?.release();
    if (this.#failure) throw this.#failure.error;
    await this.#report();
  }

  /**
   * Runs the job on some rows, in as many rounds as its memory needs. `share` is their part of all the spilled rows,
   * for reporting progress.
   */
  async #group(
    parts: AsyncIterable<Parts> | Iterable<Parts>,
    output: Outlet | SortedRun,
    share: number,
  ): Promise<void> {
    const { job, pool } = this.#opened;
    const spill = await this.#round(parts, output);
    if (spill === undefined) return;
    const done = this.#merged ?? 0;
    for (const [index, overflow] of spill.overflows.entries()) {
      this.#merged = done + (share * index) / spill.overflows.length;
      pool.pipeline.tools.engine.clear();
      await this.#group(overflow.parts(), spill.newRun(), share / spill.overflows.length);
    }
    this.#merged = done + share;
    await this.#drain(spill.merge(output, job.limit), output);
    spill.close();
  }

  /** Runs the job until the rows end, on the keys that fit in memory. Gives the rows of the other keys, if there are any. */
  async #round(parts: AsyncIterable<Parts> | Iterable<Parts>, output: Outlet | SortedRun): Promise<Spill | undefined> {
    const { request, job, inputs, pool, seen, outlet } = this.#opened;
    const { pipeline } = pool;
    const shelf = new BlockShelf(request.keyer);
    const selector = job.start(shelf, pipeline.tools.engine.keyStore?.());
    const lineOf = (value: V): LineToWrite => request.lineOf(value, pipeline.tools.writer);
    let spill: Spill | undefined;
    let destination = output;

    const deliver = async (block: Block, [part, source]: Parts): Promise<void> => {
      if (part.holds === "records" && "fd" in source) inputs.sources.bytesRead += block.recordsEnd;
      block.side = part.side;
      block.absentColumns = part.absentColumns;
      if (part.holds === "records") this.#account(block, part);
      if (block.spilledRows > 0 && spill === undefined) {
        spill = new (await import("./spill.js")).Spill(inputs.sources.folder);
        this.#spills.push(spill);
        destination = spill.runs[0] as SortedRun;
      }
      if (block.spilledRows > 0) spill?.add(block, part);
      if (block.isSelected) pipeline.hear(block, selector);
      if (block.isSelected) await outlet.takeBlock(block);
      else if (part.isEarlier) pipeline.meet(block, selector);
      else if (block.count > 0)
        await this.#drain(
          pipeline.select(block, selector, lineOf, destination),
          destination,
          !selector.finish || outlet.written > 0,
        );
      if (!part.isEarlier) await seen?.add(block, destination === outlet && !selector.finish && !outlet.holdsBack);
      pipeline.tools.engine.limit(pipeline.tools.budget - shelf.byteLength - (selector.byteLength?.() ?? 0));
      this.#bytes += block.recordsEnd;
      await pool.hire(this.#bytes);
      if (block.count > 0) await this.#report();
    };

    try {
      for await (const [part, source] of parts) {
        // Workers may not write the output if a row can end the job, since an earlier row may yet fail on the main thread.
        const isDirect = job.spec && !pipeline.mayFail(selector) && part.holds === "records" && !part.isEarlier;
        await pool.run(part, source, isDirect ? await outlet.share() : undefined, (block) =>
          deliver(block, [part, source]),
        );
      }
    } catch (error) {
      if (pool.hasFailed || output !== outlet) throw error;
      this.#failure = { error };
    }
    const blocks = destination === outlet ? selector.gather?.() : undefined;
    for (const block of blocks ?? []) {
      if (block) await outlet.takeBlock(block);
      await this.#pause();
    }
    const results = blocks ? [] : (selector.finish?.() ?? []);
    // An input that failed before its first row gets no output, not even a header.
    await this.#drain(pipeline.write(results, lineOf, destination), destination, !this.#failure || this.#order > 0);
    return spill;
  }

  async *#parts(): AsyncGenerator<Parts> {
    const { request, inputs, pool, seen, outlet, replaced } = this.#opened;
    if (seen)
      yield* this.#partsOf({ ...seen.list, absentColumns: [] }, "keys", { paths: [], number: 0, isEarlier: true });
    if (request.keyed) {
      const { origin, fills } = request.keyed;
      const part = { origin, holds: "keyed", isEarlier: false, side: 0, absentColumns: [], lineEnd: "" } as const;
      yield [part, fills(pool.pipeline.tools.engine.split)];
    }
    for (const side of request.sides) {
      for await (const list of inputs.lists(side)) {
        request.onList?.(list, side.number, pool.pipeline.tools.writer);
        if (!side.isEarlier) outlet.admit(list, replaced);
        yield* this.#partsOf(list, "records", side);
      }
    }
  }

  async *#partsOf(
    list: InputList,
    holds: Part["holds"],
    { number: side, isEarlier = false }: Side,
  ): AsyncGenerator<Parts> {
    const { request, inputs, pool, outlet } = this.#opened;
    const { origin, file, absentColumns, mayGrow } = list;
    const plan = request.planFor?.(list, side) ?? (isEarlier ? undefined : outlet.planFor(list));
    const part = { origin, holds, isEarlier, side, absentColumns, mayGrow, lineEnd: outlet.lineEnd, plan };
    let { text } = list;
    if (list.records || list.blocks) yield [part, fillsOfRecords(list)];
    if (text && file) {
      await text.input.close();
      const cursor = new Float64Array(new SharedArrayBuffer(16));
      cursor.set([file.start, text.firstLine]);
      const fd = inputs.sources.share(file.path);
      try {
        yield [part, { fd, cursor }];
      } finally {
        // After a failure, a worker may still be reading the file.
        if (pool.hasFailed) await pool.close();
        closeSync(fd);
      }
      text = { ...text, input: inputs.sources.rest(file.path, cursor[0] as number), firstLine: cursor[1] as number };
    }
    if (text) yield [part, fillsOfText(text, pool.pipeline.tools.engine.split)];
  }

  /**
   * Counts the rows of a block and reports the invalid ones. For a job on the main thread, it also notes each row's
   * order and figures.
   */
  #account(block: Block, { absentColumns, mayGrow }: Part): void {
    const { audit, request, job } = this.#opened;
    if (mayGrow && absentColumns.length > 0)
      for (const row of block.allRows()) requireAbsent(row, absentColumns, "name a file, which can be read ahead");
    audit.read += block.rows;
    const isValid = (flags: number): boolean => (flags & (INVALID | PASSIVE | BLANK)) === 0;
    if (request.keyer && block.flags.subarray(0, block.count).some(isValid)) audit.accept(block.origin.file);
    for (let index = 0, left = block.invalidRows; left > 0; index++) {
      if (!block.has(index, INVALID)) continue;
      const row = block.rowAt(index) as Row;
      audit.refuse(row, (request.keyer as Keyer).problemOf(row));
      left--;
    }
    if (!block.isSelected) {
      const { orders, count } = block;
      for (let index = 0, first = this.#order; index < count; index++) orders[index] = first + index;
      if (job.needs.figures?.length) this.#readFigures(block, job.needs.figures, absentColumns);
    }
    this.#order += block.count;
  }

  #readFigures(block: Block, columns: readonly FigureColumn[], absentColumns: Part["absentColumns"]): void {
    const isPresent = columns.map(({ column }) => !absentColumns.includes(column));
    const cells = columns.map(({ column }) => BlockCells.of(block, column));
    for (let index = 0; index < block.count; index++) {
      let row: Row | undefined;
      for (let column = 0; column < columns.length; column++) {
        const isWanted = isPresent[column] && block.has(index, KEYED);
        const own = cells[column];
        let figure = isWanted && own ? this.#figures[column]?.at(own, index) : undefined;
        if (isWanted && figure === undefined) {
          row ??= block.rowAt(index) as Row;
          figure = this.#figures[column]?.of(row, block.allRows);
        }
        block.setFigure(index, column, figure ?? Number.NaN);
      }
    }
  }

  /** Does work that yields whenever its output should be flushed. */
  async #drain(work: Iterable<void>, output: Outlet | SortedRun, flushesAtEnd = true): Promise<void> {
    for (const _ of work) {
      await output.flush();
      await this.#pause();
    }
    if (flushesAtEnd) await output.flush();
  }

  /** Reports progress and gives the event loop a turn, so that a signal such as Ctrl-C is handled. */
  async #pause(): Promise<void> {
    await this.#report();
    await setImmediate();
  }

  #report(): void | Promise<void> {
    const { request, audit, inputs } = this.#opened;
    const stage: Progress["stage"] = this.#merged === undefined ? "reading" : "merging";
    return request.options.onProgress?.({ stage, rows: audit.read, share: this.#merged ?? inputs.share });
  }
}
