import { decode, LF } from "../bytes.js";
import { ListError } from "../error.js";
import { Input, MAX_SAMPLE_BYTES } from "../input/input.js";
import type { List, Open, OpenOptions } from "../list.js";
import type { Row } from "../row.js";
import { separatorLineOf } from "../style.js";
import { isBanner, withoutSummaries } from "./analytics.js";
import { chooseColumn, isNumber, looksLikeUrl } from "./columns.js";
import { FirstTable } from "./first-table.js";
import type { TableLayout } from "./layout.js";
import { emptyList } from "./lines.js";
import {
  bestShape,
  CSV_DELIMITERS,
  cellsOf,
  delimitersAreData,
  eachIsOneUrl,
  isStrayRow,
  mayBeOneUrl,
} from "./table-layout.js";
import { NO_DELIMITER, type TableRecord } from "./table-scanner.js";
import { tableSyntax } from "./table-syntax.js";

export const openCsv: Open = (input, options) => openTable(input, options, CSV_DELIMITERS);

/** A file may be named .tsv and have other separators, which its header then shows. */
export const openTsv: Open = async (input, options) => {
  const { header } = await bestShape(input, ["\t"], options);
  const other = header?.cells.length === 1 && (await bestShape(input, CSV_DELIMITERS, options));
  const isCsv = other && other.width > 1 && other.agreeing * 2 > other.rows.length;
  return openTable(input, options, isCsv ? CSV_DELIMITERS : ["\t"]);
};

/** With `countsRecords` the text was made from a sheet, whose rows are known by number. */
export async function openTable(
  input: Input,
  options: OpenOptions,
  delimiters: readonly string[],
  countsRecords = false,
): Promise<List> {
  const { bytes, isWhole } = await input.sample();
  const shape = await bestShape(input, delimiters, options);
  const { header, rows, agreeing } = shape;
  const first = header ?? rows[0];
  if (first === undefined) {
    if (isWhole && /^[\s,;|]*$/.test(decode(bytes))) return emptyList(input.name);
    input.throwIfFailed();
    if (bytes.length >= MAX_SAMPLE_BYTES && !bytes.includes(LF))
      throw new ListError("too-large", `${input.name}: the first row is longer than a table's limit of 1 MiB`);
    throw new ListError(
      "damaged",
      `${input.name}: no header in the first rows; they are empty, or a quote never closes`,
    );
  }

  const note = (at: number, code: string, message: string): void =>
    options.onNote?.({ file: input.name, line: at, column: 1, code, message });
  const isStated = options.format !== undefined || options.column !== undefined;
  const isSingle = shape.width === 1 || (!countsRecords && delimitersAreData(shape, isStated));
  if (isSingle && shape.width > 1 && agreeing === rows.length) note(1, "format-ambiguous", eachIsOneUrl(shape));
  const names =
    header?.cells ?? (isSingle ? [""] : (rows.find(({ cells }) => cells.length === shape.width) ?? first).cells);
  const line = first.linesBefore + 1;
  const isAnalytics = shape.preamble.some(({ cells }) => isBanner(cells));
  const records = isAnalytics ? withoutSummaries(cellsOf(rows)) : cellsOf(rows);
  const column = chooseColumn(input, { names, hasHeader: header !== undefined, records, line }, options);
  const mayBeSplitUrl = (row: TableRecord): boolean =>
    mayBeOneUrl(row, column) && /=[^/=]*$/.test(row.cells[column] ?? "");
  const isGuessed = header === undefined && !isStated && !countsRecords;
  if (isGuessed && !isSingle && shape.delimiter !== "\t" && rows.every(mayBeSplitUrl))
    throw new ListError(
      "wrong-option",
      `${input.name}: the "${shape.delimiter}" after column ${column + 1} may be part of its URLs; if it is not, say \`column: ${column + 1}\``,
    );
  // Extra cells make a row invalid only under a header, or where they may come from a comma in its URL.
  const isBounded = !countsRecords && (header !== undefined || (shape.delimiter !== "\t" && agreeing === rows.length));
  const layout: TableLayout = {
    kind: "table",
    format: shape.delimiter === "\t" && (!isSingle || delimiters.length === 1) ? "tsv" : "csv",
    delimiter: isSingle && !countsRecords && shape.delimiter !== "\t" ? null : shape.delimiter,
    names: header?.cells ?? null,
    width: isBounded ? names.length : Number.POSITIVE_INFINITY,
    column,
    isAnalytics,
    countsRecords,
    headerLine: header && line,
  };
  // In place, every line above the header is kept as a title. Otherwise only Excel's `sep=` line is, and the rest are
  // reported.
  const preamble = options.isInPlace
    ? []
    : shape.preamble.filter(({ start }) => start >= separatorLineOf(bytes).length);
  const strays = preamble.filter((record) => isStrayRow(record, shape));
  for (const record of preamble)
    if (!strays.includes(record)) note(record.linesBefore + 1, "skipped", "this line stands above the header");
  if (!shape.isNamed && header?.cells.some((cell) => isNumber(cell.trim()) || looksLikeUrl(cell)))
    note(line, "header-assumed", "this row is taken as the header, though it looks like data");
  const onLastRow = (row: Row): void => {
    const othersAreWhole = rows.length > 1 && agreeing >= rows.length - Number(isWhole);
    if (othersAreWhole && !isSingle && row.cell(names.length) === undefined)
      note(row.line, "last-row-short", "the last row lacks cells and a line end; the file may be cut off");
  };

  const origin = {
    file: input.name,
    layout,
    syntax: tableSyntax(layout),
    header: header && { bytes: bytes.slice(header.start, header.end), names },
  };
  const titles = bytes.slice(0, header?.start ?? 0);
  const placed = strays.map(({ start, end, linesBefore }) => ({
    text: bytes.slice(start, end),
    line: linesBefore + 1,
    column: 1,
  }));
  if (header !== undefined) input.skip(header.next);
  const firstLine = header ? line + header.lines : 1;
  const list = { origin, titles, records: [placed], text: { input, firstLine, onLastRow } };
  if (!layout.isAnalytics || countsRecords) return list;

  const table = new FirstTable(input, layout.delimiter?.charCodeAt(0) ?? NO_DELIMITER);
  const later = { ...layout, isLaterTable: true };
  let laterLine = firstLine;
  const onEnd = (next: number): void => {
    laterLine = next;
  };
  const laterTables = (): List => ({
    origin: { ...origin, layout: later, syntax: tableSyntax(later) },
    text: { input: new Input(input.name, table.rest()), firstLine: laterLine },
  });
  return {
    ...list,
    text: { ...list.text, input: new Input(input.name, table.read()), onEnd },
    next: () => (table.isFollowed ? laterTables() : undefined),
  };
}
