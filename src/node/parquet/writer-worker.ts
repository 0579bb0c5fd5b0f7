// The thread of writer-thread.ts. It answers packed rows, and the null that ends them, with the bytes that they complete.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { parquetEncoder } from "./writer.js";

const port = parentPort as MessagePort;
const encoder = parquetEncoder(...(workerData as Parameters<typeof parquetEncoder>));

port.on("message", (rows: Uint8Array | null) => {
  const pieces = (rows ? encoder.write(rows) : encoder.end()) as Uint8Array<ArrayBuffer>[];
  port.postMessage(
    pieces,
    pieces.map(({ buffer }) => buffer),
  );
});
