import { fstatSync } from "node:fs";
import { visible } from "../meaning/display/visible.js";

const STYLES = { bold: 1, dim: 2, error: 31, fix: 32, warning: 33 };

/** `isOn` is set to false when `--output` names a file. While it is undefined, `hasColors` decides. */
export const colors: { isOn?: boolean | undefined } = {};

/** Text is coloured if it is going to a terminal (no-color.org). */
export function hasColors(): boolean {
  // The first use of `process.stdout` is slow if it is a pipe, so `fstat` rules pipes out first.
  colors.isOn ??= !process.env.NO_COLOR && fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
  return colors.isOn;
}

export function paint(style: keyof typeof STYLES, text: string): string {
  return hasColors() ? `\x1B[${STYLES[style]}m${text}\x1B[0m` : text;
}

/** Rows as columns that line up. The last cell of a row is not padded. */
export function aligned(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  const pad = (cell: string, index: number, row: readonly string[]): string =>
    visible(index + 1 < row.length ? cell.padEnd(widths[index] ?? 0) : cell);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
