import { finished } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Encoder } from "../sink.js";

/** Writes a single gzip member (RFC 1952 §2.2), since browsers and Python's zlib read only the first. */
export function gzipEncoder(): Encoder {
  const gzip = createGzip({ chunkSize: 256 * 1024 });
  const packed: Uint8Array[] = [];
  gzip.on("data", (bytes: Uint8Array) => packed.push(bytes));
  const ended = finished(gzip);
  let written: Promise<unknown> = Promise.resolve();
  // The next `write` or `end` throws any failure. If no call follows, the rejection must not count as unhandled.
  ended.catch(() => {});
  return {
    async write(lines) {
      await written;
      if (gzip.errored) throw gzip.errored;
      // zlib packs a copy on another thread while the next batch is made.
      written = new Promise((resolve) => {
        gzip.once("close", resolve);
        gzip.write(Buffer.from(lines), () => resolve(gzip.off("close", resolve)));
      });
      return packed.splice(0);
    },
    async end() {
      gzip.end();
      await ended;
      return packed.splice(0);
    },
  };
}
