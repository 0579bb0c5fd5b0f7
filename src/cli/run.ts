import { statSync } from "node:fs";
import { UriError } from "../core/error.js";
import type { Problem } from "../core/problem.js";
import { prefixFor } from "./default-scheme.js";
import type { ListFlags } from "./flags.js";
import { type Format, LIST_FORMATS } from "./input/format.js";
import { ARGUMENTS, PlainRow, type Row } from "./input/row.js";
import { Output } from "./output.js";

type Fault = Pick<Problem, "code" | "start" | "end" | "message">;

/** One run of a command over its rows, with the conventions that all commands share. */
export class Run {
  readonly output = new Output();
  readonly #flags: ListFlags;
  readonly #formats: readonly Format[];

  constructor(flags: ListFlags, formats = LIST_FORMATS) {
    this.#formats = formats;
    this.#flags = flags;
  }

  /** Calls `handle` for each argument, then each row of the files; or, given neither, of standard input. */
  async each(identifiers: readonly string[], handle: (row: Row, input: string) => void): Promise<void> {
    const files = this.#flags.file ?? (identifiers.length === 0 ? ["-"] : []);
    const handleAll = (rows: readonly Row[]): Promise<void> => {
      for (const row of rows) handle(row, this.inputOf(row));
      return this.output.flush();
    };
    await handleAll(identifiers.map((text, index) => new PlainRow(text, ARGUMENTS, index + 1, 1)));
    for (const path of files) {
      const { readList } = await import("./input/list.js");
      for await (const rows of readList(path, this.#flags, this.#formats)) await handleAll(rows);
    }
  }

  /** Rewrites each row with `change`. A row that it refuses with a `UriError` is invalid. */
  rewrite(identifiers: readonly string[], change: (input: string, row: Row) => string): Promise<void> {
    return this.each(identifiers, (row, input) => {
      const result = this.attempt(row, () => change(input, row));
      if (result === undefined) this.passThrough(row);
      else this.write(row, result);
    });
  }

  /** The text to parse for a row. */
  inputOf({ text }: Pick<Row, "text">): string {
    return prefixFor(text, this.#flags.defaultScheme) + text;
  }

  write(row: Row, result: string): void {
    if (this.#flags.json) this.output.json({ ...recordOf(row), result });
    else this.output.result(row.with(result));
  }

  /** The result of `operation`, or undefined once its `UriError` has been noted against the row. */
  attempt<T>(row: Row, operation: () => T): T | undefined {
    try {
      return operation();
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      this.refuse(row, error.input === this.inputOf(row) ? this.locate(row, error) : wholeRow(row, error));
      return undefined;
    }
  }

  /** Notes an invalid row on stderr, and in the JSON output. */
  refuse(row: Row, { code, start, end, message }: Fault): void {
    this.output.note(`${placeOf(row, start)}: ${code}: ${message}${this.hintFor(row, code)}`);
    if (this.#flags.invalid === undefined) process.exitCode = 1;
    if (this.#flags.json && this.#flags.invalid !== "drop") {
      this.output.json({ ...recordOf(row), error: { code, start, end, message } });
    }
  }

  /** Writes a refused row as it came, so that it does not vanish. */
  passThrough(row: Row, text = row.text): void {
    if (!this.#flags.json && this.#flags.invalid !== "drop") this.output.result(row.with(text));
  }

  /** Moves a span from the text that was parsed to the row's own, which lacks the default scheme. */
  locate<T extends Fault>(row: Pick<Row, "text">, fault: T): T {
    const shift = prefixFor(row.text, this.#flags.defaultScheme).length;
    return {
      ...fault,
      message: fault.message,
      start: Math.max(0, fault.start - shift),
      end: Math.max(0, fault.end - shift),
    };
  }

  hintFor({ file, text }: Row, code: string): string {
    if (file === ARGUMENTS && isFile(text)) return ` (to read the file, use -f ${text})`;
    return code === "missing-scheme-non-relative-URL" && prefixFor(text, "https") ? " (see --default-scheme)" : "";
  }
}

function wholeRow({ text }: Row, { code, message }: Fault): Fault {
  return { code, message, start: 0, end: text.length };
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
