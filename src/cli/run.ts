import { statSync } from "node:fs";
import type { ProblemCode } from "../syntax/core/codes.js";
import { UriError } from "../syntax/core/error.js";
import type { Problem } from "../syntax/core/problem.js";
import { prefixFor } from "./default-scheme.js";
import { UsageError } from "./errors.js";
import type { ListFlags } from "./flags.js";
import { type Format, formatOf, LIST_FORMATS } from "./input/format.js";
import { ARGUMENTS, type Batch, PlainRow, type Row } from "./input/row.js";
import { Output } from "./output.js";
import { Progress } from "./progress.js";

type Fault = Pick<Problem, "code" | "start" | "end" | "message">;
export type Handler = (row: Row, input: string) => void;

interface Manner {
  /** The output is the input's list again, so it gets the header and the invalid rows. */
  readonly echoes?: boolean | undefined;
  readonly formats?: readonly Format[];
  /** Hears of each invalid row, besides its being noted. */
  readonly onInvalid?: (code: ProblemCode) => void;
}

/** One run of a command over its rows, with the conventions that all commands share. */
export class Run {
  readonly output = new Output();
  rows = 0;
  invalidRows = 0;
  readonly #flags: ListFlags;
  readonly #echoes: boolean;
  readonly #formats: readonly Format[];
  readonly #onInvalid: Manner["onInvalid"];
  readonly #progress = new Progress();
  #header: string | undefined;

  constructor(flags: ListFlags, { echoes = false, formats = LIST_FORMATS, onInvalid }: Manner = {}) {
    this.#flags = flags;
    this.#echoes = echoes && !flags.json;
    this.#formats = formats;
    this.#onInvalid = onInvalid;
  }

  /** Calls `handle` for each argument, then each row of the files; or, given neither, of standard input. */
  async each(identifiers: readonly string[], handle: Handler): Promise<void> {
    const paths = identifiers.length > 0 && this.#flags.file === undefined ? [] : this.pathsOf([]);
    const rows = identifiers.map((text, index) => new PlainRow(text, ARGUMENTS, index + 1, 1));
    this.#handle({ rows }, ARGUMENTS, handle);
    await this.output.flush();
    for (const path of paths) await this.eachIn(path, handle);
  }

  /** The files given as arguments and by `-f`; or, given none, standard input. */
  pathsOf(files: readonly string[]): string[] {
    const paths = [...files, ...(this.#flags.file ?? [])];
    const formats = new Set(paths.map((path) => this.formatOf(path)));
    if (this.#echoes && formats.size > 1)
      throw new UsageError(
        `the output can have one format, but the files are ${[...formats].join(" and ")}; see --json`,
      );
    return paths.length > 0 ? paths : ["-"];
  }

  async eachIn(path: string, handle: Handler): Promise<void> {
    const { readList } = await import("./input/list.js");
    await this.consume(readList(path, this.formatOf(path), this.#flags), (batch) => this.#handle(batch, path, handle));
  }

  /** Works through a stream, writing the output of each item before it reads the next. */
  async consume<T>(items: AsyncIterable<T>, work: (item: T) => void): Promise<void> {
    try {
      for await (const item of items) {
        work(item);
        this.#progress.hide();
        await this.output.flush();
        this.#progress.show(this.rows);
      }
    } finally {
      this.#progress.hide();
      // What came before a fault is still written.
      await this.output.flush();
    }
  }

  formatOf(path: string): Format {
    return this.#flags.format ?? formatOf(path, this.#formats);
  }

  #handle({ rows, header, notes = [] }: Batch, path: string, handle: Handler): void {
    for (const note of notes) this.output.note(note);
    if (header !== undefined && this.#echoes) {
      if (this.#header === undefined) this.output.result(header);
      else if (this.#header.toLowerCase() !== header.toLowerCase())
        throw new UsageError(`${path}: its header differs from the first file's`);
      this.#header = header;
    }
    this.rows += rows.length;
    for (const row of rows) {
      if (row.fault === undefined) handle(row, this.inputOf(row));
      else this.#refuse(row, { ...row.fault, start: 0, end: 0 });
    }
  }

  /** The text to parse for a row. */
  inputOf({ text }: Pick<Row, "text">): string {
    return prefixFor(text, this.#flags.defaultScheme) + text;
  }

  /** Writes a row's result. `details` go only into JSON. */
  write(row: Row, result: string, details?: object): void {
    if (this.#flags.json) this.output.json({ ...recordOf(row), result, ...details });
    else this.output.result(row.with(result));
  }

  /** The result of `operation`, or undefined once its `UriError` has been dealt with as an invalid row. */
  attempt<T>(row: Row, operation: () => T): T | undefined {
    try {
      return operation();
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      const { code, message } = error;
      const isPlaced = error.input === this.inputOf(row);
      this.#refuse(
        row,
        isPlaced
          ? this.locate(row, { code, message, start: error.start, end: error.end })
          : { code, message, start: 0, end: row.text.length },
      );
      return undefined;
    }
  }

  /** Notes an invalid row, and passes it on so that it does not vanish. */
  #refuse(row: Row, { code, start, end, message }: Fault): void {
    const { invalid, json } = this.#flags;
    this.invalidRows++;
    this.#onInvalid?.(code);
    this.output.note(`${placeOf(row, start)}: ${code}: ${message}${this.hintFor(row, code)}`);
    if (invalid === undefined) process.exitCode = 1;
    if (invalid === "drop") return;
    if (json) this.output.json({ ...recordOf(row), error: { code, start, end, message } });
    else if (this.#echoes) this.output.result(row.with(row.text));
  }

  /** Moves a span from the text that was parsed to the row's own, which lacks the default scheme. */
  locate<T extends Fault>(row: Pick<Row, "text">, fault: T): T {
    const shift = prefixFor(row.text, this.#flags.defaultScheme).length;
    return { ...fault, start: Math.max(0, fault.start - shift), end: Math.max(0, fault.end - shift) };
  }

  hintFor({ file, line, text }: Row, code: string): string {
    if (file === ARGUMENTS && isFile(text)) return ` (to read the file, use -f ${text})`;
    if (code !== "missing-scheme-non-relative-URL") return "";
    if (file !== ARGUMENTS && line === 1 && /^\{|[,;\t]/.test(text))
      return " (for a table or JSON Lines, see --format)";
    return prefixFor(text, "https") ? " (see --default-scheme)" : "";
  }
}

/** Runs a command that turns each identifier into another text. A row that `change` refuses with a `UriError` is invalid. */
export function rewrite(
  identifiers: readonly string[],
  flags: ListFlags,
  change: (input: string) => string,
): Promise<void> {
  const run = new Run(flags, { echoes: true });
  return run.each(identifiers, (row, input) => {
    const result = run.attempt(row, () => change(input));
    if (result !== undefined) run.write(row, result);
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function placeOf({ file, line, column }: Row, offset = 0): string {
  return `${file}:${line}:${column + offset}`;
}

/** The fields that every JSON record about a row starts with. */
export function recordOf({ file, line, text }: Row): { file: string; line: number; input: string } {
  return { file, line, input: text };
}
