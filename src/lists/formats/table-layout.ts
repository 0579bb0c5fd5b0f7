import type { Input } from "../input/input.js";
import type { OpenOptions } from "../list.js";
import { headerAfterBanner, isBanner, laterTableFinder } from "./analytics.js";
import {
  columnsNamed,
  columnsWithUrls,
  hasAbsoluteUrl,
  holdsUrls,
  isNumber,
  isPlaceholder,
  KNOWN_NAMES,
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
  /** The header has the column that was asked for, or a column with a name such as "url". */
  readonly isNamed: boolean;
  readonly rows: TableRecord[];
  /** The number of cells in the header, or else in the first row. `agreeing` counts the rows that have that number. */
  readonly width: number;
  readonly agreeing: number;
}

const filledCells = ({ cells }: TableRecord): number => cells.filter((cell) => cell.trim() !== "").length;
export const cellsOf = (records: readonly TableRecord[]): string[][] => records.map(({ cells }) => cells);

/**
 * Whether a record is data rather than a header. A heading such as "page.url" looks like a host, so a bare host counts
 * only if the cells below are hosts too, or `defaultScheme` is set.
 */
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

const isFigure = (cell = ""): boolean => /^[-+(\p{Sc} ]{0,3}\d[\d.,' ]{0,40}[%)\p{Sc}]?$/u.test(cell.trim());
const isYear = (cell = ""): boolean => /^(?:19|20)\d\d$/.test(cell.trim());

/**
 * Whether a record `heads` the rows below it, with text above a column of numbers, or `continues` them as one more row.
 */
function fitOf({ cells }: TableRecord, below: readonly string[][]): "heads" | "continues" | undefined {
  const aboveFigures = cells.slice(0, 200).filter((_, column) => holdsUrls(below, column, isFigure));
  if (aboveFigures.some((cell) => !isFigure(cell) && !isPlaceholder(cell))) return "heads";
  const lacksUrl = columnsWithUrls(below, Math.min(200, cells.length)).some((column) => isPlaceholder(cells[column]));
  return lacksUrl || aboveFigures.some((cell) => isFigure(cell) && !isYear(cell)) ? "continues" : undefined;
}

/** Whether a record is as wide as the rows and mostly filled. A title that a spreadsheet has padded is mostly empty. */
function isAsWide(record: TableRecord, width: number): boolean {
  return record.cells.length === width && filledCells(record) > Math.max(1, (width - 1) / 2);
}

/** Whether a record above the header is data: it holds a URL and is no comment, or it has the shape of the rows. */
export function isStrayRow(record: TableRecord, { rows, width }: Shape): boolean {
  const { cells } = record;
  if (cells[0]?.startsWith("#")) return false;
  if (cells.some((cell) => cell.includes("://") || (looksLikeUrl(cell) && !/\s/.test(cell.trim())))) return true;
  return isAsWide(record, width) && fitOf(record, cellsOf(rows)) !== "heads";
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
    const columns = columnsNamed(record.cells, wanted);
    // If rows of data come before this record, it was sorted in among them, or is the header of a second export.
    const isRow = ({ cells }: TableRecord): boolean =>
      cells.length === record.cells.length && columns.some((at) => hasAbsoluteUrl([cells[at] ?? ""]));
    if (records.slice(0, index).some(isRow)) return false;
    if (columns.some((at) => holdsUrls(below, at))) return true;
    const isBelowData = records.slice(0, index).some((_, above) => isData(records, above, options));
    return !isBelowData && !(isAlone && isWide && below.length > 0 && !isData(records, index + 1, options));
  });
}

/** The index of the fullest record above the data, or -1. In a wide table, a record of one cell is a title. */
function unnamedHeader(records: readonly TableRecord[], isWide: boolean, options: OpenOptions): number {
  const data = records.findIndex((_, index) => isData(records, index, options));
  if (data >= 0) {
    const below = cellsOf(records.slice(data));
    const isRow = (record: TableRecord): boolean =>
      isAsWide(record, below[0]?.length ?? 0) && fitOf(record, below) === "continues";
    const firstRow = records.slice(0, data).findIndex(isRow);
    const counts = records.slice(0, firstRow < 0 ? data : firstRow).map(filledCells);
    const most = Math.max(0, ...counts);
    return most > (isWide ? 1 : 0) ? counts.indexOf(most) : -1;
  }
  // No record holds a URL, so the first is the header, unless its cell in the chosen column could be a relative URL.
  const first = records.findIndex((record) => !isWide || filledCells(record) > 1);
  const cell = isNumber(options.column) ? records[first]?.cells[Number(options.column) - 1] : undefined;
  return /^\S*?[:/.]\S/.test(cell?.slice(0, 256) ?? "") ? -1 : first;
}

