import { AUTO } from "../api/full-edition.js";
import { tryNormalizeIn } from "../api/normalizing.js";
import { visible } from "../meaning/display/visible.js";
import { unknownName } from "../syntax/core/choice.js";
import type { Block } from "./block.js";
import type { BlockEntry } from "./block-entry.js";
import {
  BLANK,
  INVALID,
  KEY_SPAN,
  LOCATED,
  MAX_ROWS,
  NORMAL,
  OWN,
  PASSIVE,
  PLANNED,
  PLANNED_SPAN,
  RECORD_SPAN,
  URL_SPAN,
  VERBATIM,
} from "./block-layout.js";
import { type ByteWriter, decode, type Span } from "./bytes.js";
import type { RowContext, RowProblem } from "./context.js";
import type { Engine, Verdict } from "./engine.js";
import { ListError } from "./error.js";
import { formatNamed, type OutputFormat } from "./formats/index.js";
import type { Keyer } from "./keys/keyer.js";
import type { Conversion } from "./output/conversion.js";
import { type LinePlan, planInFormat } from "./output/plan.js";
import type { Value } from "./output/values.js";
import type { Origin, Row } from "./row.js";

/**
 * How rows are written out. By default they have their list's format and header.
 *
 * @example
 * await dedupe("examples/export.csv", { write: () => {} }, { urls: true }).then(({ kept }) => kept); // => 4
 */
export interface WriteOptions {
  /** The format to write. By default the target's extension names it, or else the rows keep their own. */
  outputFormat?: OutputFormat | undefined;
  /** Only each row's identifier. Lists of different formats may then be mixed. */
  urls?: boolean | undefined;
  /** A JSON record for each row (docs/reference/cli.md). */
  json?: boolean | undefined;
  /** The name of a new column for the result. The identifier's own column is then left unchanged. */
  addColumn?: string | undefined;
  /** By default an invalid row is passed on as it came. */
  invalid?: "keep" | "drop" | undefined;
}

/** `WriteOptions`, and the settings that a job adds. It is plain data, so that it can go to another thread. */
export interface WriterSettings extends WriteOptions {
  /** The output is a report, which has no header and none of the invalid rows. */
  isReport?: boolean | undefined;
  /** The output replaces an input, so it keeps the blank lines too. */
  isInPlace?: boolean | undefined;
  /**
   * `outputFormat` was only inferred from the target's extension, so it is less strict: a .csv file may have any
   * separator.
   */
  isFormatImplied?: boolean | undefined;
  /** The job makes its own rows, with these columns (`RowWriter#made`). They are CSV unless another format is named. */
  columns?: readonly string[] | undefined;
  /** What replaces the identifier of a kept row, or goes in the added column: its key or its normal form. */
  result?: "key" | "normal" | undefined;
}

/** Undefined writes nothing. */
export type Line = string | Uint8Array | undefined;

/** A line, or a function that writes one straight to the end of some bytes. */
export type LineToWrite = Line | ((bytes: ByteWriter) => void);

export function writeLine(bytes: ByteWriter, line: NonNullable<LineToWrite>): void {
  if (typeof line === "function") line(bytes);
  else bytes.write(line);
}

/** Takes lines without their line ends. `order` and `key` let the lines of several outputs be merged in order. */
export interface Output {
  /** How many rows the job has kept, whether or not they were written. */
  keptRows: number;
  readonly isFull: boolean;
  copy(source: DataView, start: number, end: number, order: number, key?: Span): void;
  write(line: LineToWrite, order: number, key?: Span): void;
}

/** An output that only records where each line lies in its block. The engine then gathers the lines in one pass. */
export class Selection implements Output {
  keptRows = 0;
  readonly isFull = false;
  readonly #block: Block;
  readonly #lineEnd: string;
  /** Consecutive lines of text. They are joined and encoded as one span, since each call of the encoder is slow. */
  #texts: string[] = [];
  /** The index of the span for `#texts`. `#joined` counts the lines that have no span of their own. */
  #span = -1;
  #joined = 0;

  constructor(block: Block, lineEnd: string) {
    this.#block = block;
    this.#lineEnd = lineEnd;
  }

  copy(_: DataView, start: number, end: number): void {
    const block = this.#block;
    block.outStarts[block.outLines] = start;
    block.outEnds[block.outLines++] = end;
  }

  write(line: LineToWrite): void {
    if (line === undefined) return;
    const block = this.#block;
    if (typeof line !== "string") {
      this.#fill(block.outLines++, line);
      return;
    }
    if (this.#texts.length === 0 || this.#span !== block.outLines - 1) {
      this.#encode();
      this.#span = block.outLines++;
    }
    this.#texts.push(line);
  }

