// Rows in another format than the one they came in, and rows that a job makes.
import type { RowContext, RowProblem } from "../context.js";
import { inQuotes, ListError } from "../error.js";
import { FORMATS, type OutputFormat } from "../formats/index.js";
import type { Layout } from "../formats/layout.js";
import type { Row } from "../row.js";
import { cellsOf, namesOf } from "./cells.js";
import { heldLine } from "./held.js";
import { type LinePlan, planOf, type Step } from "./plan.js";
import { urlNameOf } from "./url-name.js";
import { type Cells, distinctNames, type Value, type Writer } from "./values.js";

const URL_ONLY = ["url"];

/** Makes the lines of one output format. Any thread can make one. */
export class Conversion {
  readonly format: OutputFormat;
  /** Undefined for a format that can be written only once all its rows are known. */
  readonly writer: Writer | undefined;
  readonly #addColumn: string | undefined;
  readonly #context: RowContext;
  readonly #headers = new WeakMap<Layout, readonly string[]>();

  static async to(format: OutputFormat, addColumn: string | undefined, context: RowContext): Promise<Conversion> {
    return new Conversion(format, await FORMATS[format].loadWriter?.(), addColumn, context);
  }

  private constructor(
    format: OutputFormat,
    writer: Writer | undefined,
    addColumn: string | undefined,
    context: RowContext,
  ) {
    this.format = format;
    this.writer = writer;
    this.#addColumn = addColumn;
    this.#context = context;
  }

  /**
   * The output's column names for a list's rows, or for bare identifiers if there is no `layout`. Undefined if each row
   * has its own names.
   */
  headerOf(layout?: Layout): readonly string[] | undefined {
    if (layout === undefined) return URL_ONLY;
    const names = namesOf(layout);
    if (names === undefined || this.#addColumn === undefined) return names;
    if (!this.#headers.has(layout)) this.#headers.set(layout, distinctNames([...names, this.#addColumn]));
    return this.#headers.get(layout);
  }

  /**
   * Whether rows must be held back as cells (held.ts), because the format needs all rows or the header is not yet
   * known.
   */
  holds(header: readonly string[] | undefined): boolean {
    return this.writer === undefined || (this.writer.header !== undefined && header === undefined);
  }

  /** A whole row. Its result goes in the added column, or else in the identifier's place. */
  row(row: Row, result?: string): string | undefined {
    this.requireUtf8(row);
    const cells = cellsOf(row, this.#addColumn === undefined ? result : undefined);
    if (cells === undefined) return undefined;
    const header = this.headerOf(row.origin.layout);
    return this.#line(this.#addColumn === undefined ? cells : this.#added(row, cells, result), header, row);
  }

  /**
   * The work of `row` as a plan for the kernel, with the key as the result. A JSON object fits only if it has exactly
   * these `members`.
   */
  planFor(layout: Layout, hasResult: boolean, members: readonly string[] | undefined): LinePlan | undefined {
    const names = members ?? namesOf(layout);
    if (names === undefined || this.writer?.textsAround === undefined) return undefined;
    const isAdded = this.#addColumn !== undefined;
    if (layout.kind === "json" && hasResult && (isAdded || layout.path.length !== 1)) return undefined;
    const texts = this.writer.textsAround(this.headerOf(layout) ?? names);
    const urlName = layout.kind === "json" ? (layout.path[0] as string) : urlNameOf(layout);
    const replaced = hasResult && !isAdded ? names.indexOf(urlName) : undefined;
    if (replaced === -1) return undefined;
    const stepsFor = (column: number): Step[] => {
      const text = texts[column] as string;
      return column === replaced
        ? [
            ["key", text],
            ["skip", ""],
          ]
        : [["cell", text]];
    };
    const last = texts.slice(names.length).map((text, index): Step => [isAdded && index === 0 ? "key" : "text", text]);
    return planOf(layout, names, this.writer.delimiter, stepsFor, last);
  }

  /** The line for a row's identifier or result alone. For a sitemap, it is first made into a full URL. */
  identifier(url: string, row: Row): string {
    const text = this.format === "sitemap" ? this.#context.fullUrlOf(url, row) : url;
    return this.#line({ names: URL_ONLY, values: [{ type: "string", text }] }, URL_ONLY, row);
  }

  /** The work of `identifier` as a plan for the kernel, for rows whose result is their key. */
  planForKeys(): LinePlan | undefined {
    const [before, after = ""] = this.writer?.textsAround?.(URL_ONLY) ?? [];
    if (before === undefined) return undefined;
    return {
      from: "",
      to: this.writer?.delimiter,
      steps: [
        ["key", before],
        ["text", after],
      ],
    };
  }

  /** The identifier of an invalid row alone, if it has one. */
  invalid(row: Row, problemOf: () => RowProblem): string | undefined {
    if (this.format === "sitemap") {
      const advice = 'a sitemap cannot hold an invalid row; `invalid: "drop"` leaves it out';
      throw new ListError("unwritable", `${row.file}:${row.line}: ${problemOf().message}; ${advice}`);
    }
    if (row.problem?.code === "invalid-utf-8") this.requireUtf8(row);
    return row.url === "" ? undefined : this.identifier(row.url, row);
  }

  /** A row that a job has made. A sitemap gets only its `url`. */
  made(cells: Cells, header: readonly string[] | undefined, url: string | undefined): string {
    if (this.format !== "sitemap") return this.#line(cells, header);
    if (url === undefined)
      throw new ListError("wrong-option", "these rows have no URL, so they cannot be written as a sitemap");
    return this.#line({ names: URL_ONLY, values: [url] }, URL_ONLY);
  }

  /** Throws unless a row is UTF-8. Other bytes can be copied within the row's own format, but cannot be converted. */
  requireUtf8(row: Row): void {
    if (row.isUtf8) return;
    const { file, line } = row;
    const advice = "name its charset with `charset`, such as windows-1252";
    throw new ListError("unwritable", `${file}:${line}: this row is not UTF-8, which ${this.format} needs; ${advice}`);
  }

  #line(cells: Cells, header: readonly string[] | undefined, row?: Row): string {
    try {
      return this.holds(header) ? heldLine(cells, header) : (this.writer as Writer).line(cells);
    } catch (error) {
      if (row === undefined || !(error instanceof ListError)) throw error;
      throw new ListError(error.code, `${row.file}:${row.line}: ${error.message}`);
    }
  }

  /** The added column follows those of the header, so a row that is too wide has its other cells after it. */
  #added({ file, line, origin }: Row, { names, values }: Cells, result: string | undefined): Cells {
    const name = this.#addColumn as string;
    const known = namesOf(origin.layout);
    const value: Value = result === undefined ? null : { type: "string", text: result };
    if (names === known) return { names: this.headerOf(origin.layout) as string[], values: [...values, value] };
    if (names.includes(name))
      throw new ListError(
        "wrong-option",
        `${file}:${line}: \`addColumn\`: there is a column ${inQuotes(name)} already`,
      );
    const place = known?.length ?? names.length;
    return { names: names.toSpliced(place, 0, name), values: values.toSpliced(place, 0, value) };
  }
}
