import { AUTO } from "../api/full-edition.js";
import { parseIn, tryParseIn } from "../api/parsing.js";
import { UriError } from "../syntax/core/error.js";
import type { Problem } from "../syntax/core/problem.js";
import { checkDefaultScheme, spanInInput, withDefaultScheme } from "../syntax/uri/default-scheme.js";
import { type Options, read } from "../syntax/uri/read.js";
import { schemeOf } from "../syntax/uri/split.js";
import { ListError } from "./error.js";
import { requireOne } from "./formats/columns.js";
import { whyNotAUrl } from "./not-a-url.js";
import type { Origin, Row } from "./row.js";

/**
 * How the rows of a list become identifiers, besides the options of `parse`.
 *
 * @example
 * keyOf("Example.com/a", { defaultScheme: "https" }); // => "https://example.com/a"
 */
export interface RowOptions extends Options {
  /** The column that holds each row's own base URL. A row whose cell is empty uses `base`. */
  baseColumn?: string | number | undefined;
}

/** Why a row is invalid. `start` and `end` are offsets in the row's identifier. */
export type RowProblem = Pick<Problem, "code" | "start" | "end" | "message">;

/** Turns a row into what a parser takes, by the conventions that all jobs share. */
export class RowContext<O extends RowOptions = RowOptions> {
  /**
   * The options, with `base` parsed. The constructor checks them once, so that a bad option does not fail every row.
   */
  readonly options: O;
  /** The URL Standard's parser takes tabs and line breaks out, which would glue two cells or two URLs together. */
  readonly #strips: boolean;
  /** Whether the rows are meant as URLs, so that one that looks like something else is invalid. */
  readonly #wantsUrls: boolean;

  /**
   * `rows` says what to expect: `urls`; any `text`; or URLs to be `fixed` by a check, which reports doubtful text
   * itself.
   */
  constructor(options: O, rows: "urls" | "fixed" | "text" = "urls") {
    const { standard, base } = options;
    checkDefaultScheme(options.defaultScheme);
    const definition = AUTO.standard(standard);
    this.#strips = rows !== "text" && (definition.id === "whatwg" || definition.id === "auto");
    this.#wantsUrls = rows === "urls";
    try {
      const absolute = !definition.allowsRelativeBase;
      this.options = { ...options, base: base === undefined ? undefined : parseIn(AUTO, base, { standard, absolute }) };
    } catch (error) {
      throw error instanceof UriError
        ? new ListError("wrong-option", `\`base\`: ${error.code}: ${error.message}`)
        : error;
    }
  }

  inputOf(url: string): string {
    return withDefaultScheme(url, this.options.defaultScheme);
  }

  optionsOf(row: Row): O {
    const { options } = this;
    // A bad base does no harm to a row that needs none.
    if (options.baseColumn === undefined || /^[a-z][a-z\d+.-]*:\/\//i.test(row.url)) return options;
    const cell = row.cell(options.baseColumn)?.trim();
    const { file, layout } = row.origin;
    if (cell === undefined && layout.kind === "table" && layout.names)
      requireOne(file, layout.names, options.baseColumn, "`baseColumn`");
    if (!cell) return options;
    const base = this.inputOf(cell);
    return { ...options, base: read(AUTO.standard(options.standard), base, { base: options.base }) ?? base };
  }

  /** The problem that keeps a row from being parsed at all, or undefined. */
  problemOf(row: Row): RowProblem | undefined {
    const { url, problem } = row;
    if (problem !== undefined) return { ...problem, start: 0, end: 0 };
    return this.problemIn(url, row.origin.layout);
  }

  /** Like `problemOf`, for a bare identifier. It has no `layout` if it does not come from a list. */
  problemIn(url: string, layout?: Origin["layout"]): RowProblem | undefined {
    // These three searches take half the time of the regex.
    const mayBreak = url.includes("\t") || url.includes("\n") || url.includes("\r");
    const index = mayBreak && this.#strips && layout?.format !== "nt" ? url.trim().search(/[\t\n\r]/) : -1;
    if (index >= 0) {
      const start = index + url.length - url.trimStart().length;
      const what = url.trim()[index] === "\t" ? "tab" : "line break";
      const advice = what === "tab" && layout?.kind === "lines" ? '; for a table, see `format: "tsv"`' : "";
      return { code: "tab-or-line-break", start, end: start + 1, message: `the identifier holds a ${what}${advice}` };
    }
    // Text that was typed as an argument is taken to be a URL, however odd it looks.
    if (!this.#wantsUrls || (layout?.format === "arguments" && !this.options.strict)) return undefined;
    const input = this.inputOf(url);
    const { standard, base, baseColumn } = this.options;
    const message = whyNotAUrl(input);
    // If the parser rejects the text too, let the parser report it, since its reason is more exact.
    if (message === undefined || (baseColumn === undefined && !tryParseIn(AUTO, input, { standard, base })))
      return undefined;
    return { code: "not-a-url", start: 0, end: url.length, message };
  }

  /** Shifts a problem's span from the parsed text to the row's own text, which lacks the default scheme. */
  locate<T extends RowProblem>(url: string, problem: T): T {
    return spanInInput(url, this.inputOf(url), problem);
  }

  /** A row's identifier or result with the default scheme before it, or resolved against the row's base. */
  fullUrlOf(url: string, row: Row): string {
    const input = this.inputOf(url);
    if (schemeOf(input) !== null) return input;
    const { standard, base } = this.optionsOf(row);
    return read(AUTO.standard(standard), input, { base })?.href ?? input;
  }

  /** The row's identifier as written; but resolved, if it is relative and has a base. */
  absoluteUrlOf(row: Row): string {
    const options = this.optionsOf(row);
    if (options.base === undefined || schemeOf(this.inputOf(row.url)) !== null) return row.url;
    return read(AUTO.standard(options.standard), row.url, { base: options.base })?.href ?? row.url;
  }
}
