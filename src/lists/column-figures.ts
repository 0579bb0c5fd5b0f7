import { redact } from "../meaning/display/redact.js";
import type { BlockCells } from "./block-cells.js";
import { inQuotes, ListError } from "./error.js";
import { type Decimal, Figures, timeOf } from "./figures.js";
import type { FigureColumn } from "./jobs/job.js";
import type { Note } from "./list.js";
import { type Origin, Row } from "./row.js";

/**
 * Whether a cell is a typed number, as in JSON or a workbook, whose decimal mark is always a point. In those formats,
 * text that looks like a number is quoted.
 */
function isStoredNumber(row: Row, column: string | number): boolean {
  const { layout, syntax } = row.origin;
  if (layout.kind === "table" && !layout.countsRecords) return false;
  return /^-?\d+(?:\.\d+)?(?:e[+-]\d+)?$/.test(row.cell(column) ?? "") && !syntax.isQuoted?.(`${column}`, row);
}

/** A row's cell, or any other record's property. */
export function valueIn(record: unknown, column: string | number): unknown {
  return record instanceof Row ? record.cell(column) : Object(record)[column];
}

/**
 * Throws if a record has a column that the first records of its list lacked. A list that cannot be read ahead is judged
 * by its start, so those records were handled wrongly.
 */
export function requireAbsent(record: unknown, columns: readonly (string | number)[], advice: string): void {
  const late = columns.find((column) => valueIn(record, column) !== undefined);
  if (late === undefined) return;
  const place = record instanceof Row ? `${record.file}:${record.line}:1: this row` : "a record";
  throw new ListError(
    "wrong-option",
    `${place} has the column ${inQuotes(`${late}`)}, which the first records of its list lack; ${advice}`,
  );
}

export interface FigureOptions<R> {
  decimal?: Decimal | undefined;
  onNote?: ((note: Note) => void) | undefined;
  /** Called for a value that is not a number, and so is left out. */
  onNotANumber(record: R, message: string): void;
}

/** Reads the numbers in one column of rows, or one property of records. Each file may have its own decimal mark. */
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

  /**
   * The record's number, or undefined if it has none. The rows `around` it may show which decimal mark the file uses.
   */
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
    this.#options.onNotANumber(
      record,
      `${shown} in the column ${inQuotes(`${column}`)} is not a number, and is left out`,
    );
    return undefined;
  }

  /** A shortcut of `of`, for a row of a block. On undefined, the caller falls back on `of`. */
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
    // Only tables and a program's own records may use a decimal comma. Logs and JSON always use a point.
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
