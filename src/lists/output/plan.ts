// A plan is data that tells the kernel (src/kernel/lines.ts) how to convert a list's ordinary rows into lines of
// output.
import type { Layout } from "../formats/layout.js";

/**
 * `expect` requires its text to come next in the record, and skips it. Every other action first writes its text. Then
 * `text` does no more, `cell` writes the next cell, `skip` skips that cell, `key` writes the row's key as a cell, and
 * `copy` writes the whole record.
 */
export type Action = "expect" | "text" | "cell" | "skip" | "key" | "copy";
export type Step = readonly [action: Action, text: string];

export interface LinePlan {
  /** The delimiters of the input and of the output. Undefined stands for JSON, and "" for a line that is one cell. */
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly steps: readonly Step[];
}

/**
 * The plan for records that have exactly the columns `names`, if the kernel can read their layout. `stepsFor` gives the
 * steps for each column, one of which must be `cell` or `skip`. The steps in `last` follow the last column.
 */
export function planOf(
  layout: Layout,
  names: readonly string[],
  to: string | undefined,
  stepsFor: (column: number) => readonly Step[],
  last: readonly Step[] = [],
): LinePlan | undefined {
  const plan = (from: string | undefined, steps: readonly Step[]): LinePlan => ({
    from,
    to,
    steps: [...steps, ...last],
  });
  const expected = (...texts: string[]): Step[] => texts.map((text) => ["expect", text]);
  // A workbook gets no plan, since its cells have types.
  if (layout.kind === "table" && !layout.countsRecords) {
    // A table of one column gets a delimiter that no cell can end at.
    const from = layout.delimiter ?? "\n";
    return plan(
      from,
      names.flatMap((_, column) => [...(column > 0 ? expected(from) : []), ...stepsFor(column)]),
    );
  }
  if (layout.format === "lines") return plan("", stepsFor(0));
  if (layout.format !== "jsonl" || layout.request || to === undefined) return undefined;
  const members = names.flatMap((name, column) => [
    ...expected(column === 0 ? "{" : ",", JSON.stringify(name), ":"),
    ...stepsFor(column),
  ]);
  return plan(undefined, [...members, ...expected("}")]);
}

/** The plan for table rows that are copied unchanged, and gain a last column for their key. */
export function planInFormat(layout: Layout, addsColumn: boolean): LinePlan | undefined {
  if (!addsColumn || layout.kind !== "table" || layout.delimiter === null || !Number.isFinite(layout.width))
    return undefined;
  const last: Step[] = [
    ["copy", ""],
    ["key", layout.delimiter],
  ];
  return planOf(layout, new Array<string>(layout.width).fill(""), layout.delimiter, () => [["skip", ""]], last);
}
