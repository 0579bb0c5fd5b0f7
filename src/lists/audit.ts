import type { RowProblem } from "./context.js";
import type { Note } from "./list.js";
import type { Row } from "./row.js";

export interface AuditOptions {
  onNote?: ((note: Note) => void) | undefined;
  /** Called for each invalid row. Without this option, invalid rows go to `onNote`. */
  onFault?: ((note: Note, row: Row) => void) | undefined;
  /**
   * Called when a file proves to have a valid row, and always before a later invalid row of that file is reported.
   * @internal
   */
  onValid?: ((file: string) => void) | undefined;
}

/** Counts the rows of a run, and reports the invalid rows to the caller. */
export class Audit {
  read = 0;
  invalid = 0;
  readonly #options: AuditOptions;

  constructor(options: AuditOptions) {
    this.#options = options;
  }

  accept(file: string): void {
    this.#options.onValid?.(file);
  }

  refuse(row: Row, { code, start, message }: RowProblem): void {
    this.invalid++;
    this.tell({ file: row.file, line: row.line, column: row.column + start, code, message }, row);
  }

  /** Reports a fault in a row without counting the row as invalid. */
  tell(note: Note, row: Row): void {
    const { onNote, onFault = onNote } = this.#options;
    onFault?.(note, row);
  }

  note(note: Note): void {
    this.#options.onNote?.(note);
  }
}
