// Which of a cell's two values is read: the text that it shows, or the target of its link.
import { columnsNamed, KNOWN_NAMES } from "../../lists/formats/columns.js";
import { COMPUTED_LINK, quoted } from "../../lists/spreadsheet.js";

/** The target of a link that a formula computes. The file holds only the label of such a link. */
export const COMPUTED = Symbol("computed");
export type LinkTarget = string | typeof COMPUTED;

export interface SheetRow {
  number: number;
  /** What the cells show. Has holes for empty cells, and does not end in one. */
  cells: string[];
  /** Where the cells' links lead, with holes for the cells that have none. */
  targets: LinkTarget[];
  /** The indices of the cells that hold text which could pass for a stored number with a fraction. */
  typedNumbers: number[];
  /**
   * The original text of each cell that has a guarding apostrophe in `cells`, or whose text could pass for another
   * type.
   */
  texts: string[];
  /** How many of its formulas were saved without a value. */
  uncalculated: number;
}

/** Stands for a computed link while the column is chosen. */
const SOME_URL = "https://computed.invalid/";

/** Whether a text is one URL and nothing else. A label that is shortened with dots is not. */
function isWholeUrl(text = ""): boolean {
  return /^(?:[a-z][a-z\d+.-]*:\/\/|mailto:|urn:)\S+$/i.test(text.trim()) && !/…|\.\.\./.test(text);
}

/**
 * A cell's link. If the cell shows a whole URL, that URL wins over the link's target, since typing a new URL into a
 * cell leaves the old link in place.
 */
function linkIn({ cells, targets }: SheetRow, at: number): string {
  const shown = cells[at] ?? "";
  const target = targets[at];
  if (target === COMPUTED) return `${COMPUTED_LINK}${quoted(shown)})`;
  return target === undefined || isWholeUrl(shown) ? shown : target;
}

/** The cells of a row, in which each linked cell that `isWanted` picks has its link in place of its text. */
export function withLinks(row: SheetRow, isWanted: (at: number) => boolean): string[] {
  if (row.targets.length === 0) return row.cells;
  const cells = row.cells.slice();
  row.targets.forEach((_, at) => {
    if (isWanted(at)) cells[at] = linkIn(row, at);
  });
  return cells;
}

/** A row as it is seen when the identifier's column is chosen. A link is ignored if its row also shows that URL. */
export function candidatesIn(row: SheetRow): string[] {
  const bare = (url: string): string => url.trim().replace(/\/$/, "");
  const shown = new Set(row.cells.filter((cell) => isWholeUrl(cell)).map(bare));
  const cells = row.cells.slice();
  row.targets.forEach((target, at) => {
    if (target === COMPUTED && shown.size === 0) cells[at] = SOME_URL;
    if (target !== COMPUTED && !shown.has(bare(target))) cells[at] = linkIn(row, at);
  });
  return cells;
}

/**
 * The number of the row that names the identifier's column, or 0. Links in that row and above it are not identifiers.
 * "Link" is also a common label of links, so a linked cell counts as a name only if the cell below it shows a URL.
 */
export function headingNumber(rows: readonly SheetRow[], column: string | number | undefined): number {
  const wanted = column === undefined ? KNOWN_NAMES : [`${column}`];
  const heading = rows.find(({ cells, targets }, index) =>
    columnsNamed(cells, wanted).some((at) => targets[at] === undefined || isWholeUrl(rows[index + 1]?.cells[at])),
  );
  // A row of data may also hold a word such as "Link". It is not taken as the heading if a full row above it has links.
  const isBelowData = rows.some(
    ({ number, cells, targets }) =>
      number < (heading?.number ?? 0) && targets.length > 0 && cells.length >= (heading?.cells.length ?? 0),
  );
  return heading === undefined || isBelowData ? 0 : heading.number;
}
