import { type Explanation, explainIn } from "../api/explaining.js";
import { AUTO } from "../api/full-edition.js";
import type { NormalizeOptions } from "../meaning/normalize/options.js";

type Step = Explanation["steps"][number];

/** What a step took out and put in. */
function editOf({ rule, before, after }: Step): string {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [rule, before.slice(start, before.length - end), after.slice(start, after.length - end)].join("\n");
}

/** The rules that made two inputs equal: those taken before they met, less any that did the same to both. */
export function rulesBetween(a: string, b: string, options: NormalizeOptions): string[] {
  if (a === b) return ["identical"];
  const [left, right] = [explainIn(AUTO, a, options), explainIn(AUTO, b, options)];
  const untilMeeting = ({ steps }: Explanation, other: Explanation): Step[] => {
    const met = steps.findIndex(
      ({ before }) => before === other.result || other.steps.some((step) => step.before === before),
    );
    return met < 0 ? steps : steps.slice(0, met);
  };
  const [ofLeft, ofRight] = [untilMeeting(left, right), untilMeeting(right, left)];
  const own = (steps: Step[], others: Step[]): Step[] =>
    steps.filter((step) => !others.some((other) => editOf(other) === editOf(step)));
  const telling = [...own(ofLeft, ofRight), ...own(ofRight, ofLeft)];
  const rules = (telling.length > 0 || left.result !== right.result ? telling : [...ofLeft, ...ofRight]).map(
    ({ rule }) => rule,
  );
  // Normal forms that differ can still be one URI.
  return [...new Set(left.result === right.result ? rules : [...rules, "same-key"])];
}
