// How the usual rows of a list become lines of another format, as data. The kernel follows it (src/kernel/lines.ts).
import type { Layout } from "../formats/layout.js";

/**
 * `expect` passes its text in the record. Any other step writes its text, and then: nothing; the next cell; nothing for the
 * next cell; the key as a cell; or the record as it is.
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
 * The plan for records that have just the columns `names`, if the kernel can read their layout. `stepsFor` says what to do
 * at each column, of which one step must be `cell` or `skip`. `last` follows them.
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
  // The cells of a workbook have types.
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

/** For the rows of a table that keep their bytes, and gain a column for their key. */
export function planInFormat(layout: Layout, addsColumn: boolean): LinePlan | undefined {
  if (!addsColumn || layout.kind !== "table" || layout.delimiter === null || !Number.isFinite(layout.width))
    return undefined;
  const last: Step[] = [
    ["copy", ""],
    ["key", layout.delimiter],
  ];
  return planOf(layout, new Array<string>(layout.width).fill(""), layout.delimiter, () => [["skip", ""]], last);
}
