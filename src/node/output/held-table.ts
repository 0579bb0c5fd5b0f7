// A table whose rows wait on disk, since its header, its columns' types or its size must be written before them.
import { setImmediate } from "node:timers/promises";
import { decode } from "../../lists/bytes.js";
import { ListError } from "../../lists/error.js";
import { readHeldLine } from "../../lists/output/held.js";
import type { Cells, Value } from "../../lists/output/values.js";
import type { Encoder } from "../sink.js";
import { Tape } from "../tape.js";
import { TemporaryFolder } from "../temporary.js";
import { Column } from "./column.js";

/**
 * As many columns as a sheet has. Without a limit, objects that each have new member names would make the output's size
 * quadratic.
 */
const MAX_COLUMNS = 16_384;
/** A batch of rows ends with this many cells. */
const BATCH_CELLS = 65_536;

export function requireRoomFor(columns: number): void {
  if (columns > MAX_COLUMNS)
    throw new ListError("too-large", "the rows have more than 16,384 columns between them; write JSON Lines");
}

/** The columns that the output is known to have before any row is seen. */
export interface Heading {
  readonly names: readonly string[];
  /** A column that stays the last, whichever others turn up. */
  readonly last?: string | undefined;
  /** A job makes the rows, so their columns may come from several files. */
  readonly isMade?: boolean;
}

export interface Table {
  readonly columns: readonly Column[];
  readonly count: number;
  /** The rows in batches, each row with a value for every column. They can be read only once. */
  readonly rows: AsyncIterable<Value[][]>;
}

export interface TableFormat {
  /** Throws for a row that the format cannot hold. `number` counts from 1. */
  check?(cells: Cells, number: number): void;
  encode(table: Table): AsyncIterable<Uint8Array>;
}

/** Takes held lines (src/lists/output/held.ts), and encodes them after the last. */
export class HeldTable implements Encoder {
  readonly #format: TableFormat;
  readonly #heading: Heading;
  readonly #columns = new Map<string, Column>();
  readonly #folder = new TemporaryFolder();
  #tape: Tape | undefined;
  #count = 0;
  /** Most rows share their names with the row before. */
  #last: { names: readonly string[]; columns: Column[] } | undefined;

  constructor(format: TableFormat, heading: Heading) {
    this.#format = format;
    this.#heading = heading;
    for (const name of heading.names) this.#columnNamed(name);
  }

  write(lines: Uint8Array): Uint8Array[] {
    for (const cells of this.#cellsIn(lines)) {
      this.#count++;
      this.#format.check?.(cells, this.#count);
      const columns = this.#columnsNamed(cells.names);
      for (let index = 0; index < columns.length; index++) columns[index]?.add(cells.values[index] ?? null);
    }
    this.#tape ??= new Tape(this.#folder.next());
    this.#tape.frame.write(lines);
    this.#tape.endFrameIfFull();
    return [];
  }

  end(): AsyncIterable<Uint8Array> {
    const { last } = this.#heading;
    if (this.#columns.size === 0) this.#columnNamed("url");
    if (last !== undefined) this.#columnNamed(last);
    const isLast = ({ name }: Column): number => Number(name === last);
    const columns = [...this.#columns.values()].sort((a, b) => isLast(a) - isLast(b));
    if (!this.#heading.isMade) Column.shareDecimalPoint(columns);
    return this.#format.encode({ columns, count: this.#count, rows: this.#rows(columns) });
  }

  dispose(): void {
    this.#tape?.close();
    this.#folder.remove();
  }

  async *#rows(columns: readonly Column[]): AsyncGenerator<Value[][]> {
    const places = new Map(columns.map(({ name }, place) => [name, place]));
    let batch: Value[][] = [];
    for (const frame of this.#tape?.read() ?? []) {
      for (const { names, values } of this.#cellsIn(frame.bytes)) {
        const row = columns.map((): Value => null);
        for (let index = 0; index < names.length; index++)
          row[places.get(names[index] as string) as number] = values[index] ?? null;
        if (batch.push(row) * columns.length < BATCH_CELLS) continue;
        yield batch;
        batch = [];
      }
      yield batch;
      batch = [];
      // Gives the event loop a turn, so that a signal such as Ctrl-C is handled.
      await setImmediate();
    }
  }

  *#cellsIn(lines: Uint8Array): Generator<Cells> {
    for (const line of decode(lines).split("\n")) if (line !== "") yield readHeldLine(line, this.#heading.names);
  }

  #columnsNamed(names: readonly string[]): Column[] {
    if (names !== this.#last?.names) this.#last = { names, columns: names.map((name) => this.#columnNamed(name)) };
    return this.#last.columns;
  }

  #columnNamed(name: string): Column {
    let column = this.#columns.get(name);
    if (column !== undefined) return column;
    requireRoomFor(this.#columns.size + 1);
    column = new Column(name);
    this.#columns.set(name, column);
    return column;
  }
}
