import { RowContext, type RowOptions } from "../lists/context.js";
import type { RewriteSettings, Visitor } from "../lists/jobs/rewrite.js";
import { visit } from "../node/files.js";
import type { RunOptions } from "../node/options.js";
import { filesOf, jobOptionsOf, type ListFlags, type ReadingFlags, rowOptionsOf } from "./flags.js";

/** The files of a command whose arguments are identifiers. It reads standard input only if it has neither. */
export function filesBeside(identifiers: readonly string[], flags: ListFlags): string[] {
  return identifiers.length > 0 && flags.file === undefined ? [] : filesOf([], flags);
}

type Options<F> = RunOptions &
  Pick<RewriteSettings<F>, "onVisited"> & {
    /** The URL of a module whose `visitorOf` makes this visitor of these flags. With it, any thread can take rows. */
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

/** For a command that turns each identifier into another text. A row that `change` refuses with a `UriError` is invalid. */
export function changing(
  flags: ReadingFlags,
  change: (input: string, options: RowOptions, written: string) => string,
  holdsText = false,
): Visitor {
  const context = new RowContext(rowOptionsOf(flags), holdsText ? "text" : "urls");
  return { context, visit: (row, input, writer) => writer.result(row, change(input, context.optionsOf(row), row.url)) };
}
