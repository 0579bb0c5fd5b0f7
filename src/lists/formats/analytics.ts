// Recognises the totals, placeholders and comments in analytics exports. Such rows have no identifier, and are never
// summed.
import { looksLikeUrl } from "./columns.js";
import type { TableLayout } from "./layout.js";

const PLACEHOLDER = /^\((?:not set|not provided|other|none|direct|entrance|unknown)\)$/i;
const IN_PARENTHESES = /^\([^()]{1,64}\)$/;
const TOTAL = /^(?:grand |sub)?totals?:?$/i;

/** Google Analytics starts an export, and frames its title, with this line. */
export function isBanner([first = ""]: readonly string[]): boolean {
  return /^# -{4,99}$/.test(first.trim());
}

export const isComment = ([first = ""]: readonly string[]): boolean => /^#(?:[ -]|$)/.test(first);

/** The index of the header in a Google Analytics export, where it follows the comments; or -1. */
export function headerAfterBanner(records: readonly string[][]): number {
  const index = isBanner(records[0] ?? []) ? records.findIndex((cells) => !isComment(cells)) : -1;
  const cells = records[index] ?? [];
  return cells.length > 1 && cells.every((cell) => cell.trim() !== "" && !looksLikeUrl(cell)) ? index : -1;
}

/**
 * Returns a function to call with each record below an export's header. It says whether the record starts another
 * table, which is so after rows and then a comment, or for a row of headings after a blank line.
 */
export function laterTableFinder(): (cells: readonly string[]) => boolean {
  let last: "header" | "row" | "blank" | "comment" = "header";
  return (cells) => {
    const filled = cells.filter((cell) => cell.trim() !== "");
    if (filled.length === 0 || isComment(cells)) {
      if (last === "row" || last === "blank") last = filled.length === 0 ? "blank" : "comment";
      return false;
    }
    const isHeading = (cell: string): boolean => /\p{L}/u.test(cell) && !looksLikeUrl(cell);
    const starts = last === "comment" || (last === "blank" && filled.length > 1 && filled.every(isHeading));
    last = "row";
    return starts;
  };
}

/** Whether a row is a total, a placeholder or a comment. In an analytics export, these may be in any language. */
export function isSummary(cells: readonly string[], { column, isAnalytics }: TableLayout): boolean {
  const cell = cells[column] ?? "";
  if (looksLikeUrl(cell)) return false;
  if (isAnalytics && (cell === "" || IN_PARENTHESES.test(cell) || isComment(cells))) return true;
  if (cell === "") return cells.some((other) => TOTAL.test(other)) && !cells.some(looksLikeUrl);
  return PLACEHOLDER.test(cell) || (cells.length > 1 && TOTAL.test(cell));
}

/**
 * Whether a summary is a comment or a total, rather than a placeholder with data. Google Analytics 4 puts the label of
 * its total, in any language, after the last column.
 */
export function isRemark(cells: readonly string[], { column, width, isAnalytics }: TableLayout): boolean {
  if (isAnalytics && isComment(cells)) return true;
  const cell = cells[column] ?? "";
  if (cell !== "") return TOTAL.test(cell);
  return cells.some((other, index) => TOTAL.test(other) || (index >= width && other !== ""));
}

/** A sample without comments, totals and placeholders, which in a short table could hide that a column holds URLs. */
export function withoutSummaries(records: readonly string[][]): string[][] {
  const isLabel = (cell: string): boolean => IN_PARENTHESES.test(cell) || TOTAL.test(cell);
  return records.filter((cells) => !isComment(cells)).map((cells) => cells.map((cell) => (isLabel(cell) ? "" : cell)));
}
