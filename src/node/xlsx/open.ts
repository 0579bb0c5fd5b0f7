import { encode } from "../../lists/bytes.js";
import { ListError } from "../../lists/error.js";
import { laterTableFinder } from "../../lists/formats/analytics.js";
import { openTable } from "../../lists/formats/table.js";
import { Input } from "../../lists/input/input.js";
import type { List, Note, OpenOptions, Placed } from "../../lists/list.js";
import { quoted, writeCell } from "../../lists/spreadsheet.js";
import { COMPUTED, candidatesIn, headingNumber, type SheetRow, withLinks } from "./cells.js";
import { openSheet, type SheetOptions } from "./sheet.js";

type SheetRecord = Placed & { readonly text: string };

/**
 * Opens one sheet as a table. In the identifier's column, a linked cell is read as its link's target; in other columns,
 * as its text.
 */
export async function openWorkbook(path: string, name: string, options: OpenOptions & SheetOptions): Promise<List> {
  const sheet = await openSheet(path, name, options);
  const sample = await sheet.sample();
  const heading = headingNumber(sample, options.column);

  // The column is chosen with the links of all columns in view. The header is then found in the rows as they are read.
  const candidates = new RecordMaker(sheet.width, 0, {});
  const linked = sample.map((row) => candidates.of(row, row.number > heading ? candidatesIn(row) : row.cells));
  const { layout: trial } = (await tableOf(name, linked, { ...options, onNote: undefined })).origin;
  const index = trial.kind === "table" ? trial.column : 0;
  const cellsOf = (row: SheetRow): string[] => withLinks(row, (at) => at === index && row.number > heading);
  let { column } = options;
  // Computed links do not look like URLs, so their column would not be found a second time.
  if (trial.kind === "table" && sample.some(({ targets }) => targets[index] === COMPUTED))
    column ??= trial.names?.[index] || index + 1;
  const sampler = new RecordMaker(sheet.width, index, options);
  const table = await tableOf(
    name,
    sample.map((row) => sampler.of(row, cellsOf(row))),
    { ...options, column },
  );

  const { layout } = table.origin;
  async function* records(): AsyncGenerator<readonly Placed[]> {
    const maker = new RecordMaker(sheet.width, layout.kind === "table" ? layout.column : 0, options);
    yield* table.records ?? [];
    const startsLaterTable = layout.kind === "table" && layout.isAnalytics ? laterTableFinder() : undefined;
    for await (const rows of sheet.rows()) {
      const later = rows.find(({ number, cells }) => number > (layout.headerLine ?? 0) && startsLaterTable?.(cells));
      if (later !== undefined) {
        const message = "a second table of the export starts here; move each table to a sheet of its own";
        throw new ListError("unreadable", `${name}:${later.number}:1: ${message}`);
      }
      const batch = rows.map((row) => maker.of(row, cellsOf(row)));
      if (!table.isEmpty) yield batch.filter(({ text, line }) => text !== "" && line > (layout.headerLine ?? 0));
    }
  }
  return { ...table, records: records() };
}

/**
 * Finds the header and the identifier's column in a sheet's first records, by the rules for CSV. The list that it gives
 * has only the stray records above the header. The CSV reader counts lines, and a row may span several, so its line
 * numbers are turned into row numbers.
 */
async function tableOf(name: string, sample: readonly SheetRecord[], options: OpenOptions): Promise<List> {
  const rowOfLine = sample.flatMap(({ text, line }) => text.split(/\r\n?|\n/).map(() => line));
  const rowAt = (line: number): number => rowOfLine[line - 1] ?? line;
  const onNote = (note: Note): void => options.onNote?.({ ...note, line: rowAt(note.line) });
  const input = new Input(name, [encode(sample.map(({ text }) => `${text}\n`).join(""))]);
  const { origin, isEmpty, records = [] } = await openTable(input, { ...options, onNote }, [","], true);
  const strays: Placed[] = [];
  for await (const batch of records) strays.push(...batch.map((stray) => ({ ...stray, line: rowAt(stray.line) })));
  const { headerLine } = origin.layout;
  const layout = { ...origin.layout, headerLine: headerLine === undefined ? undefined : rowAt(headerLine) };
  return { origin: { ...origin, layout }, isEmpty, records: [strays] };
}

/**
 * Turns rows into records of CSV, and notes where each identifier lies, so that the records need not be parsed again.
 */
class RecordMaker {
  /**
   * With `needsColumns`, text that looks like a number gets quotes, so that a sum can tell it from a stored number.
   * With `marksText`, any text that could pass for another type gets quotes, and no text gets a guarding apostrophe.
   */
  constructor(
    private width: number,
    private readonly column: number,
    private readonly options: Pick<OpenOptions, "needsColumns" | "marksText">,
  ) {}

  of({ number: line, typedNumbers, texts, cells: shown }: SheetRow, cells: readonly string[]): SheetRecord {
    if (cells.length === 0) return { text: "", line, column: 1 };
    const written = cells.map((cell) => writeCell(cell, ","));
    if (this.options.needsColumns) for (const at of typedNumbers) written[at] = quoted(cells[at] as string);
    if (this.options.marksText)
      texts.forEach((text, at) => {
        if (cells[at] === shown[at]) written[at] = quoted(text);
      });
    // A sheet does not store a row's empty last cells, but CSV has as many in each record, its header included.
    this.width = Math.max(this.width, cells.length);
    const text = written.join(",") + ",".repeat(this.width - cells.length);
    const url = cells[this.column] ?? "";
    if (url === "" || url !== url.trim() || url.includes('"') || this.column in texts) return { text, line, column: 1 };
    // Before the identifier stand the earlier cells, a comma after each, and its own opening quote if it has one.
    const quotes = written[this.column] === url ? 0 : 1;
    let start = this.column + quotes;
    for (let at = 0; at < this.column; at++) start += Buffer.byteLength(written[at] ?? "");
    return { text, line, column: 1, identifier: [start, start + Buffer.byteLength(url)] };
  }
}

/** The rows of one sheet with every link in place of its cell's text, for finding the links in all columns. */
export async function* sheetCells(
  path: string,
  name: string,
  options: SheetOptions,
): AsyncGenerator<Pick<SheetRow, "number" | "cells">[]> {
  let computed = 0;
  let first: { line: number; column: number } | undefined;
  for await (const rows of (await openSheet(path, name, options)).rows()) {
    for (const { number, targets } of rows.filter(({ targets }) => targets.includes(COMPUTED))) {
      computed += targets.filter((target) => target === COMPUTED).length;
      first ??= { line: number, column: targets.indexOf(COMPUTED) + 1 };
    }
    yield rows.map((row) => ({ number: row.number, cells: withLinks(row, (at) => row.targets[at] !== COMPUTED) }));
  }
  const others = computed > 1 ? `; the same is true of ${computed - 1} more` : "";
  const message = `this link cannot be read, since a formula computes it and the file does not hold its target${others}`;
  if (first) options.onNote?.({ file: name, ...first, code: "workbook", message });
}