function shapeOf(bytes: Uint8Array, isWhole: boolean, delimiter: string, options: OpenOptions): Shape {
  const records = [...recordsOf(bytes, delimiter.charCodeAt(0), isWhole)].filter((record) => filledCells(record) > 0);
  const isWide = records.filter((record) => filledCells(record) > 1).length * 2 >= records.length;
  const named = namedHeader(records, isWide, options);
  const afterBanner = named >= 0 ? -1 : headerAfterBanner(cellsOf(records));
  const index = named >= 0 ? named : afterBanner >= 0 ? afterBanner : unnamedHeader(records, isWide, options);
  const below = records.slice(index + 1);
  // The later tables of an export say nothing of the first one's shape.
  const later = index > 0 && isBanner(records[0]?.cells ?? []) ? cellsOf(below).findIndex(laterTableFinder()) : -1;
  const rows = later < 0 ? below : below.slice(0, later);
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

/**
 * Tries each delimiter. The best is one that reveals the column's name, or else the one with which most rows are
 * equally wide.
 */
export async function bestShape(input: Input, delimiters: readonly string[], options: OpenOptions): Promise<Shape> {
  const { bytes, isWhole } = await input.sample();
  const rank = ({ isNamed, width, agreeing, header, delimiter }: Shape): number =>
    Number(isNamed) * 1e6 +
    (width > 1 ? 4 * (1 + agreeing) + 6 * Number(header !== undefined) + Number(delimiter === "\t") : 0);
  return delimiters
    .map((delimiter) => shapeOf(bytes, isWhole, delimiter, options))
    .reduce((best, next) => (rank(next) > rank(best) ? next : best));
}

/** Whether a record's cells from `column` on could also be a single URL that has the delimiter in its path or query. */
export function mayBeOneUrl({ cells, hasQuotes }: TableRecord, column: number): boolean {
  const [url = "", ...rest] = cells.slice(column);
  if (hasQuotes || rest.length === 0 || !looksLikeUrl(url) || !/(?<![:/])[/?#]|^\//.test(url)) return false;
  return !hasAbsoluteUrl(rest) && !rest.some((cell) => /\s/.test(cell.trimEnd()));
}

/**
 * Whether the lines of a file without a header should be read as whole URLs. Splitting a URL at a comma could merge
 * different URLs.
 */
export function delimitersAreData({ header, delimiter, rows, agreeing }: Shape, isStated: boolean): boolean {
  if (header !== undefined || delimiter === "\t") return false;
  const isBare = ({ hasQuotes, cells }: TableRecord): boolean => !hasQuotes && looksLikeUrl(cells[0]);
  if (agreeing < rows.length) return rows.filter(isBare).length * 2 > rows.length;
  return !isStated && rows.filter((row) => mayBeOneUrl(row, 0)).length * 2 > rows.length;
}

export const eachIsOneUrl = ({ delimiter }: Shape): string =>
  `every line has a "${delimiter}", and each is read as one URL; if this is a table, say \`format: "csv"\``;

/** Whether the supposed header is a comment or a title with a comma in it, above lines that may each be one URL. */
function isProse({ header, delimiter, rows }: Shape): boolean {
  const [first = "", ...rest] = header?.cells ?? [];
  const areUrls = rows.every(({ cells }) => looksLikeUrl(cells[0]) && !/\s/.test(cells.join(delimiter).trim()));
  return areUrls && (first.startsWith("#") || rest.some((cell) => cell.startsWith(" ")));
}

/**
 * The format of a text that neither its name nor an option calls a table. It is a table if it has a header, or tabs in
 * every row.
 */
export async function tableOrLines(input: Input, options: OpenOptions): Promise<"csv" | "tsv" | "lines"> {
  const shape = await bestShape(input, CSV_DELIMITERS, options);
  const { delimiter, header, isNamed, rows, width, agreeing } = shape;
  const hasUrls = columnsWithUrls(cellsOf(rows), width, true).length > 0;
  // Alone on its line, "link" may be a relative reference.
  const isHeaded = isNamed
    ? width > 1 || (options.base === undefined && shape.preamble.length === 0)
    : header !== undefined &&
      !isProse(shape) &&
      width > 1 &&
      hasUrls &&
      agreeing * 2 > rows.length &&
      !header.cells.some(looksLikeUrl);
  const above = cellsOf([...shape.preamble, ...(header ? [header] : [])]);
  const isExport = headerAfterBanner(above) >= 0 && agreeing * 2 >= rows.length && agreeing > 0;
  if (isHeaded || isExport) return delimiter === "\t" ? "tsv" : "csv";

  const tabbed = await bestShape(input, ["\t"], options);
  const lines = [...tabbed.preamble, ...(tabbed.header ? [tabbed.header] : []), ...tabbed.rows];
  // A tab that only indents or trails a line is white space.
  if (lines.every(({ cells }) => cells.length > 1) && lines.some((line) => filledCells(line) > 1)) return "tsv";

  const note = (message: string): void =>
    options.onNote?.({ file: input.name, line: 1, column: 1, code: "format-ambiguous", message });
  if (isNamed && shape.preamble.length === 0)
    note('the first line is read as a reference; if it is a header, say `format: "csv"`');
  else if ((header === undefined || isProse(shape)) && rows.length > 1 && rows.every(({ cells }) => cells.length > 1))
    note(eachIsOneUrl(shape));
  return "lines";
}
