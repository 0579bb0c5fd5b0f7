import { MAX_PROBLEMS } from "../core/limits.js";
import type { Report } from "../core/problem.js";

const TABS_AND_NEWLINES = /[\t\n\r]+/g;

export function removeTabsAndNewlines(text: string): string {
  // Made well-formed first, or two lone surrogates with a tab between them would become a pair.
  return text.search(TABS_AND_NEWLINES) < 0 ? text : text.toWellFormed().replace(TABS_AND_NEWLINES, "");
}

function boundsOf(input: string): [start: number, end: number] {
  let start = 0;
  let end = input.length;
  while (start < end && input.charCodeAt(start) <= 0x20) start++;
  while (end > start && input.charCodeAt(end - 1) <= 0x20) end--;
  return [start, end];
}

/** URL Standard §4.4, steps 1 to 3: controls and spaces go from both ends, and tabs and newlines from everywhere. */
export function strip(input: string): string {
  return /[\0- ]/.test(input) ? removeTabsAndNewlines(input.slice(...boundsOf(input))) : input;
}

/** Warns of what `strip` removes. */
export function reportStripped(input: string, report: Report): void {
  const [start, end] = boundsOf(input);
  const warn = (from: number, to: number, what: string): void =>
    report.warning("invalid-URL-unit", from, to, `${what} is ignored`, "");
  if (start > 0) warn(0, start, "leading white space");
  for (const { 0: run, index } of input.slice(start, end).matchAll(TABS_AND_NEWLINES)) {
    if (report.warnings.length === MAX_PROBLEMS) break;
    warn(start + index, start + index + run.length, "a tab or line break");
  }
  if (end < input.length) warn(end, input.length, "trailing white space");
}

/** Adds problems that were found in `strip(input)` to `report`, with their spans moved to where they are in `input`. */
export function restoreSpans(input: string, found: Report, report: Report): void {
  const problems = found.problems();
  if (problems.length === 0) return;
  const [start, end] = boundsOf(input);
  const offsets = new Uint32Array(end - start + 1).fill(end);
  for (let index = start, kept = 0; index < end; index++) {
    if (!"\t\n\r".includes(input.charAt(index))) offsets[kept++] = index;
  }
  for (const problem of problems) {
    const from = offsets[problem.start] ?? end;
    const to = problem.end > problem.start ? (offsets[problem.end - 1] ?? end) + 1 : from;
    report.add({ ...problem, start: from, end: to });
  }
}
