import { BLOCK_BYTES, type Block } from "../block.js";
import { MAX_ROWS } from "../block-layout.js";
import { ByteWriter, CR, LF } from "../bytes.js";
import { ListError } from "../error.js";
import { MAX_RECORD_BYTES } from "../limits.js";
import type { List, ListText, Placed } from "../list.js";

/** The next records of a list. Call `into` with an empty block before asking for the next `Fill`. */
export interface Fill {
  into(block: Block): void;
  /** The records take more room than a block usually has. */
  readonly isLarge: boolean;
}

/** Adds a row for each whole record in a block's bytes, as far as there is room. */
export type Split = (block: Block, isLast: boolean) => void;

/** Adds a row for the next whole record in a block's bytes. False if there is none, or the block is full. */
export function splitOne(block: Block, isLast: boolean): boolean {
  const start = block.recordsEnd;
  const cut = start < block.length && !block.isFull && block.origin.syntax.cut(block.bytes, start, isLast);
  if (!cut) return false;
  block.add(start, cut.end, block.nextLine);
  block.recordsEnd = cut.next;
  block.nextLine += cut.lines;
  return true;
}

export const splitAll: Split = (block, isLast) => {
  while (splitOne(block, isLast));
};

/** The records that a format has picked out itself. */
export async function* fillsOfRecords({ records = [], blocks }: List): AsyncGenerator<Fill> {
  for await (const source of blocks ?? [])
    yield { into: (block) => addAll(block, source), isLarge: source.length > 2 * BLOCK_BYTES };
  for await (const items of records) {
    for (let next = 0; next < items.length; ) {
      const taken: Placed[] = [];
      let size = 0;
      while (next < items.length && taken.length < MAX_ROWS && size < BLOCK_BYTES) {
        taken.push(items[next] as Placed);
        size += (items[next++] as Placed).text.length;
      }
      yield { into: (block) => addPlaced(block, taken), isLarge: size > 2 * BLOCK_BYTES };
    }
  }
}

function addAll(block: Block, source: Block): void {
  block.write(source.bytes);
  for (const column of ["starts", "ends", "urlStarts", "urlEnds", "flags", "indents", "lines"] as const)
    block[column].set(source[column].subarray(0, source.count));
  block.count = source.count;
  block.recordsEnd = block.length;
}

function addPlaced(block: Block, items: readonly Placed[]): void {
  const isPlainList = block.origin.layout.kind === "lines";
  for (const { text, line, column, identifier } of items) {
    const start = block.length;
    block.write(text);
    const index = block.add(start, block.length, line, column - 1);
    if (identifier) block.locate(index, start + identifier[0], start + identifier[1]);
    else if (isPlainList) block.locate(index, start, block.length);
    block.writeByte(LF);
  }
  block.recordsEnd = block.length;
}

/**
 * Yields the records of a text as soon as they are complete. If reading fails, the complete records come before the
 * error.
 */
export async function* fillsOfText(
  { input, firstLine, onLastRow, onEnd }: ListText,
  split: Split,
): AsyncGenerator<Fill> {
  const pending = new ByteWriter();
  let start = 0;
  let line = firstLine;
  /**
   * How many bytes are searched for the end of a record. It doubles when none is found, which keeps the cost linear.
   */
  let window = BLOCK_BYTES;

  function fill(block: Block, isAtEnd: boolean): void {
    const bytes = pending.since(start).subarray(0, window);
    const isLast = isAtEnd && start + bytes.length === pending.length;
    block.write(bytes);
    block.nextLine = line;
    split(block, isLast);
    start += block.recordsEnd;
    line = block.nextLine;
    if (block.count > 0) window = BLOCK_BYTES;
    else if (bytes.length === window) window = Math.min(2 * window, MAX_RECORD_BYTES + 1);
    if (block.count === 0 && bytes.length > MAX_RECORD_BYTES) throw tooLong(`${input.name}:${line}:1`);
    if (!isLast || start < pending.length || bytes.at(-1) === LF || bytes.at(-1) === CR) return;
    const last = block.rowAt(block.count - 1);
    if (last !== null) onLastRow?.(last);
  }

  function* fills(isAtEnd: boolean): Generator<Fill> {
    for (let hasMore = start < pending.length; hasMore; ) {
      const into = (block: Block): void => {
        const isCutShort = pending.length - start > window;
        fill(block, isAtEnd);
        hasMore = start < pending.length && (isCutShort || block.isFull);
      };
      yield { into, isLarge: window > BLOCK_BYTES };
    }
    pending.buffer.copyWithin(0, start, pending.length);
    pending.length -= start;
    start = 0;
  }

  try {
    for await (const chunk of input) {
      pending.write(chunk);
      if (window === BLOCK_BYTES || pending.length >= window) yield* fills(false);
    }
  } catch (error) {
    yield* fills(false);
    throw error;
  }
  yield* fills(false);
  yield* fills(true);
  onEnd?.(line);
  if (pending.length > 0)
    throw new ListError("damaged", `${input.name}:${line}:1: this row never ends; look for a quote that is not closed`);
}

function tooLong(place: string): ListError {
  return new ListError(
    "too-large",
    `${place}: too-long: this row has over ${MAX_RECORD_BYTES} bytes, or a quote that is not closed`,
  );
}
