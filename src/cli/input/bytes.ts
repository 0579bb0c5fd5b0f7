import { on } from "node:events";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { reasonOf, UsageError } from "../errors.js";
import { STDIN } from "./row.js";

/** Takes the first items of a stream until `isEnough`, and gives them with a stream that still starts at the start. */
export async function peek<T>(
  source: AsyncIterable<T>,
  isEnough: (head: T[]) => boolean,
): Promise<[head: T[], all: AsyncIterable<T>]> {
  const iterator = source[Symbol.asyncIterator]();
  const head: T[] = [];
  let failure: unknown;
  try {
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
      if (head.push(next.value) && isEnough(head)) break;
    }
  } catch (error) {
    // What came before a fault is still read.
    if (head.length === 0) throw error;
    failure = error;
  }
  async function* all(): AsyncGenerator<T> {
    yield* head;
    if (failure !== undefined) throw failure;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, all()];
}

export function nameOfFile(path: string): string {
  return path === "-" ? STDIN : path;
}

/** The bytes of a file, or of standard input for "-", unpacked if they are gzip. */
export async function* readBytes(path: string): AsyncGenerator<Buffer> {
  try {
    yield* unpacked(path === "-" ? process.stdin : createReadStream(path));
  } catch (error) {
    const hint = path.includes("://") ? " (this is read as a file's name; give identifiers on standard input)" : "";
    throw new UsageError(`${nameOfFile(path)}: ${reasonOf(error as Error)}${hint}`);
  }
}

async function* unpacked(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const [[first], chunks] = await peek(source, () => true);
  if (first?.[0] !== 0x1f || first[1] !== 0x8b) return yield* chunks;

  const { createGunzip } = await import("node:zlib");
  const gunzip = pipeline(chunks, createGunzip({ chunkSize: 65_536 }), () => {});
  try {
    // Unlike the stream's own iterator, this hands over what was unpacked before an error.
    for await (const [bytes] of on(gunzip, "data", { close: ["end"], highWaterMark: 4 })) yield bytes;
  } catch (error) {
    throw new Error(`the gzip data is cut off or damaged (${(error as Error).message})`);
  }
}
