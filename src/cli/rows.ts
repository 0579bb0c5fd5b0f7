import { RowContext, type RowOptions } from "../lists/context.js";
import { Job, type JobOptions } from "../node/job.js";
import { visit } from "../node/rewrite.js";
import { filesOf, jobOptionsOf, type ListFlags, type ReadingFlags, rowOptionsOf } from "./flags.js";

/** The files of a command whose arguments are identifiers. It reads standard input only if it has neither. */
export function filesBeside(identifiers: readonly string[], flags: ListFlags): string[] {
  return identifiers.length > 0 && flags.file === undefined ? [] : filesOf([], flags);
}

/** A job over a command's arguments, and then the rows of its files. */
export function jobFor(
  identifiers: readonly string[],
  flags: ListFlags,
  context: RowContext,
  options: JobOptions = {},
): Promise<Job> {
  return Job.create(filesBeside(identifiers, flags), flags.output ?? "-", context, {
    ...jobOptionsOf(flags),
    identifiers,
    ...options,
  });
}

/** Runs a command that turns each identifier into another text. A row that `change` refuses with a `UriError` is invalid. */
export async function changeEach(
  identifiers: readonly string[],
  flags: ReadingFlags,
  change: (input: string, options: RowOptions, written: string) => string,
  holdsText = false,
): Promise<void> {
  const context = new RowContext(rowOptionsOf(flags), holdsText ? "text" : "urls");
  const job = await jobFor(identifiers, flags, context, { holdsText });
  await visit(job, (row, input) => job.run.writer.result(row, change(input, context.optionsOf(row), row.url)));
}
