import { on } from "node:events";
import { existsSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { UsageError } from "../errors.js";
import { nameOfFile, readBytes } from "./bytes.js";
import { blocksOf } from "./lines.js";

/** Whole lines, a character for each byte, and which of them a pattern matches. */
export interface SievedBlock {
  readonly text: string;
  /** Where each line ends, after its LF; negated if it does not match. */
  readonly ends: Int32Array;
}

/** What the thread sends: a block, the message of a `UsageError`, or null at the end. */
export type SieveMessage = SievedBlock | string | null;

// A block this long holds a line on which the regex would keep too much backtracking state.
const MAX_BLOCK_LENGTH = 1 << 20;
// Below this size a thread costs more to start than it saves.
const MIN_BYTES_FOR_THREAD = 16 << 20;

async function* undecoded(path: string): AsyncGenerator<string> {
  for await (const bytes of readBytes(path)) yield bytes.toString("latin1");
}

/** Reads a file in blocks, and tests each line against `pattern`, which must match only ASCII. */
export async function* sieveHere(path: string, pattern: string): AsyncGenerator<SievedBlock> {
  const line = new RegExp(`${pattern}\\n`, "y");
  for await (const text of blocksOf(undecoded(path), nameOfFile(path))) {
    const ends: number[] = [];
    for (let start = 0; start < text.length; ) {
      line.lastIndex = start;
      const matches = text.length <= MAX_BLOCK_LENGTH && line.test(text);
      start = matches ? line.lastIndex : text.indexOf("\n", start) + 1;
      ends.push(matches ? start : -start);
    }
    yield { text, ends: new Int32Array(ends) };
  }
}

/** The same, on a second thread if the file is large. That saves a fifth of `dedupe`'s time on a million URLs. */
export async function* sieve(path: string, pattern: string): AsyncGenerator<SievedBlock> {
  const size = path === "-" || !existsSync(path) ? 0 : statSync(path).size;
  if (size < MIN_BYTES_FOR_THREAD || availableParallelism() < 2) return yield* sieveHere(path, pattern);

  const { Worker } = await import("node:worker_threads");
  // The count of blocks that are sent and not yet taken. The thread waits on it, so memory stays constant.
  const pending = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("sieve-thread.js", import.meta.url), { workerData: { path, pattern, pending } });
  try {
    for await (const [message] of on(worker, "message") as AsyncIterable<[SieveMessage]>) {
      if (message === null) return;
      if (typeof message === "string") throw new UsageError(message);
      Atomics.sub(pending, 0, 1);
      Atomics.notify(pending, 0);
      yield message;
    }
  } finally {
    void worker.terminate();
  }
}
