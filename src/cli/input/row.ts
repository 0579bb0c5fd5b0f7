import type { ProblemCode } from "../../syntax/core/codes.js";

/** One identifier of the input, and the way back to the form that it came in. */
export interface Row {
  /** The identifier. In a list, it has no white space around it. */
  readonly text: string;
  readonly file: string;
  /** Where `text` starts, counting from 1. */
  readonly line: number;
  readonly column: number;
  /** Why the row has no identifier to read, if it has none. */
  readonly fault?: { code: ProblemCode; message: string } | undefined;
  /** The row in its own format, with `text` in place of its identifier. */
  with(text: string): string;
}

/** What a file yields at a time. */
export interface Batch {
  readonly rows: readonly Row[];
  /** A table's header as written, in its first batch. */
  readonly header?: string | undefined;
  readonly notes?: readonly string[];
}

export const ARGUMENTS = "<argument>";
export const STDIN = "<stdin>";

/** A row that is nothing but its identifier: a line or an argument. */
export class PlainRow implements Row {
  readonly text: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;

  constructor(text: string, file: string, line: number, column: number) {
    this.text = text;
    this.file = file;
    this.line = line;
    this.column = column;
  }

  with(text: string): string {
    return text;
  }
}

/** A whole line of N-Triples or N-Quads, which may hold several identifiers. */
export class StatementRow extends PlainRow {}

/** A row that can only be passed on as it came. */
export function faultyRow(written: string, file: string, line: number, code: ProblemCode, message: string): Row {
  return { text: written, file, line, column: 1, fault: { code, message }, with: () => written };
}
