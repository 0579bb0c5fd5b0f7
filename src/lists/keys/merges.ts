import { explainIn } from "../../api/explaining.js";
import { AUTO } from "../../api/full-edition.js";
import { keyIn } from "../../api/normalizing.js";
import type { NormalizeOptions } from "../../meaning/normalize/options.js";
import type { Spelling } from "./keyer.js";

/** How one identifier came to its normal form. */
interface Route {
  readonly result: string;
  readonly steps: readonly Step[];
}

interface Step {
  readonly rule: string;
  readonly before: string;
  /** The text that the step removed, and the text that it added in its place. */
  readonly removed: string;
  readonly added: string;
}

function routeOf(input: string, options: NormalizeOptions): Route {
  const { result, steps } = explainIn(AUTO, input, options);
  const edits = steps.map(({ rule, before, after }) => {
    const shortest = Math.min(before.length, after.length);
    let start = 0;
    let end = 0;
    while (start < shortest && before[start] === after[start]) start++;
    while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
    return {
      rule,
      before,
      removed: before.slice(start, before.length - end),
      added: after.slice(start, after.length - end),
    };
  });
  return { result, steps: edits };
}

const isSameEdit = (a: Step, b: Step): boolean => a.rule === b.rule && a.removed === b.removed && a.added === b.added;

/**
 * The rules that made two identifiers equal: the steps before their routes meet, except edits that both routes share.
 */
function rulesBetween(left: Route, right: Route): string[] {
  const untilMeeting = ({ steps }: Route, other: Route): readonly Step[] => {
    const met = steps.findIndex(
      ({ before }) => before === other.result || other.steps.some((step) => step.before === before),
    );
    return met < 0 ? steps : steps.slice(0, met);
  };
  const ofLeft = untilMeeting(left, right);
  const ofRight = untilMeeting(right, left);
  const own = (steps: readonly Step[], others: readonly Step[]): Step[] =>
    steps.filter((step) => !others.some((other) => isSameEdit(other, step)));
  const telling = [...own(ofLeft, ofRight), ...own(ofRight, ofLeft)];
  const rules = (telling.length > 0 || left.result !== right.result ? telling : [...ofLeft, ...ofRight]).map(
    ({ rule }) => rule,
  );
  // Two different normal forms, such as an IRI and its URI, can still have the same key.
  return [...new Set(left.result === right.result ? rules : [...rules, "same-key"])];
}

/** The row that a group's other rows are merged into. Its route is computed once and reused for all of them. */
export class Kept {
  readonly #spelling: Spelling;
  #route: Route | undefined;
  #key: string | null | undefined;

  constructor(spelling: Spelling) {
    this.#spelling = spelling;
  }

  /** The names of the rules that give another identifier the same key as this row. */
  rulesFor(other: Spelling): string[] {
    const own = this.#spelling;
    const { input, options } = other;
    const rules = other.added === own.added ? [] : ["add-default-scheme"];
    const isSameInput = input === own.input && `${options.base}` === `${own.options.base}`;
    const { by = "url" } = options;
    if (by !== "url" && !isSameInput) {
      this.#key ??= keyIn(AUTO, own.input, own.options);
      if (keyIn(AUTO, input, options) !== this.#key) return [by.includes("{") ? "same-key" : `same-${by}`];
    }
    if (!isSameInput) {
      this.#route ??= routeOf(own.input, own.options);
      rules.push(...rulesBetween(this.#route, routeOf(input, options)));
    }
    return rules.length > 0 ? rules : ["identical"];
  }
}
