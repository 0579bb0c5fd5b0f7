// The threads of one job. They share one memory, and each takes blocks through every stage (pass.ts). Only what needs the
// program's own objects is the main thread's alone: streams, callbacks, and jobs that hold rows.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import type { Block } from "../lists/block.js";
import { PortableEngine } from "../lists/engine.js";
import { ListError } from "../lists/error.js";
import type { Layout } from "../lists/formats/layout.js";
import type { Fill } from "../lists/input/blocks.js";
import type { Job, Needs } from "../lists/jobs/job.js";
import { type KeySpec, specOf } from "../lists/keys/spec.js";
import { type Part, Pipeline, type Tools } from "../lists/pipeline.js";
import type { Row } from "../lists/row.js";
import type { WriterSettings } from "../lists/writer.js";
import { revived } from "./errors.js";
import type { KernelSpec } from "./kernel.js";
import { type Files, Pass, type SharedInput, type SharedOutput } from "./pass.js";
import { ABORTED, DELIVER, READ, Ring } from "./ring.js";
import type { Sieve } from "./sieve.js";
import { eachFor } from "./watchdog.js";

/**
 * What a job may use of the machine.
 *
 * @example
 * (await dedupe("examples/links.txt", { write() {} }, { threads: 2, memory: 64 * 2 ** 20 })).threads; // => 2
 */
export interface MachineOptions {
  /** How many threads work, including the program's own. By default, the number grows with the size of the input. */
  threads?: number | undefined;
  /**
   * The bytes that keys may take before they go to a temporary folder. By default, half of the memory of the machine or
   * container.
   */
  memory?: number | undefined;
}

/**
 * The `Tools` of a pipeline as plain data.
 * @internal
 */
export interface WorkerSpec {
  readonly kernel: KernelSpec;
  /** Undefined for a job that reads each row itself. */
  readonly keys: KeySpec | undefined;
  readonly job: Job<Row>["spec"];
  readonly needs: Needs;
  readonly writing: WriterSettings;
  readonly budget: number;
}

/** @internal */
export interface PassSpec {
  readonly counters: Int32Array;
  readonly file: string;
  readonly layout: Layout;
  readonly part: Omit<Part, "origin">;
  readonly files: Files;
}

/** Starting and warming up a thread takes about as long as one thread needs for this much input. */
const BYTES_PER_THREAD = 16 * 1024 * 1024;
/** The same, where JavaScript works on every row. */
const BYTES_PER_SLOW_THREAD = 4 * 1024 * 1024;
const MAX_DEFAULT_THREADS = 16;
const MAX_THREADS = 256;
/** Enough that no thread waits for a slot while another is slow with its block. */
const SLOTS_PER_THREAD = 4;
const MAX_SLOTS = 64;
/** The address space that a worker needs. V8 reserves most of a gigabyte, and the rest lets the worker's heap grow. */
const ADDRESSES_PER_WORKER = 1.5 * 2 ** 30;
const DEFAULT_MEMORY_SHARE = 0.5;
/**
 * The share of `memory` that keys may take. The rest is for blocks, the table's last growth, and uncollected garbage.
 */
const KEY_SHARE = 0.75;

