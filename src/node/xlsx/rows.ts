// The cells of a sheet: ECMA-376 Part 1 §18.3.1.4.
import { asText } from "../../lists/spreadsheet.js";
import { checkRowLength } from "../reading.js";
import { COMPUTED, type LinkTarget, type SheetRow } from "./cells.js";
import { addTargets, formulaTarget, type Hyperlink } from "./links.js";
import { numberText } from "./numbers.js";
import { checkPlace, columnOf } from "./references.js";
import type { Sheet, Workbook } from "./workbook.js";
import { type Attributes, isInString, type PartHandler, PartReader, unescaped } from "./xml.js";

function emptyRow(number: number): SheetRow {
  return { number, cells: [], targets: [], typedNumbers: [], texts: [], uncalculated: 0 };
}

/** The rows that a sheet has, in order and in batches. `links` are sorted by their first row. */
export async function* readRows(
  workbook: Workbook,
  sheet: Sheet,
  links: readonly Hyperlink[],
): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  let crossing: Hyperlink[] = [];
  let nextLink = 0;

  function add(row: SheetRow): void {
    addLinkRows(row.number);
    while (links[nextLink]?.top === row.number) crossing.push(links[nextLink++] as Hyperlink);
    if (crossing.length > 0) crossing = crossing.filter(({ bottom }) => bottom >= row.number);
    addTargets(row, crossing);
    rows.push(row);
  }

  /** A row that holds nothing but a link is not stored in the sheet. */
  function addLinkRows(before: number): void {
    for (let link = links[nextLink]; link && link.top < before; link = links[nextLink]) add(emptyRow(link.top));
  }

  const reader = new PartReader(new CellReader(workbook, add));
  try {
    for await (const text of workbook.zip.text(sheet.part)) {
      reader.write(text);
      yield rows.splice(0);
    }
    reader.end();
    addLinkRows(Number.POSITIVE_INFINITY);
  } catch (error) {
    yield rows;
    throw error;
  }
  yield rows;
}

class CellReader implements PartHandler {
  /** The depth of `sheetData` while that is open, or else 0. */
  private dataDepth = 0;
  private row = emptyRow(0);
  private rowLength = 0;
  private column = 0;
  private cell: Attributes = new Map();
  private value = "";
  private formula: { text: string; sharedIndex: string | undefined } | undefined;
  private readonly sharedTargets = new Map<string, LinkTarget>();

  constructor(
    private readonly workbook: Workbook,
    private readonly onRow: (row: SheetRow) => void,
  ) {}

  open(path: readonly string[], attributes: Attributes): void {
    const element = path[path.length - 1];
    if (element === "sheetData") this.dataDepth ||= path.length;
    if (this.dataDepth === 0) return;
    if (element === "c") this.openCell(attributes);
    else if (element === "row") this.openRow(Number(attributes.get("r")?.text ?? this.row.number + 1));
    else if (element === "is") this.value = "";
    else if (element === "f") this.formula = { text: "", sharedIndex: attributes.get("si")?.text };
  }

  text(path: readonly string[], text: string): void {
    if (path.at(-1) === "v" || isInString(path)) this.value += text;
    else if (path.at(-1) === "f" && this.formula) this.formula.text += text;
    checkRowLength(this.rowLength + this.value.length + (this.formula?.text.length ?? 0));
  }

  close(path: readonly string[]): void {
    if (path.length === this.dataDepth) this.dataDepth = 0;
    if (this.dataDepth === 0) return;
    const element = path[path.length - 1];
    if (element === "c") this.closeCell();
    else if (element === "row") this.onRow(this.row);
  }

  private openRow(number: number): void {
    checkPlace(number, 1);
    if (number <= this.row.number) throw new Error(`row ${number} comes after row ${this.row.number}`);
    this.row = emptyRow(number);
    this.rowLength = 0;
    this.column = 0;
  }

  private openCell(cell: Attributes): void {
    const reference = cell.get("r")?.text;
    this.column = reference === undefined ? this.column + 1 : columnOf(reference);
    checkPlace(this.row.number, this.column);
    this.cell = cell;
    this.value = "";
    this.formula = undefined;
  }

  private closeCell(): void {
    const { row } = this;
    const at = this.column - 1;
    const type = this.cell.get("t")?.text ?? "n";
    const string = this.cellString(type);
    const text = string === undefined ? this.cellText(type) : asText(string);
    const target = this.linkTarget();
    const isUncalculated = text === "" && this.formula !== undefined && type !== "str";
    if (typeof target === "string") row.targets[at] = asText(target);
    else if (isUncalculated) row.uncalculated++;
    // A formula that shows nothing, as IF(B2="","",HYPERLINK(B2,"Open")) may, has made no link.
    if (target === COMPUTED && (text !== "" || isUncalculated)) row.targets[at] = COMPUTED;
    this.rowLength += text.length + (typeof target === "string" ? target.length : 0);
    checkRowLength(this.rowLength);
    if (text === "") return;
    if (type !== "n" && text.includes(".") && Number.isFinite(Number(text))) row.typedNumbers.push(at);
    if (row.cells[at]) throw new Error(`row ${row.number} has a cell twice`);
    row.cells[at] = text;
    if (string !== undefined && (string !== text || /^(?:\d|TRUE$|FALSE$)/.test(text))) row.texts[at] = string;
  }

  /** §18.3.1.40: cells that share a formula have its text only in the first. */
  private linkTarget(): LinkTarget | undefined {
    if (this.formula === undefined) return undefined;
    const { text, sharedIndex } = this.formula;
    const target = formulaTarget(unescaped(text));
    if (sharedIndex === undefined) return target;
    if (target !== undefined) this.sharedTargets.set(sharedIndex, target);
    return text === "" ? this.sharedTargets.get(sharedIndex) : target;
  }

  /** §18.18.11: the value of a cell that holds text. Undefined for a number or a boolean. */
  private cellString(type: string): string | undefined {
    const { value, workbook } = this;
    if (value === "" || type === "b" || type === "n") return undefined;
    const string = type === "s" ? workbook.strings[Number(value)] : unescaped(value);
    if (string === undefined) throw new Error(`a string of row ${this.row.number} is missing`);
    return string;
  }

  private cellText(type: string): string {
    const { value, workbook } = this;
    if (value === "") return "";
    if (type === "b") return /^\s*(?:0|false)/i.test(value) ? "FALSE" : "TRUE";
    const kind = workbook.styles[Number(this.cell.get("s")?.text ?? 0)] ?? "number";
    return numberText(value, kind, workbook.is1904) ?? asText(value);
  }
}
