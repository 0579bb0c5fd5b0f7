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
  /** `check` also accepts "nt", for N-Triples. */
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

export const IDENTIFIERS_HELP = "the URLs themselves; for a file of them, use -f (default: read standard input)";
export const FILES_HELP = "lists of URLs, in any format that --format names (default: standard input)";

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Give a whole number of 1 or more.");
  return Number(value);
}

/** An error for wrong flags or arguments. It ends the command with status 2. */
export function usageError(message: string): ListError {
  return new ListError("wrong-option", message);
}

export function addFileFlags(command: Command): Command {
  return command
    .option("-f, --file <file>", 'read this file; "-" is standard input (repeatable)', repeated)
    .option(
      "--encoding <charset>",
      "the charset of the input, unless it starts with a byte order mark (default: utf-8)",
    )
    .option(
      "-o, --output <file>",
      "write to this file; it is replaced only at the end, so it may also be an input (default: standard output)",
    )
    .option("--json", "write JSON Lines: one JSON object on each line")
    .option("-q, --quiet", "count the invalid rows at the end, instead of reporting each one");
}

export function addListFlags(command: Command, formats: readonly string[] = FORMAT_NAMES): Command {
  return addFileFlags(command)
    .addOption(
      new Option(
        "--format <format>",
        "the format of the input (default: detected from its extension or content)",
      ).choices(formats),
    )
    .option(
      "--column <name|number>",
      "the column or JSON path that holds the URLs (default: one with a name such as url, else the only one with URLs)",
    )
    .option(
      "--sheet <name|number>",
      "the sheet of a workbook, or the file in a zip, to read (default: the first that has URLs)",
    )
    .option(
      "--where <condition>",
      "use only rows that meet a condition, such as 'Status=200'; the operators are = != < <= > >=, and ~ !~ for a regex (repeatable)",
      repeated,
    )
    .addOption(
      new Option(
        "--decimal <mark>",
        "whether the decimal mark of numbers such as 1,234 is a point or a comma (default: inferred from the file)",
      ).choices(["point", "comma"]),
    );
}

/** Changes one of the command's flags so that it can be given more than once. Completion looks for "(repeatable)". */
export function repeatable(command: Command, flag: string, description?: string): Command {
  const option = command.options.find(({ long }) => long === flag) as Option;
  const parse = option.parseArg ?? String;
  const gather = (value: string, earlier?: string[]): string[] => repeated(parse(value, ""), earlier);
  option.argParser(gather).description =
    description ?? `${option.description}; give it once for all files, or once for each (repeatable)`;
  return command;
}

/** Lets `--column` and `--sheet` be given once for each file. */
export function forEachFile(command: Command): Command {
  return repeatable(repeatable(command, "--column"), "--sheet");
}

export function addReadingFlags(command: Command, defaultStandard = "auto", formats?: readonly string[]): Command {
  return addListFlags(command, formats)
    .option(
      "--standard <id>",
      `the standard to parse by, from "urikit standards"; auto is the URL Standard of browsers, except for schemes that it would damage (default: ${defaultStandard})`,
    )
    .option("--base <url>", "resolve relative URLs against this URL")
    .option("--base-column <name|number>", "resolve each row's URL against the URL in this column")
    .option(
      "--default-scheme <scheme>",
      "add this scheme, such as https, to input that starts with a host name",
      schemeFlag,
    );
}

export function addInvalidFlag(
  command: Command,
  description = "keep or drop the rows that are invalid, and exit 0 (default: keep them, and exit 1)",
): Command {
  return command.addOption(new Option("--invalid <choice>", description).choices(["keep", "drop"]));
}

export function addStrictFlag(command: Command, invalidHelp?: string): Command {
  return addInvalidFlag(command, invalidHelp).option("--strict", "treat a URL that has a warning as invalid");
}

export function addThreadsFlag(command: Command): Command {
  return command.option(
    "--threads <count>",
    "how many threads to use (default: chosen by the size of the input and the number of cores)",
    wholeNumber,
  );
}

export function addOutputFormatFlag(command: Command, usual = "that of the input"): Command {
  const description = `the format to write (default: from the extension of --output, else ${usual})`;
  return command.addOption(new Option("--output-format <format>", description).choices(OUTPUT_FORMATS));
}

export function addUrlsFlag(command: Command): Command {
  return addOutputFormatFlag(command).option(
    "--urls",
    "print only the URLs, without the other columns; the files may then differ in format",
  );
}

/** Adds the output flags of the commands that give a result for each row. */
export function addResultFlags(command: Command): Command {
  return addUrlsFlag(command).option(
    "--add-column <name>",
    "put the result in a new column of this name, instead of replacing the URL",
  );
}

function schemeFlag(value: string): string {
  const scheme = value.replace(/:(?:\/\/)?$/, "");
  if (schemeOf(`${scheme}:`) !== scheme) throw new InvalidArgumentError("Give a scheme, such as https.");
  return scheme;
}

/** The files given as arguments and with `-f`, or standard input if there are none. */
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

/** Makes it an error to give a flag twice, unless it is repeatable. commander would silently keep the last value. */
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
