import { type Command, InvalidArgumentError, Option } from "commander";
import { AUTO } from "../api/full-edition.js";
import { parseIn } from "../api/parsing.js";
import { UriError } from "../syntax/core/error.js";
import type { Options } from "../syntax/uri/read.js";
import { schemeOf } from "../syntax/uri/split.js";
import type { StandardId } from "../syntax/uri/standard-id.js";
import { UsageError } from "./errors.js";
import { type Format, LIST_FORMATS } from "./input/format.js";

export interface ListFlags {
  file?: string[];
  encoding?: string;
  format?: Format;
  column?: string;
  json?: true;
  invalid?: "keep" | "drop";
  defaultScheme?: string;
}

export interface ReadingFlags extends ListFlags {
  standard?: StandardId;
  base?: string;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addFileFlags(command: Command): Command {
  return command
    .option("-f, --file <file>", 'read this file, or standard input for "-" (repeatable)', repeated)
    .option("--encoding <charset>", "the charset of the files (default: utf-8)")
    .option("--json", "write JSON Lines");
}

export function addListFlags(command: Command, formats = LIST_FORMATS): Command {
  return addFileFlags(command)
    .addOption(new Option("--format <format>", "the format of the files (default: by extension)").choices(formats))
    .option("--column <name|number>", "the column to read (default: the one named url, uri, iri, link or href)");
}

export function addReadingFlags(command: Command, defaultStandard = "whatwg", formats = LIST_FORMATS): Command {
  return addListFlags(command, formats)
    .option("--standard <id>", `the definition to read by (default: ${defaultStandard})`)
    .option("--base <url>", "resolve relative references against this")
    .option("--default-scheme <scheme>", "put this before input that starts with a host name", schemeFlag);
}

export function addInvalidFlag(command: Command): Command {
  const description = "keep or drop invalid rows, and exit 0 (default: keep them, and exit 1)";
  return command.addOption(new Option("--invalid <choice>", description).choices(["keep", "drop"]));
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`);
}

function schemeFlag(value: string): string {
  const scheme = value.replace(/:(?:\/\/)?$/, "");
  if (schemeOf(`${scheme}:`) !== scheme) throw new InvalidArgumentError("Give a scheme, such as https.");
  return scheme;
}

/** The library's options for these flags. A bad standard or base is refused here, once, rather than on every row. */
export function optionsOf({ standard, base }: ReadingFlags): Options {
  AUTO.standard(standard);
  if (base === undefined) return { standard };
  try {
    return {
      standard,
      base: parseIn(AUTO, base, { standard, absolute: !AUTO.standard(standard).allowsRelativeBase }),
    };
  } catch (error) {
    throw error instanceof UriError ? new UsageError(`--base: ${error.code}: ${error.message}`) : error;
  }
}
