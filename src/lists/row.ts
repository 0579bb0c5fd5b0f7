import type { Problem } from "../syntax/core/problem.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { concat, decode, isUtf8, restorerOf } from "./bytes.js";
import type { Decimal } from "./figures.js";
import type { Layout } from "./formats/layout.js";

export type Fault = Pick<Problem, "code" | "message">;

/** Where a record has its identifier. */
export interface Cell {
  /** The record as it is written back. */
  readonly text: string;
  /** The identifier. It is empty if there is a fault, or if the record is of a kind that has none. */
  readonly url: string;
  /** The span of `text` that is replaced when the identifier is rewritten. */
  readonly start: number;
  readonly end: number;
  /** Where the identifier starts in the record as it was read. */
  readonly offset: number;
  readonly fault?: Fault | undefined;
  /** The record says how later records are read, so no job may leave it out. */
  readonly isDirective?: boolean;
}

/** Where a record ends without its line end, where the next starts, and how many lines lie between the two starts. */
export interface Cut {
  readonly end: number;
  readonly next: number;
  readonly lines: number;
}

/** A record's fields in the order of its layout's names, and any text that it has before or after those. */
export interface Fields {
  readonly values: readonly string[];
  readonly extra?: string | undefined;
}

/**
 * How to split, read and edit the records of one format. It is built from a `Layout` alone, so any thread can make it.
 */
export interface Syntax {
  /** Finds the end of the record at `start`. Undefined if the bytes end first; `isLast` says that no more will come. */
  cut(bytes: Uint8Array, start: number, isLast: boolean): Cut | undefined;
  /** Null for a record that is blank. */
  read(text: string, bytes: Uint8Array): Cell | null;
  /** Quotes or escapes an identifier so that it can replace `old`, the text of its cell in `record`. */
  spell(url: string, old: string, record?: string): string;
  /** The value of another column. */
  cell?(name: string, row: Row): string | undefined;
  /** Every syntax of a `FieldsLayout` has this. Undefined for a comment. */
  fields?(row: Row): Fields | undefined;
  /** Whether the cell of the named column is in quotes. */
  isQuoted?(name: string, row: Row): boolean;
  /** The record with one more column. */
  append?(text: string, name: string, value: string | null): string;
  /** Edits records that are not text. Their `text` is empty, and the span of their `Cell` counts bytes. */
  readonly binary?: {
    replace(bytes: Uint8Array, cell: Cell, url: string): Uint8Array;
    append(bytes: Uint8Array, value: string | null): Uint8Array;
  };
}

/** What the rows of one list share. */
export interface Origin {
  readonly file: string;
  readonly layout: Layout;
  readonly syntax: Syntax;
  /** The header's bytes as written, and the column names in it. */
  readonly header?: { readonly bytes: Uint8Array; readonly names: readonly string[] } | undefined;
  /** The decimal mark, if the user gave one for this list alone. */
  readonly decimal?: Decimal | undefined;
}

/** The formats that rows are written back in. */
type RowFormat = "lines" | "csv" | "tsv" | "jsonl" | "cdx" | "log";

// biome-ignore format: a table
export const ROW_FORMATS: Record<Layout["format"], RowFormat> = {
  lines: "lines", arguments: "lines", nt: "lines", warc: "lines", csv: "csv", tsv: "tsv", jsonl: "jsonl",
  cdx: "cdx", cdxj: "cdx", "crawl.log": "log", "access log": "log", w3c: "log", alb: "log", elb: "log",
  "json log": "log", parquet: "jsonl",
};

/** The cell of a record that cannot be read. Such a record is passed on as it came. */
export function faulty(text: string, code: Fault["code"], message: string): Cell {
  return { ...withoutUrl(text), fault: { code, message } };
}

/** The cell of a record that rightly has no identifier, such as a comment. */
export function withoutUrl(text: string): Cell {
  return { text, url: "", start: 0, end: 0, offset: 0 };
}

const NOT_UTF_8: Fault = {
  code: "invalid-utf-8",
  message: "the identifier is not UTF-8; name its charset with `charset`, such as windows-1252",
};

const NO_LINES: readonly string[] = [];

const ABOVE_HEADER: Fault = { code: "row-malformed", message: "this row stands above the header" };

/**
 * One record of a list, as `readList` gives it.
 *
 * @example
 * const { value: row } = await readList("Title;URL\nHome;https://example.com/").next();
 * [row.url, row.text, row.line, row.cell("title")]; // => ["https://example.com/", "Home;https://example.com/", 2, "Home"]
 */
export class Row {
  /** The identifier as written, without white space around it. Empty if the row has none. */
  readonly url: string;
  /** The whole row, in the format that its list is written back in. */
  readonly text: string;
  readonly file: string;
  /** Where the identifier starts, counting from 1. In a binary format or JSON, `line` is the record's number. */
  readonly line: number;
  readonly column: number;
  /** Why the row could not be read, or undefined. A row that was read may still have an invalid `url`. */
  readonly problem: Pick<Problem, "code" | "message"> | undefined;
  readonly #origin: Origin;
  readonly #bytes: Uint8Array;
  readonly #cell: Cell;
  readonly #isVerbatim: boolean;
  readonly #isUtf8: boolean;

