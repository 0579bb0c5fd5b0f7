import type { ProblemCode } from "../../syntax/core/codes.js";
import { Batch, Spans } from "../batch.js";
import { CR, concat, LF } from "../bytes.js";
import { ListError } from "../error.js";
import { MAX_RECORD_BYTES } from "../limits.js";
import type { Origin, Row } from "../row.js";
import { CHUNK_BYTES, type Input } from "./input.js";

/** A first guess at how many records a chunk has. */
const USUAL_RECORD_BYTES = 48;

/** Looks at a last row that has no line end, and so may have been cut off. */
export type OnLastRow = (row: Row) => void;

/** For a format in which half a record shows by this fault. */
export function cutOffBy(code: ProblemCode): OnLastRow {
  return ({ problem, file, line }) => {
    if (problem?.code === code) throw new ListError("damaged", `${file}:${line}:1: the file is cut off in this row`);
  };
}

/** Cuts a file of line-shaped records into batches. If it fails, the whole records before that come first. */
export async function* batchesOf(
  input: Input,
  origin: Origin,
  firstLine = 1,
  onLastRow?: OnLastRow,
): AsyncGenerator<Batch> {
  let line = firstLine;
  let pending: Uint8Array[] = [];
  let [size, wanted] = [0, 0];

  function* take(isLast: boolean): Generator<Batch> {
    const bytes = concat(pending);
    const spans = new Spans(Math.ceil(Math.min(size, CHUNK_BYTES) / USUAL_RECORD_BYTES));
    const end = origin.syntax.split(bytes, isLast, spans);
    const batch = new Batch(origin, bytes.subarray(0, end), spans.table, line);
    // A copy, since the batch's buffer may go to another thread.
    pending = [bytes.slice(end)];
    size -= end;
    // A long record is searched again only when it has doubled, which keeps the cost linear.
    wanted = size < CHUNK_BYTES ? 0 : Math.min(2 * size, MAX_RECORD_BYTES + 1);
    line += spans.line;
    const last = isLast && batch.count > 0 && ![LF, CR].includes(bytes.at(-1) ?? LF) && batch.rowAt(batch.count - 1);
    if (last) onLastRow?.(last);
    if (batch.count > 0) yield batch;
  }

  try {
    for await (const chunk of input) {
      pending.push(chunk);
      size += chunk.length;
      if (size < wanted) continue;
      yield* take(false);
      if (size > MAX_RECORD_BYTES) break;
    }
  } catch (error) {
    yield* take(false);
    throw error;
  }
  if (size < wanted) yield* take(false);
  if (size > 0 && size <= MAX_RECORD_BYTES) yield* take(true);
  if (size === 0) return;
  const place = `${input.name}:${line}:1`;
  throw size > MAX_RECORD_BYTES
    ? new ListError("too-large", `${place}: too-long: this row has over ${MAX_RECORD_BYTES} bytes, or an open quote`)
    : new ListError("damaged", `${place}: this row never ends; a quote may open in it and not close`);
}
