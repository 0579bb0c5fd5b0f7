import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn, relativizeIn } from "../../api/parsing.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import {
  addReadingFlags,
  addResultFlags,
  addStrictFlag,
  addThreadsFlag,
  IDENTIFIERS_HELP,
  type ReadingFlags,
  usageError,
} from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { changing, visitRows } from "../rows.js";

interface Flags extends ReadingFlags {
  relative?: true;
}

export function define(command: Command): void {
  addThreadsFlag(addResultFlags(addStrictFlag(addReadingFlags(command))))
    .summary("make relative URLs absolute, or the reverse")
    .description("Make relative URLs absolute. This needs --base or --base-column.")
    .argument("[references...]", IDENTIFIERS_HELP)
    .option("--relative", "do the reverse: make absolute URLs relative to the base")
    .action(resolve);
  groupFlags(command, ["--base", "--base-column", "--relative", "--file"]);
  addExamples(
    command,
    "urikit resolve --base https://example.com/docs/ ../about intro.html",
    "urikit resolve --base https://example.com/docs/ --relative https://example.com/about",
  );
}

function resolve(references: string[], flags: Flags): Promise<void> {
  if ((flags.base ?? flags.baseColumn) === undefined)
    throw usageError("resolve needs --base <url> or --base-column <name>");
  return visitRows(references, flags, visitorOf(flags), { module: import.meta.url });
}

export function visitorOf(flags: Flags): Visitor {
  return changing(flags, (input, options) =>
    flags.relative && options.base
      ? relativizeIn(AUTO, input, options.base, options)
      : parseIn(AUTO, input, options).href,
  );
}
