import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn, relativizeIn } from "../../api/parsing.js";
import { UsageError } from "../errors.js";
import { addExamples, addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import { rewrite } from "../run.js";

interface Flags extends ReadingFlags {
  relative?: true;
}

export function define(command: Command): void {
  addInvalidFlag(addReadingFlags(command))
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
  const options = optionsOf(flags);
  const { base } = options;
  if (base === undefined) throw new UsageError("resolve needs --base <url>");
  return rewrite(references, flags, (input) =>
    flags.relative ? relativizeIn(AUTO, input, base, options) : parseIn(AUTO, input, options).href,
  );
}
