// Hyperlinks: ECMA-376 Part 1 §18.3.1.47.
import { asText } from "../../lists/spreadsheet.js";
import { rangeOf } from "./xlsx-references.js";
import { attribute, unescaped, XmlParser } from "./xlsx-xml.js";
import type { Package } from "./xlsx-zip.js";

export interface Link extends ReturnType<typeof rangeOf> {
  target: string;
}

const LIST_START = /<(?:[\w.-]{1,64}:)?hyperlinks[\s>]/;
const LIST_END = /<\/(?:[\w.-]{1,64}:)?hyperlinks\s*>/;
const SHEET_END = /<\/(?:[\w.-]{1,64}:)?worksheet\s*>/;
/** More than the length of those tags, which two pieces of text may share. */
const OVERLAP = 256;

/**
 * The links that lead out of the workbook, by their first row. They follow the rows, so they take a pass of their own,
 * which searches the text and parses only the list. It also checks the sheet's CRC before any row is believed.
 */
export async function readLinks(zip: Package, part: string): Promise<Link[]> {
  const relationships = await zip.relationships(part);
  const links: Link[] = [];
  const parser = new XmlParser(zip.name, {
    open(element, attributes) {
      const id = element === "hyperlink" && attribute(attributes(), "id");
      if (!id) return;
      const address = relationships.get(id)?.target;
      if (address === undefined) throw new Error("the target of a hyperlink is missing");
      if (!leadsOut(address)) return;
      const location = unescaped(attribute(attributes(), "location") ?? "");
      const target = location ? `${address.split("#", 1)[0]}#${location}` : address;
      links.push({ ...rangeOf(attributes().ref ?? "", zip.name), target: asText(target) });
    },
  });

  let place: "before" | "inside" | "after" = "before";
  let tail = "";
  for await (const piece of zip.text(part)) {
    const text = tail + piece;
    let start = tail.length;
    tail = text.slice(-OVERLAP);
    if (place === "before" && text.includes("hyperlinks")) {
      start = text.search(LIST_START);
      if (start >= 0) place = "inside";
    }
    if (place !== "inside") continue;
    const end = LIST_END.exec(text);
    parser.write(text.slice(start, end ? end.index + end[0].length : undefined));
    if (end) place = "after";
  }
  if (place !== "before") parser.end();
  else if (!SHEET_END.test(tail) && [...relationships.values()].some(({ type }) => type === "hyperlink")) {
    // The rows before the cut would come out with their links' text in place of the targets.
    throw new Error("the sheet ends before its hyperlinks");
  }
  return links.sort((a, b) => a.top - b.top);
}

/** Gives a function that puts targets in a row's cells. It must be called for the rows in order. */
export function linker(links: readonly Link[]): (row: number, cells: string[]) => void {
  let next = 0;
  let current: Link[] = [];
  return (row, cells) => {
    for (let link = links[next]; link && link.top <= row; link = links[++next]) current.push(link);
    if (current.length === 0) return;
    for (const { top, left, right, target } of current) {
      // The empty cells of a range, such as those of a merged cell, would only repeat the target.
      for (let at = left - 1; at < Math.min(right, cells.length); at++) if (cells[at]) cells[at] = target;
      if (row === top) cells[left - 1] = target;
    }
    current = current.filter(({ bottom }) => bottom > row);
  };
}

/** The target of `HYPERLINK("target", …)`, if it is written out and leads out of the workbook. */
export function formulaTarget(formula: string): string | undefined {
  const literal = /^[\s=+]*HYPERLINK\(\s*"([^"]*(?:""[^"]*)*)"\s*[,;)]/i.exec(formula)?.[1];
  return literal && leadsOut(literal) && !literal.startsWith("[") ? literal.replaceAll('""', '"') : undefined;
}

function leadsOut(target: string): boolean {
  return target !== "" && !target.startsWith("#");
}
