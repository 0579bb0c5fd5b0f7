/** RFC 4180 §2: a cell in quotes. */
export function quoted(cell: string): string {
  return cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : `"${cell}"`;
}

/** A cell as CSV or TSV has it: in quotes only if it needs them. */
export function writeCell(cell: string, delimiter: string): string {
  return cell.includes(delimiter) || /["\r\n]/.test(cell) ? quoted(cell) : cell;
}

/** Keeps a text from being run as a formula when a spreadsheet opens it. */
export function asText(cell: string): string {
  return /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
}

/**
 * Marks a workbook's cell whose link is computed by a formula, so that the file lacks its target. The label follows.
 */
export const COMPUTED_LINK = "'=HYPERLINK(?,";
