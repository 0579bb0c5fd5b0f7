// Leaves out the rows that do not meet `where`. The meaning of a cell such as 1,234 may depend on earlier cells, so the
// main thread sifts the blocks in order as it reads them. Any thread can take a block on from there.
import type { Block } from "../lists/block.js";
import { BlockCells } from "../lists/block-cells.js";
import { BLANK, UNMET } from "../lists/block-layout.js";
import { QUOTE } from "../lists/bytes.js";
import type { FigureOptions } from "../lists/column-figures.js";
import type { Part } from "../lists/pipeline.js";
import type { Row } from "../lists/row.js";
import { Where, type WhereOption } from "../lists/where.js";
import { eachFor } from "./watchdog.js";

const HASH = 0x23;

export class Sieve {
  readonly where: Where<Row> | undefined;
  /** Notes and errors wait until their block is delivered, so that their order does not depend on the threads. */
  readonly #held = new Map<Block, (() => void)[]>();
  #holding: (() => void)[] = [];
  #hasFailed = false;

  constructor(conditions: WhereOption, { decimal, onNote, onNotANumber }: FigureOptions<Row>) {
    const holding: FigureOptions<Row> = {
      decimal,
      onNote: (note) => this.#holding.push(() => onNote?.(note)),
      onNotANumber: (row, message) => this.#holding.push(() => onNotANumber(row, message)),
    };
    this.where = Where.of(conditions, holding);
  }

  async sift(block: Block, { holds, absentColumns }: Part): Promise<void> {
    const { where } = this;
    if (where === undefined || holds !== "records") return;
    const columns = where.columns.map((name) =>
      absentColumns.includes(name) ? undefined : BlockCells.of(block, name),
    );
    const holdsByRow = (index: number): boolean => {
      const row = block.rowAt(index);
      return row === null || where.holds(row, absentColumns, block.allRows);
    };
    const step = (index: number): void => {
      const holds = mayBeComment(block, index) ? undefined : where.holdsAt(columns, index);
      if (!(holds ?? holdsByRow(index))) block.flags[index] = BLANK | UNMET;
    };
    this.#holding = [];
    this.#held.set(block, this.#holding);
    try {
      if (!this.#hasFailed) await eachFor(undefined, where)(block.count, step, (index) => block.rowAt(index) as Row);
    } catch (error) {
      this.#hasFailed = true;
      this.#holding.push(() => {
        throw error;
      });
    }
    // No thread may write a row from the block that failed, or from a later one.
    if (this.#hasFailed) block.count = 0;
  }

  /** Reports the notes that were held for a block, and throws if the block could not be sifted. */
  tell(block: Block): void {
    for (const tell of this.#held.get(block) ?? []) tell();
    this.#held.delete(block);
  }
}

/** Whether a record starts with "#", "!" or what could be white space before one. */
function mayBeComment(block: Block, index: number): boolean {
  const byte = block.buffer[block.starts[index] as number] as number;
  return (byte <= HASH && byte !== QUOTE) || byte >= 0x80;
}
