// Writes the plan for converting a list's rows (src/lists/output/plan.ts) into the kernel's tables.
import * as Kernel from "../kernel/addresses.js";
import { encode, viewOf } from "../lists/bytes.js";
import type { Action, LinePlan } from "../lists/output/plan.js";

const ACTIONS: Record<Action, number> = {
  expect: Kernel.EXPECT_TEXT,
  text: Kernel.WRITE_TEXT,
  cell: Kernel.WRITE_CELL,
  skip: Kernel.SKIP_CELL,
  key: Kernel.WRITE_KEY,
  copy: Kernel.COPY_RECORD,
};

function byteOf(delimiter: string | undefined): number {
  if (delimiter === undefined) return Kernel.JSON_VALUES;
  return delimiter === "" ? Kernel.WHOLE_LINE : delimiter.charCodeAt(0);
}

/** A plan that does not fit the tables is left out, and TypeScript then writes the lines. */
export function writePlan(tables: Uint8Array, plan: LinePlan | undefined): void {
  const view = viewOf(tables);
  view.setUint32(Kernel.PLAN_END, 0);
  if (plan === undefined) return;
  let end = Kernel.STEPS;
  for (const [action, text] of plan.steps) {
    const bytes = encode(text);
    if (bytes.length >= Kernel.TEXT_BYTES || end + 2 + bytes.length > Kernel.STEPS + Kernel.STEPS_BYTES) return;
    tables.set([ACTIONS[action], bytes.length, ...bytes], end);
    end += 2 + bytes.length;
  }
  tables[Kernel.INPUT_DELIMITER] = byteOf(plan.from);
  tables[Kernel.OUTPUT_DELIMITER] = byteOf(plan.to);
  view.setUint32(Kernel.PLAN_END, end, true);
}

export function hasPlan(tables: Uint8Array): boolean {
  return viewOf(tables).getUint32(Kernel.PLAN_END) !== 0;
}
