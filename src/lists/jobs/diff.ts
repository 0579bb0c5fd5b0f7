import { unknownName } from "../../syntax/core/choice.js";
import type { Job } from "./job.js";

/** Which rows `diff` gives: those that are `new`, those that are `gone`, or the new list's rows that `both` lists have. */
export type Only = "new" | "gone" | "both";

/** The list whose rows are given, and the other, which is read first. */
export function sidesOf<List>(earlier: List, later: List, only: Only = "new"): { shown: List; other: List } {
  if (!["new", "gone", "both"].includes(only)) throw unknownName("choice", only, ["new", "gone", "both"]);
  return only === "gone" ? { shown: earlier, other: later } : { shown: later, other: earlier };
}

export interface DiffSettings {
  only?: Only | undefined;
  all?: boolean | undefined;
  /** The output replaces its input, and so keeps the comments. */
  isInPlace?: boolean | undefined;
}

/**
 * Keeps the first row, or `all` rows, of each key that the other list lacks. With `both`, it keeps the rows of keys
 * that the other list has. Invalid rows are compared by their text.
 */
export function diffJob<R>({ only, all = false, isInPlace = false }: DiffSettings): Job<R> {
  const wantsKnown = only === "both";
  return {
    needs: { groups: true, invalidKey: "text" },
    spec: { name: "diff", options: { only, all, isInPlace }, ranks: 1 },
    start: () => ({
      take: (entry) =>
        entry.kind === "passive"
          ? isInPlace || entry.isDirective === true
          : entry.isKnown === wantsKnown && (all || entry.rank === 0),
    }),
  };
}
