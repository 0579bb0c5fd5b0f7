// Hyperlinks: ECMA-376 Part 1 §18.3.1.47.
import { asText } from "../../lists/spreadsheet.js";
import { COMPUTED, type LinkTarget, type SheetRow } from "./cells.js";
import { type CellRange, columnOf, rangeOf } from "./references.js";
import { attribute, PartReader, unescaped } from "./xml.js";
import type { Package } from "./zip.js";

export interface Hyperlink extends CellRange {
  target: string;
}

const LIST_START = /<(?:[\w.-]{1,64}:)?hyperlinks[\s>]/;
const LIST_END = /<\/(?:[\w.-]{1,64}:)?hyperlinks\s*>/;
const SHEET_END = /<\/(?:[\w.-]{1,64}:)?worksheet\s*>/;
/** The start tag of a cell that is not empty, up to the end of its column. */
const FILLED_CELL = /\sr="[A-Z]{1,3}(?=\d{1,7}"[^<>/]{0,99}>\s{0,99}<[^/])/g;
/** A tag may be split between two pieces of text, so this much of each piece is searched again with the next. */
const OVERLAP = 256;

/**
 * What must be known before the first row: the links that lead out of the workbook, by their first row, and the last
 * column that is filled. This pass searches the text and parses only the list of links, which follows the rows. It also
 * checks the sheet's CRC before any row is believed.
 */
export async function survey(zip: Package, part: string): Promise<{ links: Hyperlink[]; width: number }> {
  const relationships = await zip.relationships(part);
  const links: Hyperlink[] = [];
  const reader = new PartReader({
    open(path, attributes) {
      const id = path.at(-1) === "hyperlink" && attribute(attributes, "id");
      if (!id) return;
      const address = relationships.get(id)?.target;
      if (address === undefined) throw new Error("the target of a hyperlink is missing");
      if (!leadsOut(address)) return;
      const location = unescaped(attribute(attributes, "location") ?? "");
      const target = location ? `${address.split("#", 1)[0]}#${location}` : address;
      links.push({ ...rangeOf(attribute(attributes, "ref") ?? ""), target: asText(target) });
    },
  });

  let place: "before" | "inside" | "after" = "before";
  let tail = "";
  let width = 0;
  for await (const piece of zip.text(part)) {
    const text = tail + piece;
    let start = tail.length;
    tail = text.slice(-OVERLAP);
    for (const cell of text.match(FILLED_CELL) ?? []) width = Math.max(width, columnOf(cell.slice(' r="'.length)));
    if (place === "before" && text.includes("hyperlinks")) {
      start = text.search(LIST_START);
      if (start >= 0) place = "inside";
    }
    if (place !== "inside") continue;
    const end = LIST_END.exec(text);
    reader.write(text.slice(start, end ? end.index + end[0].length : undefined));
    if (end) place = "after";
  }
  if (place !== "before") reader.end();
  else if (!SHEET_END.test(tail) && [...relationships.values()].some(({ type }) => type === "hyperlink")) {
    // The rows before the cut would come out with their links' text in place of the targets.
    throw new Error("the sheet ends before its hyperlinks");
  }
  return { links: links.sort((a, b) => a.top - b.top), width };
}

/** Adds the targets of those links whose ranges cross this row. */
export function addTargets({ number, cells, targets }: SheetRow, links: readonly Hyperlink[]): void {
  for (const { top, left, right, target } of links) {
    // The empty cells of a range, such as those of a merged cell, would only repeat the target.
    for (let at = left - 1; at < Math.min(right, cells.length); at++) if (cells[at]) targets[at] = target;
    if (number === top) targets[left - 1] = target;
  }
}

/**
 * Where a formula's `HYPERLINK(target, label)` leads. A cell's saved value is the label, so a target that is computed is
 * not in the file. Undefined if no link leads out of the workbook, or if the saved value is the target.
 */
export function formulaTarget(formula: string): LinkTarget | undefined {
  const literal = /^[\s=+]*HYPERLINK\(\s*"([^"]*(?:""[^"]*)*)"\s*[,;)]/i.exec(formula)?.[1];
  if (literal !== undefined)
    return leadsOut(literal) && !literal.startsWith("[") ? literal.replaceAll('""', '"') : undefined;
  return /HYPERLINK\(/i.test(formula) && hidesTarget(formula) ? COMPUTED : undefined;
}

/** Whether some HYPERLINK in a formula leads out, and has a label that is not the same expression as its target. */
function hidesTarget(formula: string): boolean {
  // For each open bracket, where its arguments start.
  const calls: { isLink: boolean; starts: number[] }[] = [];
  for (const { 0: token, index } of formula.matchAll(/"[^"]*"?|'[^']*'?|HYPERLINK\(|[(){},;]/gi)) {
    const end = index + token.length;
    if (token === "," || token === ";") calls.at(-1)?.starts.push(end);
    else if (/^(?:[({]|H)/i.test(token)) calls.push({ isLink: token.length > 1, starts: [end] });
    else if (token === ")" || token === "}") {
      const call = calls.pop();
      const [targetStart, labelStart] = call?.isLink ? call.starts : [];
      if (labelStart === undefined) continue;
      const target = formula.slice(targetStart, labelStart - 1).trim();
      if (!/^"[#[]/.test(target) && target !== formula.slice(labelStart, index).trim()) return true;
    }
  }
  return false;
}

function leadsOut(target: string): boolean {
  return target !== "" && !target.startsWith("#");
}
