import { type Command, InvalidArgumentError, Option } from "commander";
import type { RowOptions } from "../lists/context.js";
import { ListError } from "../lists/error.js";
import { FORMAT_NAMES, type FormatName, OUTPUT_FORMATS, type OutputFormat } from "../lists/formats/index.js";
import type { FileOptions } from "../node/options.js";
import { schemeOf } from "../syntax/uri/split.js";
import type { StandardId } from "../syntax/uri/standard-id.js";
import { reporter } from "./reporter.js";

export interface FileFlags {
  file?: string[];
  encoding?: string;
  json?: true;
  output?: string;
  outputFormat?: OutputFormat;
  quiet?: true;
  invalid?: "keep" | "drop";
}

export interface ListFlags extends FileFlags {
  /** `check` also takes nt. */
  format?: FormatName;
  column?: string;
  sheet?: string;
  where?: string[];
  decimal?: FileOptions["decimal"];
  urls?: true;
  addColumn?: string;
  threads?: number;
}

export interface ReadingFlags extends ListFlags {
  standard?: StandardId;
  base?: string;
  baseColumn?: string;
  defaultScheme?: string;
  strict?: true;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(value);
}

/** A fault in how the command was called. */
export function usageError(message: string): ListError {
  return new ListError("wrong-option", message);
}

export function addFileFlags(command: Command): Command {
  return command
    .option("-f, --file <file>", 'read this file, or standard input for "-" (repeatable)', repeated)
    .option("--encoding <charset>", "the charset of files without a byte order mark (default: utf-8)")
    .option("-o, --output <file>", "write this file, which is replaced only when it is whole and so may be an input")
    .option("--json", "write JSON Lines")
    .option("-q, --quiet", "give one closing count in place of a note for each row");
}

export function addListFlags(command: Command, formats: readonly string[] = FORMAT_NAMES): Command {
  return addFileFlags(command)
    .addOption(
      new Option("--format <format>", "the format of the files (default: by extension or content)").choices(formats),
    )
    .option(
      "--column <name|number>",
      "the column or JSON path to read (default: one named url or the like, else the only one with URLs)",
    )
    .option(
      "--sheet <name|number>",
      "the sheet of a workbook, or the member of a zip (default: the first that has URLs)",
    )
    .option(
      "--where <condition>",
      "first leave out other rows: a column, = != < <= > >= ~ or !~, and a value (repeatable)",
      repeated,
    )
    .addOption(
      new Option("--decimal <mark>", "the mark before a fraction, where 1,234 could mean either").choices([
        "point",
        "comma",
      ]),
    );
}

/** Lets a flag that the command has already be given more than once. */
export function repeatable(command: Command, flag: string, description?: string): Command {
  const option = command.options.find(({ long }) => long === flag) as Option;
  const parse = option.parseArg ?? String;
  const gather = (value: string, earlier?: string[]): string[] => repeated(parse(value, ""), earlier);
  option.argParser(gather).description = description ?? `${option.description}; once for all files, or once for each`;
  return command;
}

/** For a command whose files may differ in their columns and sheets. */
export function forEachFile(command: Command): Command {
  return repeatable(repeatable(command, "--column"), "--sheet");
}

export function addReadingFlags(command: Command, defaultStandard = "auto", formats?: readonly string[]): Command {
  return addListFlags(command, formats)
    .option("--standard <id>", `the definition to read by (default: ${defaultStandard})`)
    .option("--base <url>", "resolve relative references against this")
    .option("--base-column <name|number>", "resolve each row's reference against the base in this column")
    .option("--default-scheme <scheme>", "put this before input that starts with a host name", schemeFlag);
}

export function addInvalidFlag(
  command: Command,
  description = "keep or drop invalid rows, and exit 0 (default: keep them, and exit 1)",
): Command {
  return command.addOption(new Option("--invalid <choice>", description).choices(["keep", "drop"]));
}

export function addStrictFlag(command: Command, invalidHelp?: string): Command {
  return addInvalidFlag(command, invalidHelp).option("--strict", "a row is invalid if it has a warning");
}

export function addThreadsFlag(command: Command): Command {
  return command.option(
    "--threads <count>",
    "how many threads work (default: as many as pay for the input's size)",
    wholeNumber,
  );
}

export function addOutputFormatFlag(command: Command): Command {
  const description = "the format to write (default: by the extension of --output, else the input's)";
  return command.addOption(new Option("--output-format <format>", description).choices(OUTPUT_FORMATS));
}

export function addUrlsFlag(command: Command): Command {
  return addOutputFormatFlag(command).option(
    "--urls",
    "print only each row's identifier; files may then differ in format",
  );
}

/** For the commands that give a result for each row. */
export function addResultFlags(command: Command): Command {
  return addUrlsFlag(command).option("--add-column <name>", "put the result in a new column, and leave the identifier");
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`);
}

function schemeFlag(value: string): string {
  const scheme = value.replace(/:(?:\/\/)?$/, "");
  if (schemeOf(`${scheme}:`) !== scheme) throw new InvalidArgumentError("Give a scheme, such as https.");
  return scheme;
}

/** The files given as arguments and by `-f`; or, given none, standard input. */
export function filesOf(files: readonly string[], { file = [] }: FileFlags): string[] {
  return files.length + file.length > 0 ? [...files, ...file] : ["-"];
}

export function rowOptionsOf({ standard, base, baseColumn, defaultScheme, strict }: ReadingFlags): RowOptions {
  return { standard, base, baseColumn, defaultScheme, strict };
}

export function jobOptionsOf(flags: ListFlags): FileOptions {
  const { format, column, sheet, encoding, json, urls, addColumn, invalid, outputFormat, where, decimal } = flags;
  return {
    format,
    column,
    sheet,
    charset: encoding,
    json,
    urls,
    addColumn,
    invalid,
    outputFormat,
    where,
    decimal,
    ...reporter.hooks(flags),
  };
}

export function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())];
}

/** Makes it an error to give a flag twice, unless it gathers a list. The parser alone would keep the last value. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    let isGiven = false;
    command.on(`option:${option.name()}`, () => {
      if (isGiven && !Array.isArray(command.getOptionValue(option.attributeName())))
        throw usageError(`${option.long} is given twice, and takes one value`);
      isGiven = true;
    });
  }
}