  /** Copies all the lines into the block's output. */
  gather(engine: Engine): void {
    this.#encode();
    engine.gather(this.#block, this.#lineEnd);
    this.#block.outLines += this.#joined;
  }

  #encode(): void {
    if (this.#texts.length === 0) return;
    this.#joined += this.#texts.length - 1;
    this.#fill(this.#span, this.#texts.join(this.#lineEnd));
    this.#texts = [];
  }

  #fill(span: number, lines: NonNullable<LineToWrite>): void {
    const block = this.#block;
    block.outStarts[span] = block.length;
    writeLine(block, lines);
    block.outEnds[span] = block.length;
  }
}

export function jsonLine(value: object): string {
  return visible(JSON.stringify(value));
}

/** The fields that every JSON record about a row starts with. */
export function recordOf({ file, line, url, text }: Row): { file: string; line: number; input: string } {
  return { file, line, input: url || text };
}

/** Turns rows into lines of output. */
export class RowWriter {
  readonly settings: WriterSettings;
  /** The input's rows are written whole. */
  readonly echoes: boolean;
  /** Undefined unless a format is named. */
  readonly conversion: Conversion | undefined;
  /** Starts as `settings.columns`. A job that learns its columns from its inputs sets this before it makes a line. */
  columns: readonly string[] | undefined;
  /** Later rows may add columns, so the header cannot be written until the last row. */
  hasLateColumns = false;
  /** A row that a job leaves as it is can be copied. */
  readonly #copiesRows: boolean;
  /** The identifier alone is written. */
  readonly #writesUrls: boolean;
  readonly #context: RowContext;
  /** Caches `isInFormat`, which is needed for every row of a list. */
  #last: { origin: Origin; isInFormat: boolean } | undefined;

  static async create(settings: WriterSettings, context: RowContext): Promise<RowWriter> {
    const format = settings.json ? undefined : (settings.outputFormat ?? (settings.columns && "csv"));
    const conversion =
      format && (await (await import("./output/conversion.js")).Conversion.to(format, settings.addColumn, context));
    return new RowWriter(settings, context, conversion);
  }

  private constructor(settings: WriterSettings, context: RowContext, conversion: Conversion | undefined) {
    const {
      urls,
      json,
      addColumn,
      invalid = "keep",
      isReport,
      result,
      outputFormat,
      isFormatImplied,
      columns,
    } = settings;
    if (invalid !== "keep" && invalid !== "drop") throw unknownName("choice", invalid, ["keep", "drop"]);
    if (addColumn !== undefined && (urls || json))
      throw new ListError(
        "wrong-option",
        `\`addColumn\` writes whole rows, so it does not go with \`${urls ? "urls" : "json"}\``,
      );
    this.echoes = !isReport && !urls && !json && columns === undefined;
    const isInPlace = this.echoes && settings.isInPlace;
    this.settings = {
      urls,
      json,
      addColumn,
      invalid,
      isReport,
      result,
      isInPlace,
      outputFormat,
      isFormatImplied,
      columns,
    };
    this.conversion = conversion;
    this.columns = columns;
    this.#copiesRows = this.echoes && addColumn === undefined;
    this.#writesUrls = !isReport && Boolean(urls) && !json;
    this.#context = context;
  }

  get base(): RowContext["options"]["base"] {
    return this.#context.options.base;
  }

  /** Whether a list's rows are already in the output's format, and so need no conversion. */
  isInFormat({ layout, file }: Origin): boolean {
    const format = this.conversion?.format;
    // Converting a JSON log adds its URL as a member. So the log stays unchanged only if it is itself named .jsonl.
    const isLog = layout.kind === "json" && layout.request !== undefined;
    if (format === undefined || (format === layout.format && !isLog)) return true;
    const isAlike = layout.kind === "table" ? format === "csv" || format === "tsv" : format === layout.format;
    return isAlike && Boolean(this.settings.isFormatImplied) && formatNamed(file) === format;
  }

