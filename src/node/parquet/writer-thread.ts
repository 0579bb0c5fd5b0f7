// Encodes Parquet on a thread of its own, since compressing takes as long as all the rest of a job.
import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { revived } from "../errors.js";
import type { Encoder } from "../sink.js";
import type { parquetEncoder } from "./writer.js";

/** How far the job may run ahead of the thread, which pauses for each row group. */
const AHEAD_BYTES = 16 * 1024 * 1024;

/** Gives the same bytes as `parquetEncoder`, only later. */
export function threadedEncoder(...workerData: Parameters<typeof parquetEncoder>): Encoder {
  const worker = new Worker(new URL("writer-worker.js", import.meta.url), { workerData, execArgv: [] });
  const answers = on(worker, "message") as AsyncIterator<[Uint8Array[]]>;
  /** The length of each message that has not been answered, and their sum. */
  const lengths: number[] = [];
  let ahead = 0;

  async function* send(rows: Uint8Array<ArrayBuffer> | null): AsyncGenerator<Uint8Array> {
    const length = rows?.length ?? 0;
    lengths.push(length);
    ahead += length;
    worker.postMessage(rows, rows ? [rows.buffer] : []);
    while (rows ? ahead > AHEAD_BYTES : lengths.length > 0) {
      const { value } = await answers.next().catch((error) => Promise.reject(revived(error)));
      ahead -= lengths.shift() as number;
      yield* value[0];
    }
  }

  return { write: (rows) => send(new Uint8Array(rows)), end: () => send(null), dispose: () => void worker.terminate() };
}
