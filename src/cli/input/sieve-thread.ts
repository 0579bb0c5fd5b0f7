import { parentPort, workerData } from "node:worker_threads";
import { UsageError } from "../errors.js";
import { type SieveMessage, sieveHere } from "./sieve.js";

const MAX_PENDING = 32;

const { path, pattern, pending } = workerData as { path: string; pattern: string; pending: Int32Array };
const send = (message: SieveMessage): void => parentPort?.postMessage(message);

try {
  for await (const block of sieveHere(path, pattern)) {
    send(block);
    if (Atomics.add(pending, 0, 1) + 1 === MAX_PENDING) Atomics.wait(pending, 0, MAX_PENDING);
  }
  send(null);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  send(error.message);
}
