import { writeCell } from "../../lists/spreadsheet.js";
import { fileError, readingError } from "./errors.js";
import type { Row } from "./xlsx-rows.js";
import type { Sheet, Workbook } from "./xlsx-workbook.js";

const CHUNK_LENGTH = 64 * 1024;
/** How many rows with content are searched for a URL, to choose a sheet. */
const FIRST_ROWS = 100;
const URL_START = /^\s*(?:[a-z][a-z0-9+.-]*:\/\/|www\.|mailto:|urn:)/i;

/** One sheet of a workbook as CSV, in which record N is row N. */
export async function* xlsxAsCsv(
  path: string,
  name: string,
  options: { sheet?: string | undefined; onNote(message: string): void },
): AsyncIterable<string> {
  const [{ Package }, { readWorkbook }, { readRows }] = await Promise.all([
    import("./xlsx-zip.js"),
    import("./xlsx-workbook.js"),
    import("./xlsx-rows.js"),
  ]);
  try {
    const zip = await Package.open(path, name);
    try {
      const workbook = await readWorkbook(zip);
      const rowsOf = (sheet: Sheet) => readRows(workbook, sheet);
      const sheet =
        options.sheet === undefined ? await likelySheet(workbook, rowsOf) : namedSheet(workbook, options.sheet);
      const others = workbook.sheets.filter((other) => other !== sheet && other.hasCells);
      if (options.sheet === undefined && others.length > 0) {
        options.onNote(`${name}: read the sheet ${listed([sheet])}, not ${listed(others)}; --sheet chooses another`);
      }
      const uncalculated = yield* asCsv(rowsOf(sheet));
      if (uncalculated > 0) {
        const what = uncalculated === 1 ? "1 formula has" : `${uncalculated} formulas have`;
        options.onNote(`${name}: ${what} no saved value and read as empty; open and save the file in a spreadsheet`);
      }
    } finally {
      zip.close();
    }
  } catch (error) {
    throw readingError(error, name, "workbook");
  }
}

/** Gives the number of formulas without a value. */
async function* asCsv(batches: AsyncIterable<Row[]>): AsyncGenerator<string, number> {
  let last = 0;
  let width = 0;
  let uncalculated = 0;
  for await (const rows of batches) {
    let text = "";
    for (const row of rows) {
      const { number, cells } = row;
      text += "\n".repeat(number - last - 1);
      // A sheet does not store a row's empty last cells, but CSV has as many in each record as in its header.
      width ||= cells.length;
      for (let at = 0; cells.length > 0 && at < Math.max(cells.length, width); at++) {
        text += (at > 0 ? "," : "") + writeCell(cells[at] ?? "", ",");
      }
      text += "\n";
      last = number;
      uncalculated += row.uncalculated;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = "";
    }
    if (text) yield text;
  }
  return uncalculated;
}

function namedSheet({ sheets, zip }: Workbook, wanted: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ??
    (/^\d+$/.test(wanted) ? sheets[Number(wanted) - 1] : undefined);
  if (sheet?.hasCells) return sheet;
  const fault = sheet ? `the sheet ${listed([sheet])} has no cells` : `there is no sheet ${JSON.stringify(wanted)}`;
  throw fileError("wrong-option", zip.name, `${fault}; --sheet takes the name or number of one of ${listed(sheets)}`);
}

async function likelySheet({ sheets }: Workbook, rowsOf: (sheet: Sheet) => AsyncIterable<Row[]>): Promise<Sheet> {
  const withCells = sheets.filter((sheet) => sheet.hasCells);
  const visible = withCells.filter((sheet) => sheet.isVisible);
  for (const sheet of visible.length > 1 ? visible : []) {
    if (await startsWithUrls(rowsOf(sheet))) return sheet;
  }
  // `readWorkbook` has refused a workbook without cells.
  return (visible[0] ?? withCells[0]) as Sheet;
}

async function startsWithUrls(batches: AsyncIterable<Row[]>): Promise<boolean> {
  let seen = 0;
  for await (const rows of batches) {
    for (const { cells } of rows) {
      if (cells.some((cell) => URL_START.test(cell))) return true;
      if (cells.length > 0 && ++seen === FIRST_ROWS) return false;
    }
  }
  return false;
}

function listed(sheets: Sheet[]): string {
  return sheets.map(({ name, isVisible }) => JSON.stringify(name) + (isVisible ? "" : " (hidden)")).join(", ");
}
