import { decode, encode } from "../bytes.js";
import { type Cell, type Cut, faulty, type Row, type Syntax, withoutUrl } from "../row.js";
import { asText, COMPUTED_LINK, quoted, writeCell } from "../spreadsheet.js";
import { isComment, isSummary } from "./analytics.js";
import { columnFinder, looksLikeUrl } from "./columns.js";
import type { TableLayout } from "./layout.js";
import { NO_DELIMITER, recordsOf, TableScanner } from "./table-scanner.js";

const LATER_TABLE = "this row belongs to a later table of the export; to read that table, save it as a file of its own";

export function tableSyntax(layout: TableLayout): Syntax {
  const { names, width, column } = layout;
  const delimiter = layout.delimiter?.charCodeAt(0) ?? NO_DELIMITER;
  const separator = layout.delimiter ?? (layout.format === "tsv" ? "\t" : ",");
  const indexOf = columnFinder(names ?? []);
  const cellsIn = (bytes: Uint8Array): string[] => recordsOf(bytes, delimiter, true).next().value?.cells ?? [""];

  function cut(bytes: Uint8Array, start: number, isLast: boolean): Cut | undefined {
    const scanner = new TableScanner(bytes, delimiter, isLast);
    scanner.index = start;
    let lines = 1;
    for (let ending = "delimiter"; ending === "delimiter"; lines += scanner.lineBreaks) {
      ending = scanner.next();
      if (ending === "short") return undefined;
    }
    return { end: scanner.stop, next: scanner.index, lines: layout.countsRecords ? 1 : lines };
  }

  function read(text: string, bytes: Uint8Array): Cell | null {
    const cell = readCells(text, bytes);
    if (cell !== null && layout.isLaterTable)
      return isComment(cellsIn(bytes)) ? withoutUrl(text) : faulty(text, "row-malformed", LATER_TABLE);
    if (cell === null || names === null || looksLikeUrl(cell.url) || cell.fault?.code === "stray-quote") return cell;
    const cells = cellsIn(bytes).map((each) => each.trim());
    if (isSummary(cells, layout)) return withoutUrl(text);
    if (!layout.isAnalytics || cell.fault !== undefined) return cell;
    return faulty(text, "not-a-url", "this row of the export does not name a page");
  }

  function readCells(text: string, bytes: Uint8Array): Cell | null {
    const scanner = new TableScanner(bytes, delimiter, true, text);
    const inText = (index: number): number =>
      text.length === bytes.length ? index : decode(bytes.subarray(0, index)).length;
    let found: Cell | undefined;
    for (let ending = "delimiter", count = 0; ending === "delimiter"; count++) {
      ending = scanner.next();
      if (scanner.isStray)
        return faulty(
          text,
          "stray-quote",
          "a quote opens a cell and does not close it; it may have swallowed the next rows",
        );
      // An unquoted delimiter in the identifier would cut it short, and merge it with others.
      if (count >= width && scanner.text.trim() !== "")
        return faulty(
          text,
          "row-too-wide",
          `the row has more cells than the ${names ? "header" : "first row"}; a cell may lack its quotes`,
        );
      if (count !== column) continue;
      const cell = scanner.text;
      const url = cell.trim();
      const start = inText(scanner.start);
      const offset = start + Number(scanner.isQuoted) + cell.indexOf(url);
      found = { text, url, start, end: inText(scanner.end), offset };
    }
    if (layout.countsRecords && found?.url.startsWith(COMPUTED_LINK))
      return faulty(text, "identifier-missing", "a formula computes this link, and the file holds only its label");
    if (found?.url) return found;
    const isBlank = cellsIn(bytes).every((cell) => cell.trim() === "");
    return isBlank ? null : faulty(text, "identifier-missing", `column ${column + 1} is empty`);
  }

  /** A scanner that has just passed the named column's cell. Undefined if the row has no such cell. */
  function scannerAt(name: string, { bytes, text }: Row): TableScanner | undefined {
    const scanner = new TableScanner(bytes, delimiter, true, text);
    const index = layout.isLaterTable ? -1 : (indexOf(name) ?? -1);
    for (let before = 0; before < index; before++) if (scanner.next() !== "delimiter") return undefined;
    return index < 0 || scanner.next() === "short" ? undefined : scanner;
  }

  return {
    cut,
    read,
    spell: (url, old) => (old.startsWith('"') ? quoted(asText(url)) : writeCell(asText(url), separator)),
    cell: (name, row) => scannerAt(name, row)?.text,
    isQuoted: (name, row) => scannerAt(name, row)?.isQuoted ?? false,
    append(text, _, value) {
      const cells = cellsIn(encode(text));
      // The new cell must land under its heading, so a short row is padded, and empty cells after the last column are
      // removed.
      const excess = cells.length - (Number.isFinite(width) ? width : cells.length);
      const isPadded = excess > 0 && text.endsWith(separator.repeat(excess));
      const row =
        layout.delimiter === null ? writeCell(cells[0] as string, separator) : isPadded ? text.slice(0, -excess) : text;
      return row + separator.repeat(1 + Math.max(0, -excess)) + writeCell(asText(value ?? ""), separator);
    },
  };
}
