import { unknownName } from "../../syntax/core/choice.js";

/** Which rows `diff` gives: those that are `new`, those that are `gone`, or the new list's rows that `both` lists have. */
export type Only = "new" | "gone" | "both";

/** The list whose rows are given, and the other, which is read first. */
export function sidesOf<List>(earlier: List, later: List, only: Only = "new"): { shown: List; other: List } {
  if (!["new", "gone", "both"].includes(only)) throw unknownName("choice", only, ["new", "gone", "both"]);
  return only === "gone" ? { shown: earlier, other: later } : { shown: later, other: earlier };
}
