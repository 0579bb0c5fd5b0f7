import { RowContext, type RowOptions } from "../lists/context.js";
import type { RewriteSettings, Visitor } from "../lists/jobs/rewrite.js";
import { visit } from "../node/files.js";
import type { RunOptions } from "../node/options.js";
import { filesOf, jobOptionsOf, type ListFlags, type ReadingFlags, rowOptionsOf } from "./flags.js";

/** The files to read for a command whose arguments are URLs. With no URL and no `-f`, that is standard input. */
export function filesBeside(identifiers: readonly string[], flags: ListFlags): string[] {
  return identifiers.length > 0 && flags.file === undefined ? [] : filesOf([], flags);
}

type Options<F> = RunOptions &
  Pick<RewriteSettings<F>, "onVisited"> & {
    /** The URL of a module that exports `visitorOf(flags)`. Worker threads import it to make their own visitors. */
    module?: string | undefined;
  };

/** Writes what `visitor` gives for a command's arguments, and then for the rows of its files. */
export async function visitRows<F>(
  identifiers: readonly string[],
  flags: ListFlags,
  visitor: Visitor<F>,
  { module, onVisited, ...options }: Options<F>,
): Promise<void> {
  const all = { ...jobOptionsOf(flags), threads: flags.threads, identifiers, ...options };
  const spec = module === undefined ? undefined : { module, settings: flags };
  await visit(filesBeside(identifiers, flags), flags.output ?? "-", visitor, all, { spec, onVisited });
}

/** A visitor that replaces each URL with the result of `change`. If that throws a `UriError`, the row is invalid. */
export function changing(
  flags: ReadingFlags,
  change: (input: string, options: RowOptions, written: string) => string,
  holdsText = false,
): Visitor {
  const context = new RowContext(rowOptionsOf(flags), holdsText ? "text" : "urls");
  return { context, visit: (row, input, writer) => writer.result(row, change(input, context.optionsOf(row), row.url)) };
}
