import type { ProblemCode } from "../syntax/core/codes.js";
import type { Identifier } from "../syntax/uri/identifier.js";
import type { Block } from "./block.js";
import { ListError } from "./error.js";
import type { Input } from "./input/input.js";
import type { Origin, Row } from "./row.js";

/**
 * Something to tell the user, which does not stop the job.
 *
 * @example
 * const notes: Note[] = [];
 * await readList("Page,Views\nhttps://example.com/,7", { onNote: (note) => notes.push(note) }).next();
 * notes.map(({ code }) => code); // => ["column-chosen"]
 */
export interface Note {
  file: string;
  /** `line` and `column` count from 1. */
  line: number;
  column: number;
  /** A `ProblemCode` for an invalid row, or else one of the codes in docs/reference/formats.md. */
  code: string;
  message: string;
}

// biome-ignore format: a list
/**
 * The formats that a list may have (docs/reference/formats.md).
 *
 * @example
 * const format: FormatName = "csv";
 * (await readList("https://example.com/,7", { format }).next()).value.url; // => "https://example.com/"
 */
export type FormatName = "lines" | "csv" | "tsv" | "jsonl" | "cdx" | "log" | "json" | "xml" | "html" | "warc" | "xlsx" | "parquet";

/**
 * The formats that the rows of any list can be written in (docs/reference/formats.md).
 *
 * @example
 * const outputFormat: OutputFormat = "jsonl";
 * (await rewrite("examples/export.csv", { write() {} }, (url) => url, { outputFormat })).written; // => 4
 */
export type OutputFormat = "csv" | "tsv" | "jsonl" | "xlsx" | "parquet" | "sitemap";

/**
 * How to read a list.
 *
 * @example
 * const rows = readList('{"page": {"href": "https://example.com/"}}', { column: "page.href" });
 * (await rows.next()).value.url; // => "https://example.com/"
 */
export interface ReadOptions {
  /** By default it follows from the name's extension, or from how the content starts. */
  format?: FormatName | undefined;
  /** The column that holds the identifier: a name, a number from 1, or in JSON a dotted path. */
  column?: string | number | undefined;
  /** The charset, if it is not UTF-8 and there is no byte order mark. */
  charset?: string | undefined;
  /** The base URL for the relative links of a page, and for the request targets of an access log. */
  base?: Identifier | undefined;
  onNote?: ((note: Note) => void) | undefined;
}

export type CommonOptions = Omit<ReadOptions, "format">;

/** Further options for a format's reader, which only the jobs and the command set. */
export interface OpenOptions extends CommonOptions {
  /** A name in the table of formats/index.ts. */
  format?: string | undefined;
  /** `format`, or else the format that the file's name stands for. `openList` sets it for the readers. */
  promisedFormat?: string | undefined;
  /** With this, a cell that holds only a host name counts as a URL, and not as a heading. */
  defaultScheme?: string | undefined;
  /** Lets a job pick the identifier's column from the header's names. `column` overrides it. */
  pickColumn?: ((names: readonly string[]) => string | undefined) | undefined;
  /** This column is not the identifier's, unless `column` says so. */
  baseColumn?: string | number | undefined;
  /** The rows are any text, as for `urikit encode`, so the format is not guessed from the content. */
  holdsText?: boolean | undefined;
  /** Files named .nt and .nq are read as statements. */
  readsStatements?: boolean | undefined;
  /** Rows will not be written out again, so bulky parts that hold no link may be left out. */
  isBrief?: boolean | undefined;
  /** Other columns will be asked for by name, so it is worth waiting for rows that show them all. */
  needsColumns?: boolean | undefined;
  /**
   * A workbook's rows will be written in a format with types, so text that looks like a number must be marked as text.
   */
  marksText?: boolean | undefined;
  /** Files that have no columns ignore `column`, where they would otherwise be refused. */
  mayLackColumns?: boolean | undefined;
  /** The source was a string, so any charset that the document declares must be ignored. */
  isDecoded?: boolean | undefined;
  /** The output will replace this file, so the lines above the header must be kept. */
  isInPlace?: boolean | undefined;
}

/** How a file was saved. An output file that is made from it is saved in the same way. */
export interface Saved {
  /** The file's format, if its rows are written in a different format. */
  readonly convertedFrom: string | undefined;
  /** Whether the output needs a byte order mark. Without one, Excel does not read a table as UTF-8. */
  readonly needsMark: boolean;
  readonly lineEnd: string;
}

/** A record, and where it stands in its file. */
export interface Placed {
  readonly text: string | Uint8Array;
  readonly line: number;
  readonly column: number;
  /**
   * The span of the identifier in the record's bytes. It is given only if the identifier needs no unescaping and the
   * record has no fault, so that the kernel can key it without a `Row`. A line of a plain list needs no span.
   */
  readonly identifier?: readonly [start: number, end: number] | undefined;
}

/** Records that follow one another in a text, and are yet to be split. */
export interface ListText {
  readonly input: Input;
  readonly firstLine: number;
  /** Called with the last row if it has no line end, and so may have been cut off. */
  readonly onLastRow?: ((row: Row) => void) | undefined;
  /** Called at the end, with the number of the line after the last. */
  readonly onEnd?: ((line: number) => void) | undefined;
}

/** An `onLastRow` that takes the file as cut off if its last row has this problem. */
export function cutOffBy(code: ProblemCode): ListText["onLastRow"] {
  return ({ problem, file, line }) => {
    if (problem?.code === code) throw new ListError("damaged", `${file}:${line}:1: the file is cut off in this row`);
  };
}

/** An open list. Its records come in the form that they are written back in. */
export interface List {
  readonly origin: Origin;
  /** The names of the columns, for a format that has no header. */
  readonly names?: readonly string[] | undefined;
  /** The file holds nothing but white space. */
  readonly isEmpty?: boolean | undefined;
  /** The lines above the header, as written. */
  readonly titles?: Uint8Array | undefined;
  readonly saved?: Saved | undefined;
  /** Records that the format has picked out itself, as from a sitemap. They come before those of `text`. */
  readonly records?: AsyncIterable<readonly Placed[]> | Iterable<readonly Placed[]> | undefined;
  /**
   * Like `records`, but without an object for each record. A block is valid until the next block is asked for. Its
   * `LOCATED` rows need not be checked for UTF-8, since the kernel declines any row that is not UTF-8.
   */
  readonly blocks?: AsyncIterable<Block> | undefined;
  readonly text?: ListText | undefined;
  /** The rest of the file, if it goes on under another layout. Call this only after the list has been read. */
  readonly next?: (() => List | undefined) | undefined;
}

/** What each file of formats/ exports. */
export type Open = (input: Input, options: OpenOptions) => Promise<List>;
