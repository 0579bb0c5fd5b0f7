import { QUOTE } from "../bytes.js";
import type { Input } from "../input/input.js";
import type { OpenOptions } from "../list.js";
import {
  columnsNamed,
  hasAbsoluteUrl,
  holdsUrls,
  isNumber,
  KNOWN_NAMES,
  leftmostWithUrls,
  looksLikeUrl,
} from "./columns.js";
import { recordsOf, type TableRecord } from "./table-scanner.js";

export const CSV_DELIMITERS = [",", ";", "\t", "|"];

/** What the first records of a file look like under one delimiter. */
export interface Shape {
  readonly delimiter: string;
  /** The records above the header, such as a title. Empty ones are left out, here and in `rows`. */
  readonly preamble: TableRecord[];
  readonly header: TableRecord | undefined;
  /** The header has the name that was asked for, or a known one. */
  readonly isNamed: boolean;
  readonly rows: TableRecord[];
  /** The count of cells in the header, or else in the first row; and how many rows have as many. */
  readonly width: number;
  readonly agreeing: number;
}

const filledCells = ({ cells }: TableRecord): number => cells.filter((cell) => cell.trim() !== "").length;
export const cellsOf = (records: readonly TableRecord[]): string[][] => records.map(({ cells }) => cells);

/** A heading such as "page.url" can look like a host, so that counts only among hosts, or where hosts are expected. */
function isData(records: readonly TableRecord[], index: number, { defaultScheme }: OpenOptions): boolean {
  const { cells } = records[index] as TableRecord;
  const below = cellsOf(records.slice(index + 1));
  const fits = (cell: string, column: number): boolean =>
    looksLikeUrl(cell) &&
    (below.length === 0 ||
      cell.includes("/") ||
      (defaultScheme !== undefined && columnsNamed(cell.split(".").slice(-1), KNOWN_NAMES).length === 0) ||
      (holdsUrls(below, column) && !hasAbsoluteUrl(below.map((row) => row[column] ?? ""))));
  return hasAbsoluteUrl(cells) || cells.slice(0, 200).some(fits);
}

/** The index of the first record that has the column's name and heads the data, or -1. */
function namedHeader(records: readonly TableRecord[], isWide: boolean, options: OpenOptions): number {
  const { column } = options;
  const wanted = column === undefined ? KNOWN_NAMES : isNumber(column) ? [] : [`${column}`];
  const names = (index: number): boolean =>
    columnsNamed(records[index]?.cells ?? [], wanted).length > 0 &&
    !isData(records, index, { ...options, defaultScheme: undefined });
  return records.findIndex((record, index) => {
    if (!names(index)) return false;
    // A title may be the word "URL" alone, above the true header; and a row of data may say "link".
    const isAlone = filledCells(record) === 1;
    if (isAlone && names(index + 1)) return false;
    const below = cellsOf(records.slice(index + 1));
    if (columnsNamed(record.cells, wanted).some((at) => holdsUrls(below, at))) return true;
    const isBelowData = records.slice(0, index).some((_, above) => isData(records, above, options));
    return !isBelowData && !(isAlone && isWide && below.length > 0 && !isData(records, index + 1, options));
  });
}

/** The index of the fullest record above the data, or -1. In a wide table, a record of one cell is a title. */
function unnamedHeader(records: readonly TableRecord[], isWide: boolean, options: OpenOptions): number {
  const data = records.findIndex((_, index) => isData(records, index, options));
  if (data >= 0) {
    const counts = records.slice(0, data).map(filledCells);
    const most = Math.max(0, ...counts);
    return most > (isWide ? 1 : 0) ? counts.indexOf(most) : -1;
  }
  // Nothing shows a URL, so the first record is the header, unless the cell asked for could be a reference.
  const first = records.findIndex((record) => !isWide || filledCells(record) > 1);
  const cell = isNumber(options.column) ? records[first]?.cells[Number(options.column) - 1] : undefined;
  return /^\S*?[:/.]\S/.test(cell?.slice(0, 256) ?? "") ? -1 : first;
}

