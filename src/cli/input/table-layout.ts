import { UsageError } from "../errors.js";
import { chooseColumn, columnsNamed, isNumber } from "./column.js";
import { firstRecords } from "./records.js";

/** How a table is laid out, as far as its first lines show. */
export interface Layout {
  /** Null for a table of one column, whose commas are all data. */
  readonly delimiter: string | null;
  /** How many records, such as a title, stand above the header or the first row. */
  readonly preamble: number;
  readonly hasHeader: boolean;
  readonly width: number;
  readonly column: number;
}

const SAMPLE_RECORDS = 50;

export function filledCells(cells: readonly string[]): number {
  return cells.filter((cell) => cell.trim() !== "").length;
}

interface Reading {
  readonly delimiter: string;
  readonly records: string[][];
  /** The first record that is not a title, or the one that names the column. */
  readonly start: number;
  readonly namesColumn: boolean;
  readonly width: number;
  /** How many records have that width. */
  readonly agreeing: number;
}

const looksLikeIdentifier = (cell = ""): boolean => /^\S*[:/.]\S/.test(cell.trim());

function readWith(sample: string, delimiter: string, column: string | undefined): Reading {
  const records = firstRecords(sample, delimiter, SAMPLE_RECORDS);
  const filled = records.filter((cells) => filledCells(cells) > 0);
  // A row of data may say "link" too.
  const headings = filled.filter((cells) => !cells.some((cell) => /^\s*\w+:\/\//.test(cell)));
  const namers = isNumber(column) ? [] : headings.filter((cells) => columnsNamed(cells, column).length > 0);
  // A title may be the word "Links" or "URL" alone, above the true header.
  const named =
    namers[0] && filledCells(namers[0]) === 1 && filled[filled.indexOf(namers[0]) + 1] === namers[1]
      ? (namers[1] ?? namers[0])
      : namers[0];
  const isWide = filled.filter((cells) => filledCells(cells) > 1).length * 2 >= filled.length;
  const first =
    named ?? filled.find((cells) => !isWide || filledCells(cells) > 1 || cells.some(looksLikeIdentifier)) ?? [];
  const agreeing = filled.filter((cells) => cells.length === first.length).length;
  return {
    delimiter,
    records,
    start: records.indexOf(first),
    namesColumn: named !== undefined,
    width: first.length,
    agreeing,
  };
}

/** Finds the delimiter, the header and the column. The delimiter is the one under which the column's name shows. */
export function layoutOf(
  sample: string,
  delimiters: readonly string[],
  column: string | undefined,
  file: string,
): Layout {
  const rank = ({ namesColumn, width, agreeing }: Reading): number =>
    Number(namesColumn) * 1e6 + (width > 1 ? 1 + agreeing : 0);
  const readings = delimiters.map((delimiter) => readWith(sample, delimiter, column));
  const { delimiter, records, start, namesColumn, width } = readings.reduce((best, next) =>
    rank(next) > rank(best) ? next : best,
  );
  const names = records[start];
  if (names === undefined)
    throw new UsageError(
      `${file}: no header in the first ${SAMPLE_RECORDS} rows; they are empty, or a quote never closes`,
    );
  const index = chooseColumn(names, column, file);
  const hasHeader = namesColumn || !looksLikeIdentifier(names[index]);
  return { delimiter: width > 1 ? delimiter : null, preamble: start, hasHeader, width, column: index };
}
