import type { Row } from "./row.js";
import type { Layout } from "./table-layout.js";

function quoted(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

/** Whether a cell is written neither in proper quotes nor bare on one line. */
export function hasStrayQuote(cells: readonly string[], written: string): boolean {
  if (!written.includes('"')) return false;
  let start = 0;
  return cells.some((cell) => {
    const isQuoted = written.startsWith(quoted(cell), start);
    if (!isQuoted && (/[\r\n]/.test(cell) || !written.startsWith(cell, start))) return true;
    start += (isQuoted ? quoted(cell) : cell).length + 1;
    return false;
  });
}

/** A record of CSV or TSV. Only its identifier's cell is ever rewritten. */
export class TableRow implements Row {
  readonly text: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly #written: string;
  readonly #start: number;
  readonly #end: number;
  readonly #delimiter: string;

  constructor(cells: readonly string[], written: string, { delimiter, column }: Layout, file: string, line: number) {
    let [start, end] = [0, -1];
    for (const cell of cells.slice(0, column + 1)) {
      start = end + 1;
      end = start + (written[start] === '"' && written.startsWith(quoted(cell), start) ? quoted(cell) : cell).length;
    }
    const cell = cells[column] ?? "";
    this.text = cell.trim();
    const before = written.slice(0, start + Number(written[start] === '"') + cell.indexOf(this.text));
    this.file = file;
    this.line = line + lineBreaksIn(before);
    this.column = before.length - Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r"));
    this.#written = written;
    this.#start = start;
    this.#end = end;
    this.#delimiter = delimiter ?? ",";
  }

  with(text: string): string {
    if (text === this.text) return this.#written;
    // A spreadsheet would run a cell that starts so.
    const cell = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
    const needsQuotes = this.#written[this.#start] === '"' || cell.includes(this.#delimiter) || /["\r\n]/.test(cell);
    return this.#written.slice(0, this.#start) + (needsQuotes ? quoted(cell) : cell) + this.#written.slice(this.#end);
  }
}

export function lineBreaksIn(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}
