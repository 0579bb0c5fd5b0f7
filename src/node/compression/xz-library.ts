import type { ReadableStream } from "node:stream/web";
import { setImmediate } from "node:timers/promises";
import xz from "xz-decompress";

/** Private members of the library. They may change in any release, so package.json pins its version. */
interface Internals {
  /** Makes the WebAssembly instance that the next stream to start will use. */
  _getModuleInstance(): Promise<void>;
  _contextMutex: { release(): void };
}

let lastStart: Promise<unknown> = Promise.resolve();

/**
 * The library's streams share one WebAssembly instance, under a lock that each stream holds until it ends. If one
 * stream waited for another, neither would finish. So each stream gets its own instance, and releases the lock at once.
 */
export function unpacking(source: ReadableStream<Uint8Array>): Promise<InstanceType<typeof xz.XzReadableStream>> {
  const library = xz.XzReadableStream as typeof xz.XzReadableStream & Internals;
  const start = lastStart.then(async () => {
    await library._getModuleInstance();
    const stream = new library(source);
    library._contextMutex.release();
    // The stream takes the instance in a later microtask, and the next stream must not replace the instance before
    // then.
    await setImmediate();
    return stream;
  });
  lastStart = start.catch(() => {});
  return start;
}
