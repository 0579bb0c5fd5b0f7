import { availableParallelism, totalmem } from "node:os";
import type { Batch } from "../lists/batch.js";
import { ListError } from "../lists/error.js";
import type { Grouping, Interleave, Machine } from "../lists/jobs/machine.js";
import { type Gather, gather, type Output } from "../lists/jobs/output.js";
import { KeySet } from "../lists/keys/key-set.js";
import type { Keyer } from "../lists/keys/keyer.js";
import { specOf } from "../lists/keys/spec.js";
import { Kernel } from "./kernel/kernel.js";
import { KernelStore } from "./kernel/store.js";
import { keyingWith } from "./keying.js";
import { groupWithin } from "./spill.js";
import type { TemporaryFolder } from "./temporary.js";
import { keyOnThreads } from "./threads.js";

/**
 * What a job may use of the machine.
 *
 * @example
 * (await dedupe("examples/links.txt", { write() {} }, { threads: 2, memory: 64 * 2 ** 20 })).threads; // => 2
 */
export interface MachineOptions {
  /** How many threads compute keys, the program's own included. By default, as many as pay for the input's size. */
  threads?: number | undefined;
  /** The bytes that keys may take before they go to a temporary folder. By default, half of what there is. */
  memory?: number | undefined;
}

/** A thread takes about as long to start and warm up as this much input takes without it. */
const BYTES_PER_THREAD = 16 * 1024 * 1024;
/** Past this, the one thread that looks keys up sets the pace. */
const MAX_DEFAULT_THREADS = 8;
const MAX_THREADS = 256;
const DEFAULT_MEMORY_SHARE = 0.5;
/** The rest is for batches that are on their way, and for what has not yet been collected. */
const KEY_SHARE = 0.75;

export interface Surroundings {
  /** The size of the inputs, as far as it is known. */
  readonly size: number;
  readonly folder: TemporaryFolder;
  onSpilledProgress(share: number): Promise<void>;
}

/** A machine with the vector kernel, worker threads and a disk. */
export class NodeMachine implements Machine {
  readonly kernel = Kernel.create();
  // An instance of its own, since an output lies in its memory while the next batches are split and sieved.
  readonly gather: Gather = Kernel.create()?.gather ?? gather;
  /** How many threads have computed keys. */
  threads = 1;
  readonly #options: MachineOptions;
  readonly #surroundings: Surroundings;

  constructor(options: MachineOptions, surroundings: Surroundings) {
    const { threads = 1, memory = 1 } = options;
    if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS)
      throw new ListError("wrong-option", `--threads must be a whole number from 1 to ${MAX_THREADS}`);
    if (!(memory > 0)) throw new ListError("wrong-option", "--memory must be a size above 0");
    this.#options = options;
    this.#surroundings = surroundings;
  }

  async *key(batches: AsyncIterable<Batch>, keyer: Keyer): AsyncGenerator<Batch> {
    const { threads } = this.#options;
    const [spec, keyHere] = [specOf(keyer), keyingWith(keyer, this.kernel)];
    // Where the kernel cannot have its addresses, a thread cannot either, and that would end the process.
    const most =
      spec === undefined || this.kernel === undefined
        ? 1
        : (threads ?? Math.min(MAX_DEFAULT_THREADS, availableParallelism()));
    if (spec === undefined || most === 1) {
      for await (const batch of batches) yield keyHere(batch);
      return;
    }
    let seen = 0;
    async function* counted(): AsyncGenerator<Batch> {
      for await (const batch of batches) {
        seen += batch.bytes.length;
        yield batch;
      }
    }
    const paying = (): number => 1 + Math.floor(Math.max(seen, this.#surroundings.size) / BYTES_PER_THREAD);
    yield* keyOnThreads(counted(), spec, keyHere, {
      wanted: () => Math.min(most, threads ?? paying()) - 1,
      isFixed: threads !== undefined,
      onDone: (count) => {
        this.threads = count;
      },
    });
  }

  group(batches: AsyncIterable<Batch>, start: () => Grouping, interleave: Interleave): AsyncIterable<Output> {
    const {
      memory = DEFAULT_MEMORY_SHARE * Math.min(totalmem(), process.constrainedMemory?.() || Number.POSITIVE_INFINITY),
    } = this.#options;
    const { folder, onSpilledProgress: onProgress } = this.#surroundings;
    const store = KernelStore.create() ?? new KeySet();
    return groupWithin(
      { store, bytes: KEY_SHARE * memory, folder, gather: this.gather, onProgress },
      batches,
      start,
      interleave,
    );
  }
}
