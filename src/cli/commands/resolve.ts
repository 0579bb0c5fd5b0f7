import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn, relativizeIn } from "../../api/parsing.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import {
  addExamples,
  addReadingFlags,
  addResultFlags,
  addStrictFlag,
  addThreadsFlag,
  type ReadingFlags,
  usageError,
} from "../flags.js";
import { changing, visitRows } from "../rows.js";

interface Flags extends ReadingFlags {
  relative?: true;
}

export function define(command: Command): void {
  addThreadsFlag(addResultFlags(addStrictFlag(addReadingFlags(command))))
    .description("make references absolute against --base")
    .argument("[references...]")
    .option("--relative", "go the other way: make identifiers relative to the base")
    .action(resolve);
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
