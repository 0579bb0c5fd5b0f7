import { redact } from "../meaning/display/redact.js";
import type { BlockCells } from "./block-cells.js";
import { inQuotes, ListError } from "./error.js";
import { type Decimal, Figures, timeOf } from "./figures.js";
import type { FigureColumn } from "./jobs/job.js";
import type { Note } from "./list.js";
import { type Origin, Row } from "./row.js";

/** A number that a program has stored always has a decimal point. Where text may look like one, it stands in quotes. */
function isStoredNumber(row: Row, column: string | number): boolean {
  const { layout, syntax } = row.origin;
  if (layout.kind === "table" && !layout.countsRecords) return false;
  return /^-?\d+(?:\.\d+)?(?:e[+-]\d+)?$/.test(row.cell(column) ?? "") && !syntax.isQuoted?.(`${column}`, row);
}

/** A row's cell, or any other record's property. */
export function valueIn(record: unknown, column: string | number): unknown {
  return record instanceof Row ? record.cell(column) : Object(record)[column];
}

/** For a list that cannot be read ahead: its earlier records were taken to be of a list without these columns. */
export function requireAbsent(record: unknown, columns: readonly (string | number)[], advice: string): void {
  const late = columns.find((column) => valueIn(record, column) !== undefined);
  if (late === undefined) return;
  const place = record instanceof Row ? `${record.file}:${record.line}:1: this row` : "a record";
  throw new ListError(
    "wrong-option",
    `${place} has the column ${inQuotes(`${late}`)}, which the first ones lack; ${advice}`,
  );
}

export interface FigureOptions<R> {
  decimal?: Decimal | undefined;
  onNote?: ((note: Note) => void) | undefined;
  /** Hears of a value that is no number, and so is left out. */
  onNotANumber(record: R, message: string): void;
}

/** The figures in one column of some rows, or in one property of other records. Each file may have its own decimal mark. */
export class ColumnFigures<R> {
  readonly #column: string | number;
  readonly #takesDates: boolean;
  readonly #options: FigureOptions<R>;
  readonly #figures = new Map<Origin | undefined, Figures>();
  #count = 0;

  constructor({ column, takesDates = false }: Pick<FigureColumn, "column" | "takesDates">, options: FigureOptions<R>) {
    this.#column = column;
    this.#takesDates = takesDates;
    this.#options = options;
  }

  /** Undefined where there is none. The rows `around` it may show which decimal mark its file has. */
  of(record: R, around: () => readonly (Row | null)[] = () => []): number | undefined {
    const column = this.#column;
    const row = record instanceof Row ? record : undefined;
    const value: unknown = valueIn(record, column);
    this.#count++;
    if (value == null) return undefined;
    const isText = typeof value === "string" && !(row && isStoredNumber(row, column));
    const figure = isText ? this.#read(value, row, around) : Number(value);
    if (!Number.isNaN(figure)) return figure;
    const shown = JSON.stringify(redact(`${value}`).slice(0, 40));
    this.#options.onNotANumber(record, `${shown} in the column ${inQuotes(`${column}`)} is no number, and is left out`);
    return undefined;
  }

  /** A shortcut of `of`, for a row of a block. It may decline. */
  at(cells: BlockCells, index: number): number | undefined {
    return cells.integerAt(index) ?? this.#figures.get(cells.origin)?.readPlain(cells.textAt(index) ?? "");
  }

  #read(cell: string, row: Row | undefined, around: () => readonly (Row | null)[]): number | undefined {
    const time = this.#takesDates ? timeOf(cell) : Number.NaN;
    if (!Number.isNaN(time)) return time;
    const column = this.#column;
    const { onNote } = this.#options;
    const decimal = row?.origin.decimal ?? this.#options.decimal;
    const layout = row?.origin.layout;
    // Only people and spreadsheets write numbers in more than one way.
    const isLocal = layout === undefined || layout.kind === "table";
    const figures = this.#figures.get(row?.origin) ?? new Figures(column, decimal ?? (isLocal ? undefined : "point"));
    this.#figures.set(row?.origin, figures);
    return figures.read(cell, {
      place: () => (row ? `${row.file}:${row.line}:1` : `record ${this.#count}`),
      others: () =>
        around().map((other) => (!other || isStoredNumber(other, column) ? "" : (other.cell(column) ?? ""))),
      isCommaSeparated: layout?.kind === "table" && !layout.countsRecords && layout.delimiter === ",",
      onAssumed: (message) =>
        row && onNote?.({ file: row.file, line: row.line, column: 1, code: "decimal-assumed", message }),
    });
  }
}