  /**
   * The row of a record that starts at this line and column, or null if it is blank. `text` is its bytes, decoded.
   * @internal
   */
  static read(origin: Origin, bytes: Uint8Array, line: number, column: number, text?: string): Row | null {
    const written = origin.syntax.binary ? "" : (text ?? decode(bytes));
    const cell = origin.syntax.read(written, bytes);
    return cell && new Row(origin, bytes, written, cell, line, column);
  }

  /** Not callable: rows come from `readList`. */
  constructor(...none: never);
  /** @internal */
  constructor(origin: Origin, bytes: Uint8Array, written: string, cell: Cell, line: number, column: number);
  constructor(origin: Origin, bytes: Uint8Array, written: string, cell: Cell, line: number, column: number) {
    const linesBefore =
      cell.offset > 0 && (written.includes("\n") || written.includes("\r"))
        ? written.slice(0, cell.offset).split(/\r\n?|\n/)
        : NO_LINES;
    const isOnLaterLine = linesBefore.length > 1 && !origin.layout.countsRecords;
    this.url = cell.url;
    this.text = cell.text;
    this.file = origin.file;
    this.line = isOnLaterLine ? line + linesBefore.length - 1 : line;
    this.column = isOnLaterLine ? 1 + (linesBefore.at(-1) as string).length : column + cell.offset;
    this.#isUtf8 = !written.includes("\uFFFD") || isUtf8(bytes);
    const fault = line < (origin.layout.headerLine ?? 0) ? ABOVE_HEADER : cell.fault;
    this.problem = !this.#isUtf8 && cell.url.includes("\uFFFD") ? NOT_UTF_8 : fault;
    this.#origin = origin;
    this.#bytes = bytes;
    this.#cell = cell;
    this.#isVerbatim = cell.text === written;
  }

  /** The format that `text` is in. The rows of a sitemap or a page are `lines`, and those of a JSON array `jsonl`. */
  get format(): RowFormat {
    return ROW_FORMATS[this.#origin.layout.format];
  }

  /** The header of its list as written, if there is one. It goes above the rows' `text`. */
  get header(): string | undefined {
    return this.#origin.header && decode(this.#origin.header.bytes);
  }

  /** `text` with another identifier, quoted or escaped as its format needs. Nothing else in it is respelled. */
  textWith(identifier: Identifier): string {
    const url = textOf(identifier);
    const { text, start, end } = this.#cell;
    if (url === this.url) return text;
    if (this.url === "" && this.#origin.layout.kind !== "lines") throw new TypeError("the row has no identifier");
    return text.slice(0, start) + this.#origin.syntax.spell(url, text.slice(start, end), text) + text.slice(end);
  }

  /**
   * `textWith` for the output, in which the other cells keep their bytes whatever their charset.
   * @internal
   */
  bytesWith(url: string): string | Uint8Array {
    const { binary } = this.#origin.syntax;
    if (binary) return url === this.url ? this.#bytes : binary.replace(this.#bytes, this.#cell, url);
    if (this.#isUtf8) return this.textWith(url);
    const { text, start, end } = this.#cell;
    const restore = restorerOf(this.#bytes);
    const cell = this.#origin.syntax.spell(url, text.slice(start, end), text);
    return concat([restore(text.slice(0, start)), restore(cell), restore(text.slice(end))]);
  }

  /**
   * The row for the output, with a new last column. A null `value` leaves the new cell empty.
   * @internal
   */
  bytesWithColumn(name: string, value: string | null): string | Uint8Array {
    const { syntax } = this.#origin;
    if (syntax.binary) return syntax.binary.append(this.#bytes, value);
    return this.#restore(syntax.append?.(this.text, name, value) ?? this.text);
  }

  /**
   * The row for the output, as it came.
   * @internal
   */
  get written(): string | Uint8Array {
    return this.isVerbatim ? this.#bytes : this.#restore(this.text);
  }

  #restore(text: string): string | Uint8Array {
    return this.#isUtf8 ? text : restorerOf(this.#bytes)(text);
  }

  /**
   * An identifier that is not UTF-8, as it was written.
   * @internal
   */
  get urlBytes(): Uint8Array {
    const restore = restorerOf(this.#bytes);
    // The restorer works through the record in order, so it must first pass what stands before the identifier.
    restore(this.text.slice(0, this.#cell.start));
    return restore(this.url.replace(/[\r\n]+/g, " "));
  }

  /** The value of another column, by its name in any letter case, its number from 1, or in JSON its dotted path. */
  cell(column: string | number): string | undefined {
    return this.#origin.syntax.cell?.(String(column), this);
  }

  /** @internal */
  get isUtf8(): boolean {
    return this.#isUtf8;
  }

  /** @internal */
  get isDirective(): boolean {
    return this.#cell.isDirective === true;
  }

  /** @internal */
  get origin(): Origin {
    return this.#origin;
  }

  /**
   * The record's bytes as they were read. If another cell is not UTF-8, `text` has U+FFFD where these have the
   * original.
   */
  get bytes(): Uint8Array {
    return this.#bytes;
  }

  /**
   * Whether the row is written back as exactly its `bytes`.
   * @internal
   */
  get isVerbatim(): boolean {
    return this.#isVerbatim || this.problem === NOT_UTF_8;
  }
}
