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

/** A heading such as "page.url" can look like a host, so that counts only above a column of hosts. */
function isData(records: readonly TableRecord[], index: number): boolean {
  const { cells } = records[index] as TableRecord;
  const below = cellsOf(records.slice(index + 1));
  const fits = (cell: string, column: number): boolean =>
    looksLikeUrl(cell) &&
    (below.length === 0 ||
      cell.includes("/") ||
      (holdsUrls(below, column) && !hasAbsoluteUrl(below.map((row) => row[column] ?? ""))));
  return hasAbsoluteUrl(cells) || cells.slice(0, 200).some(fits);
}

/** The index of the header, or -1; and whether it names the column. */
function findHeader(records: readonly TableRecord[], column: OpenOptions["column"]): [number, boolean] {
  const wanted = column === undefined ? KNOWN_NAMES : isNumber(column) ? [] : [`${column}`];
  const names = (index: number): boolean =>
    columnsNamed(records[index]?.cells ?? [], wanted).length > 0 && !isData(records, index);
  const isWide = records.filter((record) => filledCells(record) > 1).length * 2 >= records.length;
  const named = records.findIndex((record, index) => {
    if (!names(index)) return false;
    // A title may be the word "URL" alone, above the true header; and a row of data may say "link".
    const isAlone = filledCells(record) === 1;
    if (isAlone && names(index + 1)) return false;
    const below = cellsOf(records.slice(index + 1));
    if (columnsNamed(record.cells, wanted).some((at) => holdsUrls(below, at))) return true;
    const isBelowData = records.slice(0, index).some((_, above) => isData(records, above));
    return !isBelowData && !(isAlone && isWide && below.length > 0 && !isData(records, index + 1));
  });
  if (named >= 0) return [named, true];

  // Else it is the fullest record above the data. A title has one cell.
  const found = records.findIndex((_, index) => isData(records, index));
  const first = records.findIndex((record) => !isWide || filledCells(record) > 1);
  if (found < 0)
    return [
      isNumber(column) && /^\S*?[:/.]\S/.test(records[first]?.cells[Number(column) - 1]?.slice(0, 256) ?? "")
        ? -1
        : first,
      false,
    ];
  const counts = records.slice(0, found).map(filledCells);
  const most = Math.max(0, ...counts);
  return [most > (isWide ? 1 : 0) ? counts.indexOf(most) : -1, false];
}

function shapeOf(bytes: Uint8Array, isWhole: boolean, delimiter: string, column: OpenOptions["column"]): Shape {
  const records = [...recordsOf(bytes, delimiter.charCodeAt(0), isWhole)].filter((record) => filledCells(record) > 0);
  const [index, isNamed] = findHeader(records, column);
  const rows = records.slice(index + 1);
  const width = (records[index] ?? rows.find((_, at) => isData(rows, at)) ?? rows[0])?.cells.length ?? 0;
  const agreeing = rows.filter(({ cells }) => cells.length === width).length;
  return {
    delimiter,
    preamble: records.slice(0, Math.max(0, index)),
    header: records[index],
    isNamed,
    rows,
    width,
    agreeing,
  };
}

/** The shape under the delimiter that shows the column's name, or else under which most rows agree. */
export async function bestShape(input: Input, delimiters: readonly string[], { column }: OpenOptions): Promise<Shape> {
  const { bytes, isWhole } = await input.sample();
  const rank = ({ isNamed, width, agreeing, header, delimiter }: Shape): number =>
    Number(isNamed) * 1e6 +
    (width > 1 ? 4 * (1 + agreeing) + 6 * Number(header !== undefined) + Number(delimiter === "\t") : 0);
  return delimiters
    .map((delimiter) => shapeOf(bytes, isWhole, delimiter, column))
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

/** What a text is that nothing names a table: one if it has a header, or tabs in every row. */
export async function tableOrLines(input: Input, options: OpenOptions): Promise<"csv" | "tsv" | "lines"> {
  const shape = await bestShape(input, CSV_DELIMITERS, options);
  const { delimiter, header, isNamed, rows, width, agreeing } = shape;
  const hasUrls = leftmostWithUrls(cellsOf(rows), width) !== undefined;
  // Alone on its line, "link" may be a relative reference.
  const isHeaded = isNamed
    ? width > 1 || (options.base === undefined && shape.preamble.length === 0)
    : header !== undefined && width > 1 && hasUrls && agreeing * 2 > rows.length && !header.cells.some(looksLikeUrl);
  if (isHeaded) return delimiter === "\t" ? "tsv" : "csv";

  const tabbed = await bestShape(input, ["\t"], options);
  const lines = [...tabbed.preamble, ...(tabbed.header ? [tabbed.header] : []), ...tabbed.rows];
  // A tab that only indents or trails a line is white space.
  if (lines.every(({ cells }) => cells.length > 1) && lines.some((line) => filledCells(line) > 1)) return "tsv";

  if (header === undefined && rows.length > 1 && rows.every(({ cells }) => cells.length > 1)) {
    const message = `every line has a "${delimiter}", and each is read as one URL; if this is a table, say --format csv`;
    options.onNote?.({ file: input.name, line: 1, column: 1, code: "format-ambiguous", message });
  }
  return "lines";
}
