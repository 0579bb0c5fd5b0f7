import { UriError } from "../../syntax/core/error.js";
import type { Audit } from "../audit.js";
import type { RowContext, RowProblem } from "../context.js";
import { isPassive } from "../keys/keyer.js";
import type { Row } from "../row.js";
import type { Line, RowWriter } from "../writer.js";
import type { Job } from "./job.js";

/** Gives the output for a row, whose identifier goes to a parser as `input`. A `UriError` makes the row invalid. */
export type Visit = (row: Row, input: string) => Line;

export interface RewriteSettings {
  readonly context: RowContext;
  readonly writer: RowWriter;
  readonly audit: Audit;
}

/**
 * Calls `visit` for each row that has an identifier. It needs no keys, and finds out itself which rows are invalid.
 * `placeholder` is written for one of those in a report.
 */
export function rewriteJob(
  { context, writer, audit }: RewriteSettings,
  visit: Visit,
  placeholder?: string,
): Job<Row, Line> {
  function refuse(row: Row, problem: RowProblem): Line {
    audit.refuse(row, problem);
    return writer.invalid(row, () => problem) ?? placeholder;
  }

  function lineOf(row: Row): Line {
    audit.read++;
    if (isPassive(row)) return writer.passive(row) ?? placeholder;
    const problem = context.problemOf(row);
    if (problem !== undefined) return refuse(row, problem);
    const input = context.inputOf(row.url);
    try {
      const line = visit(row, input);
      audit.accept(row.file);
      return line;
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      const { code, message, start, end } = error;
      if (error.input === row.url) return refuse(row, { code, message, start, end });
      if (error.input === input) return refuse(row, context.locate(row.url, { code, message, start, end }));
      return refuse(row, { code, message, start: 0, end: row.url.length });
    }
  }

  // Without keys, only a blank line is known to be passive.
  return {
    needs: {},
    start: () => ({ take: ({ kind, record, order }) => kind === "passive" || [{ value: lineOf(record), order }] }),
  };
}
