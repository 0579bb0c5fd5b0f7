import type { LinkStream } from "../../find/values/stream.js";
import { ListError } from "../error.js";

/** Links are yielded in batches, since one token may hold millions of links and each may repeat a long base. */
const BATCH_LINKS = 2048;

export function* inBatches<L>(links: Iterable<L>): Generator<L[]> {
  const batch: L[] = [];
  for (const link of links) if (batch.push(link) === BATCH_LINKS) yield batch.splice(0);
  yield batch;
}

/**
 * Yields the links that `stream` finds in a file, in batches. In a damaged file, the links before the damage come
 * before the error.
 */
export async function* readLinks<L>(
  name: string,
  chunks: AsyncIterable<string>,
  stream: LinkStream<L>,
  advice = "",
): AsyncGenerator<L[]> {
  try {
    for await (const chunk of chunks) {
      yield* inBatches(stream.write(chunk));
      if (stream.fault !== undefined) break;
    }
  } catch (error) {
    yield* inBatches(stream.end(true));
    throw error;
  }
  yield* inBatches(stream.end(false));
  if (stream.fault === undefined) return;
  const { code, line, column, message } = stream.fault;
  // An unreadable file is of the wrong kind as a whole, so the message gives no line.
  const place = code === "unreadable" ? name : `${name}:${line}:${column}`;
  throw new ListError(code, `${place}: ${message}${code === "damaged" ? advice : ""}`);
}
