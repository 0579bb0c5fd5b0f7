import type { AuditOptions } from "../lists/audit.js";
import type { Decimal } from "../lists/figures.js";
import type { ReadOptions } from "../lists/formats/index.js";
import type { KeyOptions } from "../lists/keys/keyer.js";
import { READ_OPTIONS } from "../lists/option-names.js";
import type { WhereOption } from "../lists/where.js";
import type { WriteOptions, WriterSettings } from "../lists/writer.js";
import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import type { InputOptions, OneOrEach } from "./inputs.js";
import type { OutletOptions } from "./outlet.js";
import type { MachineOptions } from "./pool.js";
import type { RuleOptions } from "./rules.js";

/**
 * How far a job has come.
 *
 * @example
 * let last: Progress | undefined;
 * await dedupe("examples/links.txt", { write() {} }, { onProgress: (progress) => void (last = progress) });
 * last?.share; // => 1
 */
export interface Progress {
  /** `reading` the inputs, or then `merging` what did not fit in memory. */
  stage: "reading" | "merging";
  rows: number;
  /** How much of this stage is done, from 0 to 1. Undefined while reading, if an input is a pipe. */
  share: number | undefined;
}

/**
 * The options of every job on files.
 *
 * @example
 * const options: FileOptions = { column: "URL", urls: true };
 * (await dedupe("examples/export.csv", { write() {} }, options)).read; // => 4
 */
export interface FileOptions extends ReadOptions, WriteOptions, MachineOptions {
  /** The sheet of a workbook, or the member of a zip archive: a name, or a number from 1. */
  sheet?: string | number | undefined;
  /** Conditions on other columns, such as `"Status Code=200"`. Other rows are left out first. */
  where?: WhereOption;
  /** The mark before a fraction, where a cell such as 1,234 could mean two numbers. */
  decimal?: Decimal | undefined;
  /** Called between blocks of rows. The job waits for a promise that it gives. */
  onProgress?: ((progress: Progress) => void | Promise<void>) | undefined;
}

/**
 * `FileOptions`, and the options that only urikit's own jobs and its command pass.
 * @internal
 */
export interface RunOptions
  extends Omit<FileOptions, "format">,
    InputOptions,
    OutletOptions,
    WriterSettings,
    AuditOptions {}

/**
 * What a job did.
 *
 * @example
 * const { read, invalid }: Summary = await dedupe("examples/links.txt", { write() {} });
 * [read, invalid]; // => [18, 0]
 */
export interface Summary {
  /** Rows, not counting headers and blank lines. */
  read: number;
  invalid: number;
  /** How many rows were written. For `count`, that is how many keys. */
  written: number;
  /** How many threads worked, including the program's own. */
  threads: number;
}

/** The path of a file, or of several. `"-"` is standard input. */
export type Paths = string | readonly string[];

export function pathsOf(inputs: Paths): readonly string[] {
  return typeof inputs === "string" ? [inputs] : inputs;
}

/** For a job on several lists: `column` and `sheet` are given once for all, or once for each in order. */
export type PerFile<Options> = Omit<Options, "column" | "sheet"> & {
  column?: OneOrEach<string | number>;
  sheet?: OneOrEach<string | number>;
};

/**
 * The options of a job that makes its own table. For such a job, `json` means writing that table as JSON Lines.
 * @internal
 */
export function asTable<O extends WriteOptions>(options: O): O & { columns: string[] } {
  const { json, outputFormat } = options;
  return { ...options, json: false, outputFormat: outputFormat ?? (json ? "jsonl" : undefined), columns: [] };
}

export type FileKeyOptions = Omit<KeyOptions, "rules"> & RuleOptions;

const FILE_OPTIONS = [
  ...READ_OPTIONS,
  ..."sheet outputFormat urls json addColumn invalid threads memory onProgress where decimal".split(" "),
];

/** Throws for an unknown option. A job knows the options that all jobs on files share, and those in `own`. */
export function checkNames(job: string, options: object, own: readonly string[]): void {
  const { onFault: _, onValid: __, beforeWrite: ___, ...given } = options as Record<string, unknown>;
  refuseUnknownOptions(given, [...new Set([...FILE_OPTIONS, ...own])], job);
}

/** The options of a job that computes keys, checked and with its rules loaded. */
export async function withRules<O extends Omit<FileKeyOptions, "by"> & Pick<ReadOptions, "onNote">>(
  job: string,
  options: O,
  own: readonly string[],
): Promise<Omit<O, "rules"> & Omit<KeyOptions, "by">> {
  checkNames(job, options, [...own, "preset", "rule", "skipRule"]);
  if ((options.preset ?? options.rule ?? options.rules ?? options.skipRule ?? options.follow) === undefined)
    return { ...options, rules: undefined };
  const rules = await (await import("./rules.js")).rulesOf(options, options.onNote);
  return { ...options, preset: undefined, rules };
}
