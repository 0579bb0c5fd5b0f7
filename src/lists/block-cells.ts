// A shortcut for reading a table's other columns. It makes no `Row`, and reads whole numbers without decoding them.
import type { Block } from "./block.js";
import { LOCATED } from "./block-layout.js";
import { spanReader } from "./bytes.js";
import { columnFinder } from "./formats/columns.js";
import { TableScanner } from "./formats/table-scanner.js";
import type { Origin } from "./row.js";

const ZERO = 0x30;
/** Any integer with this many digits fits exactly in a JavaScript number. */
const MAX_EXACT_DIGITS = 15;

/** One column of a block. It reads only rows without a fault. On undefined, the caller falls back on `Row#cell`. */
export class BlockCells {
  readonly origin: Origin;
  readonly #block: Block;
  readonly #delimiter: number;
  readonly #column: number;
  readonly #urlColumn: number;
  readonly #scanner: TableScanner;
  /** The row whose cell the scanner has just passed. */
  #scanned = -1;
  #spanText: ReturnType<typeof spanReader> | undefined;

  static of(block: Block, name: string | number): BlockCells | undefined {
    const { layout } = block.origin;
    if (layout.kind !== "table" || layout.delimiter === null || layout.isAnalytics || layout.isLaterTable)
      return undefined;
    const column = columnFinder(layout.names ?? [])(`${name}`) ?? -1;
    if (column < 0 || (block.lines[0] as number) < (layout.headerLine ?? 0)) return undefined;
    return new BlockCells(block, layout.delimiter.charCodeAt(0), column, layout.column);
  }

  private constructor(block: Block, delimiter: number, column: number, urlColumn: number) {
    this.origin = block.origin;
    this.#block = block;
    this.#delimiter = delimiter;
    this.#column = column;
    this.#urlColumn = urlColumn;
    this.#scanner = new TableScanner(block.buffer.subarray(0, block.recordsEnd), delimiter, true);
  }

  /** The value of a cell that is nothing but digits, which mean the same under any decimal mark. */
  integerAt(index: number): number | undefined {
    if (!this.#scan(index)) return undefined;
    const { buffer } = this.#block;
    const quotes = Number(this.#scanner.isQuoted);
    const start = this.#scanner.start + quotes;
    const end = this.#scanner.end - quotes;
    if (start === end || end - start > MAX_EXACT_DIGITS) return undefined;
    let value = 0;
    for (let at = start; at < end; at++) {
      const digit = (buffer[at] as number) - ZERO;
      if (digit < 0 || digit > 9) return undefined;
      value = 10 * value + digit;
    }
    return value;
  }

  textAt(index: number): string | undefined {
    if (!this.#scan(index)) return undefined;
    const { start, end, isQuoted } = this.#scanner;
    if (isQuoted) return this.#scanner.text;
    this.#spanText ??= spanReader(this.#block.buffer.subarray(0, this.#block.recordsEnd));
    return this.#spanText(start, end);
  }

  /** Moves the scanner just past this column's cell in a row. False if the cell cannot be found. */
  #scan(index: number): boolean {
    const block = this.#block;
    const scanner = this.#scanner;
    if (index === this.#scanned) return true;
    this.#scanned = -1;
    if (!block.has(index, LOCATED)) return false;
    // The identifier is most of a row and its end is known, so the scan starts after it where possible.
    const urlEnd = block.urlEnds[index] as number;
    const skipsUrl = this.#column > this.#urlColumn && block.buffer[urlEnd] === this.#delimiter;
    scanner.index = skipsUrl ? urlEnd + 1 : (block.starts[index] as number);
    for (let column = skipsUrl ? this.#urlColumn + 1 : 0; column < this.#column; column++)
      if (scanner.next() !== "delimiter") return false;
    if (scanner.next() === "short" || scanner.stop > (block.ends[index] as number)) return false;
    this.#scanned = index;
    return true;
  }
}
