import type { RowContext, RowProblem } from "../context.js";
import type { Note } from "../list.js";
import type { Row } from "../row.js";

export interface AuditOptions {
  onNote?: ((note: Note) => void) | undefined;
  /** Hears of each invalid row, in place of `onNote`. */
  onFault?: ((note: Note, row: Row) => void) | undefined;
}

/** Counts the rows of a run, and tells of those that are invalid or doubtful. */
export class Audit {
  read = 0;
  invalid = 0;
  readonly #options: AuditOptions;
  readonly #context: RowContext;
  #doubtful = 0;
  #firstDoubt: Note | undefined;

  constructor(options: AuditOptions, context: RowContext) {
    this.#options = options;
    this.#context = context;
  }

  refuse(row: Row, { code, start, message }: RowProblem): void {
    this.invalid++;
    this.tell({ file: row.file, line: row.line, column: row.column + start, code, message }, row);
  }

  /** Tells of a fault in a row, whether or not it leaves the row without a key. */
  tell(note: Note, row: Row): void {
    const { onNote, onFault = onNote } = this.#options;
    onFault?.(note, row);
  }

  note(note: Note): void {
    this.#options.onNote?.(note);
  }

  /** `rowOf` is called for the first such row alone. */
  doubt(rowOf: () => Row): void {
    if (this.#doubtful++ > 0) return;
    const { file, line, column, url, origin } = rowOf();
    // What a person gave as an argument is what they meant.
    if (origin.layout.format === "arguments") this.#doubtful--;
    else this.#firstDoubt = { file, line, column, code: "not-a-url", message: this.#context.doubtOf(url) ?? "" };
  }

  close(): void {
    const first = this.#firstDoubt;
    if (first === undefined) return;
    const others = this.#doubtful === 1 ? "" : `, and so are ${this.#doubtful - 1} more that look like no URL`;
    this.note({
      ...first,
      code: "doubtful-rows",
      message: `${first.message}. It is taken as valid${others}; --strict refuses such rows`,
    });
  }
}