/** @internal */
export class Pool {
  readonly pipeline: Pipeline;
  /**
   * Whether a pass has been aborted. If not, an error from `run` is a fault in the input, and all rows before that
   * fault have been delivered.
   */
  hasFailed = false;
  readonly #spec: WorkerSpec | undefined;
  /** How many threads there should be for an input of some size. */
  readonly #threadsFor: (bytes: number) => number;
  readonly #sieve: Sieve | undefined;
  readonly #workers: Worker[] = [];
  #pass: Pass | undefined;
  #sleepers: (() => void)[] = [];
  #onWorkerError: (error: unknown) => void = () => {};
  readonly #workerError = new Promise<unknown>((resolve) => {
    this.#onWorkerError = resolve;
  });

  /**
   * `size` is that of the files, as far as it is known. It is undefined if there are no files, and the rows are then
   * too few to be worth loading the kernel.
   */
  static async create(
    job: Job<Row, unknown>,
    { keyer, sieve, writer }: Pick<Tools, "keyer" | "writer"> & { sieve: Sieve | undefined },
    size: number | undefined,
    { threads, memory: given }: MachineOptions,
  ): Promise<Pool> {
    if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS))
      throw new ListError("wrong-option", `\`threads\` must be a whole number from 1 to ${MAX_THREADS}`);
    // Under Deno, reading the machine's memory size needs a permission, so it is read only for a job that stores keys.
    const memory = given ?? (size !== undefined && job.needs.groups ? defaultMemory() : Number.POSITIVE_INFINITY);
    if (!(memory > 0)) throw new ListError("wrong-option", "`memory` must be a size above 0");
    const keys = keyer && size !== undefined ? specOf(keyer) : undefined;
    const isShared = size !== undefined && (keyer ? keys : job.spec) !== undefined;
    const most = isShared ? (threads ?? Math.min(MAX_DEFAULT_THREADS, availableParallelism())) : 1;
    const slots = Math.min(SLOTS_PER_THREAD * most, MAX_SLOTS);
    const kernel = size === undefined ? undefined : (await import("./kernel.js")).Kernel.create(keyer, slots);
    const { needs } = job;
    const budget = KEY_SHARE * memory;
    const engine = kernel ?? new PortableEngine();
    const possible = most > 1 ? Math.min(most, 1 + workersWithinLimit()) : 1;
    const isSlow = keyer === undefined || keyer.finishesKeys || job.spec?.readsEachRow;
    const bytesPerThread = isSlow ? BYTES_PER_SLOW_THREAD : BYTES_PER_THREAD;
    const pool = new Pool(
      new Pipeline({ engine, keyer, each: eachFor(keyer), needs, job: job.spec && job, writer, budget }),
      kernel && isShared
        ? { kernel: kernel.spec, keys, job: job.spec, needs, writing: writer.settings, budget }
        : undefined,
      (bytes) => Math.min(possible, threads ?? 1 + Math.floor(bytes / bytesPerThread)),
      sieve,
    );
    try {
      await pool.hire(size ?? 0);
      // A small input would be done before the workers had started, so threads that the user asked for are awaited.
      if (threads !== undefined && (size ?? 0) < BYTES_PER_THREAD) await pool.#allStarted();
    } catch (error) {
      await pool.close();
      throw error;
    }
    return pool;
  }

  private constructor(
    pipeline: Pipeline,
    spec: WorkerSpec | undefined,
    threadsFor: (bytes: number) => number,
    sieve: Sieve | undefined,
  ) {
    this.pipeline = pipeline;
    this.#sieve = sieve;
    this.#spec = spec;
    this.#threadsFor = threadsFor;
  }

  get threads(): number {
    return 1 + this.#workers.length;
  }

  /** Whether the job is one for several threads, and there is room for one more. */
  readonly mayAddThread = (): boolean => this.threads > 1 && workersWithinLimit() > 0;

  /** Starts more workers, if `bytes` of input is enough to make them worthwhile. */
  async hire(bytes: number): Promise<void> {
    const wanted = this.#threadsFor(bytes);
    if (this.#spec === undefined || this.threads >= wanted) return;
    // Nothing is awaited after this, so that `#allStarted` misses no worker's message.
    const { Worker } = await import("node:worker_threads");
    const fail = (error: unknown): void => {
      this.#onWorkerError(error);
      this.#pass?.ring.abort();
    };
    while (this.threads < wanted) {
      // `execArgv` is emptied, since Node flags such as --input-type are meant for the program and not for worker.js.
      const worker = new Worker(new URL("worker.js", import.meta.url), { workerData: this.#spec, execArgv: [] });
      worker.on("error", fail).on("exit", () => fail(new Error("a worker thread has stopped")));
      this.#workers.push(worker);
      this.#tell(worker);
    }
  }

  /** Takes a part of the input through the pipeline. `deliver` gets each block in order, on this thread. */
  async run(
    part: Part,
    source: SharedInput | AsyncIterable<Fill> | Iterable<Fill>,
    output: SharedOutput | undefined,
    deliver: (block: Block) => Promise<void>,
  ): Promise<void> {
    const { engine } = this.pipeline.tools;
    const ring = Ring.create(engine.blocks.length);
    const pass = new Pass(
      this.pipeline,
      ring,
      part,
      { input: "fd" in source ? source : undefined, output },
      this.#sieve,
    );
    ring.onChange = () => this.#wake();
    engine.begin(part.origin.layout, part.plan);
    this.#pass = pass;
    for (const worker of this.#workers) this.#tell(worker);

    const errors: unknown[] = [];
    const fail = (error: unknown): void => {
      if (error !== ABORTED) errors.push(error);
      ring.abort();
    };
    // After a failure, `feeding` is not awaited, since it may be waiting for a slow pipe.
    const feeding = "fd" in source ? undefined : this.#feed(pass, source);
    await Promise.all([this.#work(pass).catch(fail), this.#deliver(pass, deliver).catch(fail)]);
    this.hasFailed = ring.isAborted;
    if (this.hasFailed) throw errors.length > 0 ? errors[0] : revived(await this.#workerError);
    const failure = await feeding;
    if (failure) throw failure.error;
  }

  /**
   * Stops the workers. After a failure it also waits for them, since one may still be writing to a file that is about
   * to be closed.
   */
  async close(): Promise<void> {
    const stopped = Promise.all(this.#workers.map((worker) => worker.terminate()));
    if (this.hasFailed) await stopped;
  }

  async #allStarted(): Promise<void> {
    const started = Promise.all(this.#workers.map((worker) => once(worker, "message")));
    await Promise.race([started, this.#workerError.then((error) => Promise.reject(error))]);
  }

  #tell(worker: Worker): void {
    if (this.#pass === undefined) return;
    const { ring, files } = this.#pass;
    const { origin, ...part } = this.#pass.part;
    worker.postMessage({
      counters: ring.counters,
      file: origin.file,
      layout: origin.layout,
      part,
      files: this.#sieve ? { ...files, input: undefined } : files,
    } satisfies PassSpec);
  }

  async #feed(pass: Pass, fills: AsyncIterable<Fill> | Iterable<Fill>): Promise<{ error: unknown } | undefined> {
    const { ring } = pass;
    let number = await this.#take(ring, READ);
    let failure: { error: unknown } | undefined;
    const next = (block = pass.open(READ, number as number)): Promise<number | undefined> => {
      pass.close(READ, number as number, block);
      return this.#take(ring, READ);
    };
    try {
      for await (const fill of fills) {
        // Long records all go to the first slot, so that only that slot's buffer grows.
        while (number !== undefined && fill.isLarge && ring.slotOf(number) !== 0) number = await next();
        if (number === undefined || ring.isAborted) return undefined;
        const block = pass.open(READ, number);
        fill.into(block);
        await this.#sieve?.sift(block, pass.part);
        number = await next(block);
      }
    } catch (error) {
      failure = { error };
    }
    if (number === undefined || ring.isAborted) return undefined;
    ring.endWith(number);
    await next();
    return failure;
  }

  async #work(pass: Pass): Promise<void> {
    const { ring } = pass;
    // Between steps the event loop gets a turn, for streams and signals.
    for (let seen = ring.changes; !ring.isOver; seen = ring.changes)
      await ((await pass.step()) ? setImmediate() : this.#sleep(ring, seen));
  }

  async #deliver(pass: Pass, deliver: (block: Block) => Promise<void>): Promise<void> {
    for (let number = await this.#take(pass.ring, DELIVER); number !== undefined; ) {
      const block = pass.open(DELIVER, number);
      this.#sieve?.tell(block);
      await deliver(block);
      pass.close(DELIVER, number, block);
      number = await this.#take(pass.ring, DELIVER);
    }
  }

  /** Waits for the next block of a stage. Undefined once the pass is over. */
  async #take(ring: Ring, stage: number): Promise<number | undefined> {
    for (let seen = ring.changes; !ring.isOver; seen = ring.changes) {
      const number = ring.take(stage);
      if (number !== undefined) return number;
      await this.#sleep(ring, seen);
    }
    return undefined;
  }

  #sleep(ring: Ring, seen: number): Promise<void> | undefined {
    if (ring.changes !== seen) return undefined;
    if (this.#workers.length > 0) void ring.waitAsync(seen).then(() => this.#wake());
    return new Promise((wake) => this.#sleepers.push(wake));
  }

  #wake(): void {
    for (const wake of this.#sleepers.splice(0)) wake();
  }
}

function defaultMemory(): number {
  return DEFAULT_MEMORY_SHARE * Math.min(totalmem(), process.constrainedMemory?.() || Number.POSITIVE_INFINITY);
}

/** Under a limit on address space (`ulimit -v`), starting a worker that finds no room would crash the process. */
function workersWithinLimit(): number {
  try {
    const limit = /^Max address space +(\d+)/m.exec(readFileSync("/proc/self/limits", "latin1"));
    if (limit === null) return Number.POSITIVE_INFINITY;
    const kilobytesInUse = /^VmSize:\s+(\d+)/m.exec(readFileSync("/proc/self/status", "latin1"))?.[1] ?? 0;
    return Math.max(0, Math.floor((Number(limit[1]) - 1024 * Number(kilobytesInUse)) / ADDRESSES_PER_WORKER));
  } catch {
    // Only Linux has these files.
    return Number.POSITIVE_INFINITY;
  }
}
