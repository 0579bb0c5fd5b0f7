// How the jobs on files read the other columns of a row.
import type { Audit } from "../lists/audit.js";
import type { FigureOptions } from "../lists/column-figures.js";
import type { NamedColumn } from "../lists/jobs/job.js";
import type { Row } from "../lists/row.js";
import type { Where } from "../lists/where.js";
import type { RunOptions } from "./options.js";
import type { Sieve } from "./sieve.js";

export function figureOptionsOf({ decimal, onNote }: RunOptions, audit: Audit): FigureOptions<Row> {
  const onNotANumber = (row: Row, message: string): void => {
    // The row itself could be read, so its file must not be refused for having no valid row.
    audit.accept(row.file);
    audit.tell({ file: row.file, line: row.line, column: 1, code: "not-a-number", message }, row);
  };
  return { decimal, onNote, onNotANumber };
}

export async function whereOf(options: RunOptions, audit: Audit): Promise<Where<Row> | undefined> {
  if (options.where === undefined) return undefined;
  return (await import("../lists/where.js")).Where.of(options.where, figureOptionsOf(options, audit));
}

export async function sieveOf(options: RunOptions, audit: Audit): Promise<Sieve | undefined> {
  if (options.where === undefined) return undefined;
  return new (await import("./sieve.js")).Sieve(options.where, figureOptionsOf(options, audit));
}

export function columnsOf(where: Where<Row> | undefined): NamedColumn[] {
  return where?.columns.map((column) => ({ column, option: "where", isOptional: true })) ?? [];
}