function shapeOf(bytes: Uint8Array, isWhole: boolean, delimiter: string, options: OpenOptions): Shape {
  const records = [...recordsOf(bytes, delimiter.charCodeAt(0), isWhole)].filter((record) => filledCells(record) > 0);
  const isWide = records.filter((record) => filledCells(record) > 1).length * 2 >= records.length;
  const named = namedHeader(records, isWide, options);
  const index = named >= 0 ? named : unnamedHeader(records, isWide, options);
  const rows = records.slice(index + 1);
  const width = (records[index] ?? rows.find((_, at) => isData(rows, at, options)) ?? rows[0])?.cells.length ?? 0;
  const agreeing = rows.filter(({ cells }) => cells.length === width).length;
  return {
    delimiter,
    preamble: records.slice(0, Math.max(0, index)),
    header: records[index],
    isNamed: named >= 0,
    rows,
    width,
    agreeing,
  };
}

/** The shape under the delimiter that shows the column's name, or else under which most rows agree. */
export async function bestShape(input: Input, delimiters: readonly string[], options: OpenOptions): Promise<Shape> {
  const { bytes, isWhole } = await input.sample();
  const rank = ({ isNamed, width, agreeing, header, delimiter }: Shape): number =>
    Number(isNamed) * 1e6 +
    (width > 1 ? 4 * (1 + agreeing) + 6 * Number(header !== undefined) + Number(delimiter === "\t") : 0);
  return delimiters
    .map((delimiter) => shapeOf(bytes, isWhole, delimiter, options))
    .reduce((best, next) => (rank(next) > rank(best) ? next : best));
}

/** Without a header, lines that start with a bare URL and disagree on their count of commas are whole URLs. */
export async function delimitersAreData(input: Input, { header, delimiter, rows, agreeing }: Shape): Promise<boolean> {
  const { bytes } = await input.sample();
  const startsBare = ({ start, cells }: TableRecord): boolean => bytes[start] !== QUOTE && looksLikeUrl(cells[0]);
  return (
    header === undefined &&
    delimiter !== "\t" &&
    agreeing < rows.length &&
    rows.filter(startsBare).length * 2 > rows.length
  );
}

/** A comment, or a title with a comma and a space in it, above lines that may each be one URL. */
function isProse({ header, delimiter, rows }: Shape): boolean {
  const [first = "", ...rest] = header?.cells ?? [];
  const areUrls = rows.every(({ cells }) => looksLikeUrl(cells[0]) && !/\s/.test(cells.join(delimiter).trim()));
  return areUrls && (first.startsWith("#") || rest.some((cell) => cell.startsWith(" ")));
}

/** What a text is that nothing names a table: one if it has a header, or tabs in every row. */
export async function tableOrLines(input: Input, options: OpenOptions): Promise<"csv" | "tsv" | "lines"> {
  const shape = await bestShape(input, CSV_DELIMITERS, options);
  const { delimiter, header, isNamed, rows, width, agreeing } = shape;
  const hasUrls = leftmostWithUrls(cellsOf(rows), width) !== undefined;
  // Alone on its line, "link" may be a relative reference.
  const isHeaded = isNamed
    ? width > 1 || (options.base === undefined && shape.preamble.length === 0)
    : header !== undefined &&
      !isProse(shape) &&
      width > 1 &&
      hasUrls &&
      agreeing * 2 > rows.length &&
      !header.cells.some(looksLikeUrl);
  if (isHeaded) return delimiter === "\t" ? "tsv" : "csv";

  const tabbed = await bestShape(input, ["\t"], options);
  const lines = [...tabbed.preamble, ...(tabbed.header ? [tabbed.header] : []), ...tabbed.rows];
  // A tab that only indents or trails a line is white space.
  if (lines.every(({ cells }) => cells.length > 1) && lines.some((line) => filledCells(line) > 1)) return "tsv";

  const note = (message: string): void =>
    options.onNote?.({ file: input.name, line: 1, column: 1, code: "format-ambiguous", message });
  if (isNamed && shape.preamble.length === 0)
    note("the first line is read as a reference; if it is a header, say --format csv");
  else if ((header === undefined || isProse(shape)) && rows.length > 1 && rows.every(({ cells }) => cells.length > 1))
    note(`every line has a "${delimiter}", and each is read as one URL; if this is a table, say --format csv`);
  return "lines";
}