  /** The conversion for a list's rows, or undefined if they are written in their own format. */
  conversionOf(origin: Origin): Conversion | undefined {
    if (this.conversion === undefined || !this.echoes) return this.conversion;
    if (this.#last?.origin !== origin) this.#last = { origin, isInFormat: this.isInFormat(origin) };
    return this.#last.isInFormat ? undefined : this.conversion;
  }

  /** The line of a row that the job has made, with a value for each of `names`. A sitemap gets only `url`. */
  made(values: readonly Value[], url?: string, names = this.columns as readonly string[]): Line {
    return (this.conversion as Conversion).made({ names, values }, this.hasLateColumns ? undefined : this.columns, url);
  }

  /**
   * The plan by which the kernel converts kept rows, if it can. For JSON, `members` are the names that most objects
   * have.
   */
  planFor(origin: Origin, members: readonly string[] | undefined): LinePlan | undefined {
    const { result, addColumn } = this.settings;
    if (this.#writesUrls && this.columns === undefined) return this.conversion?.planForKeys();
    if (!this.echoes || (addColumn !== undefined && result === undefined)) return undefined;
    const conversion = this.conversionOf(origin);
    if (conversion) return conversion.planFor(origin.layout, result !== undefined, members);
    return result === undefined ? undefined : planInFormat(origin.layout, addColumn !== undefined);
  }

  /** Writes a row that a job has kept. Most are copied from their block, and never become a `Row`. */
  keep({ block, index }: BlockEntry, keyer: Keyer, output: Output, order: number): Verdict {
    const flags = block.flags[index] as number;
    const { result } = this.settings;
    const isKeyResult = (flags & OWN) !== 0 || result === "key" || (result === "normal" && (flags & NORMAL) !== 0);
    const { origin } = block;
    let span: number | undefined;
    if (flags & PLANNED && (isKeyResult || (result === undefined && this.echoes))) span = PLANNED_SPAN;
    else if (!this.conversionOf(origin)) span = this.#spanOf(flags, isKeyResult, origin.layout.kind === "lines");
    if (span === undefined) output.write(this.#lineOf(block, index, keyer, isKeyResult), order);
    else
      output.copy(
        block.view,
        block.spans[MAX_ROWS * span + index] as number,
        block.spans[MAX_ROWS * (span + 1) + index] as number,
        order,
      );
    if (!(flags & BLANK)) output.keptRows++;
    return span === undefined || flags & BLANK ? "made" : span;
  }

  /** Which span of a row with these flags can be copied as its line. Undefined if the line must be made. */
  #spanOf(flags: number, isKeyResult: boolean, isPlainList: boolean): number | undefined {
    const { result, isInPlace } = this.settings;
    const isValid = (flags & (INVALID | PASSIVE | BLANK)) === 0;
    const isUnchanged = !isValid || result === undefined || (flags & OWN) !== 0;
    const isDropped = (flags & INVALID) !== 0 && this.settings.invalid === "drop";
    // When a file is rewritten in place, an unchanged row keeps even the white space around it.
    if (flags & BLANK || (isUnchanged && !isDropped && this.#copiesRows && (flags & VERBATIM || isInPlace)))
      return RECORD_SPAN;
    if (isValid && isKeyResult && (this.#writesUrls || (this.#copiesRows && isPlainList))) return KEY_SPAN;
    return isValid && isUnchanged && this.#writesUrls && flags & LOCATED ? URL_SPAN : undefined;
  }

  #lineOf(block: Block, index: number, keyer: Keyer, isKeyResult: boolean): Line {
    const row = block.rowAt(index) as Row;
    if (block.has(index, INVALID)) return this.invalid(row, () => keyer.problemOf(row));
    if (block.has(index, PASSIVE)) return this.passive(row);
    if (this.settings.result !== undefined) {
      const { input, options } = keyer.spellingOf(row);
      return this.result(
        row,
        isKeyResult ? decode(block.keyAt(index)) : (tryNormalizeIn(AUTO, input, options) ?? row.url),
      );
    }
    if (this.settings.json) return jsonLine(Object.assign(recordOf(row), { result: row.url }));
    return this.#writesUrls ? this.#alone(this.#context.absoluteUrlOf(row), row) : this.#asItCame(row);
  }

  /** A row with its result. `details` go only into JSON. */
  result(row: Row, result: string, details?: object): Line {
    const { json, addColumn } = this.settings;
    if (json) return jsonLine(Object.assign(recordOf(row), { result }, details));
    if (!this.echoes) return this.#alone(result, row);
    const conversion = this.conversionOf(row.origin);
    if (conversion) return conversion.row(row, result);
    return addColumn === undefined ? row.bytesWith(result) : row.bytesWithColumn(addColumn, result);
  }

  /** An invalid row is passed on, so that it does not vanish. */
  invalid(row: Row, problemOf: () => RowProblem): Line {
    const { invalid, json } = this.settings;
    if (invalid === "drop") return undefined;
    if (json) {
      const { code, start, end, message } = problemOf();
      return jsonLine({ ...recordOf(row), error: { code, start, end, message } });
    }
    if (this.settings.isReport || this.columns) return undefined;
    if (this.echoes) return this.#asItCame(row);
    if (this.conversion) return this.conversion.invalid(row, problemOf);
    if (row.origin.layout.kind === "lines") return row.written;
    if (row.problem?.code === "invalid-utf-8") return row.urlBytes;
    // Line breaks are replaced, so that each row still gives one line.
    return row.url.replace(/[\r\n]+/g, " ") || undefined;
  }

  /** The line for a row that is not meant to have an identifier, such as a comment. */
  passive(row: Row): Line {
    return this.echoes ? this.#asItCame(row) : undefined;
  }

  #alone(url: string, row: Row): Line {
    return this.conversion?.identifier(url, row) ?? url;
  }

  #asItCame(row: Row): Line {
    const conversion = this.conversionOf(row.origin);
    if (conversion) return conversion.row(row);
    const { addColumn } = this.settings;
    if (addColumn === undefined || (row.problem && row.problem.code !== "identifier-missing")) return row.written;
    return row.bytesWithColumn(addColumn, null);
  }
}
