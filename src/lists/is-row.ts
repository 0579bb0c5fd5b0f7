import type { Row } from "./row.js";

export const ROW_MARK = Symbol("Row");

/** `instanceof Row` for the code that `Seen` and `keyOf` reach, whose bundles then need not hold the class. */
export function isRow(record: unknown): record is Row {
  return typeof record === "object" && record !== null && ROW_MARK in record;
}
