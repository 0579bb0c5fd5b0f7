import { check, fix, isValid, type Options, type Problem } from "urikit";
import { button, code, counted, element, remark, visible } from "../dom.js";
import { detourOf } from "./destination.js";

const CONTEXT = 60;
const MAX_SHOWN = 20;
const MAX_LABEL_LENGTH = 24;
/** `check` stops here. */
const MAX_REPORTED = 100;

/** The input after a fix, and where a browser would then go if that is elsewhere. */
export interface Fixed {
  text: string;
  detour: string | undefined;
  isValid: boolean;
}

export interface Findings {
  problems: Problem[];
  /** For each problem that is shown, its fix if it has one. */
  fixes: (Fixed | undefined)[];
  all: Fixed | undefined;
}

export function findingsOf(input: string, options: Options): Findings {
  const fixed = (text: string): Fixed | undefined =>
    text === input ? undefined : { text, detour: detourOf(input, text), isValid: isValid(text, options) };
  const problems = check(input, options);
  const fixes = problems
    .slice(0, MAX_SHOWN)
    .map(({ start, end, fix }) => (fix === undefined ? fix : fixed(input.slice(0, start) + fix + input.slice(end))));
  return { problems, fixes, all: fixed(fix(input, options)) };
}

export function countOf({ problems }: Findings): string {
  return (problems.length < MAX_REPORTED ? "" : "at least ") + counted(problems.length, "problem");
}

function excerptOf(input: string, { severity, start, end }: Problem): HTMLElement {
  const before = (start > CONTEXT ? "…" : "") + input.slice(Math.max(0, start - CONTEXT), start);
  const after = input.slice(end, end + CONTEXT) + (end + CONTEXT < input.length ? "…" : "");
  const mark = element("mark", severity, visible(input.slice(start, end)) || "‸");
  return element("code", "line", visible(before), mark, visible(after));
}

function labelOf({ code, fix }: Problem): string {
  if (!fix || code === "surrounding-text") return "Remove";
  return `Write ${visible(fix.slice(0, MAX_LABEL_LENGTH))}${fix.length > MAX_LABEL_LENGTH ? "…" : ""}`;
}

/** Each problem underlined in the input, with a button where there is a fix. */
export function problemList(input: string, findings: Findings, onFix: (fixed: Fixed) => void): HTMLElement[] {
  const { problems, fixes, all } = findings;
  if (problems.length === 0) return [element("p", "good", "None.")];
  const fixButton = (label: string, fixed: Fixed): HTMLElement =>
    Object.assign(
      button(label, () => onFix(fixed)),
      { className: "fix" },
    );
  const items = fixes.map((fixed, index) => {
    const problem = problems[index] as Problem;
    const label = labelOf(problem);
    return element(
      "li",
      "",
      excerptOf(input, problem),
      element("b", problem.severity, problem.severity),
      ` ${visible(problem.message)} `,
      element("span", "faint", `(${problem.code}) `),
      fixed && fixButton(label, fixed),
      fixed?.detour !== undefined && remark("A browser would then go to ", code(fixed.detour)),
    );
  });
  return [
    all && element("p", "", fixButton("Fix all", all)),
    problems.length > MAX_SHOWN && remark(`These are the first ${MAX_SHOWN} of ${countOf(findings)}.`),
    element("ul", "", ...items),
  ].filter((node) => node instanceof HTMLElement);
}
