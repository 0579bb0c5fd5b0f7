import { builtInOf, type Trigger } from "./built-in.js";
import { NOT_RULES, type Rule } from "./options.js";
import { RuleShortcut } from "./rule-shortcut.js";

/** Fewer rules for single hosts than this are quicker to try than to look up. */
const MIN_GATHERED = 4;

/** The same rules, with each long run of those that are confined to hosts made into one. */
function gathered(rules: readonly Rule[]): Rule[] {
  const confinementOf = (rule: Rule | undefined) => rule && builtInOf(rule)?.confinement;
  const runs: Rule[][] = [];
  for (const [index, rule] of rules.entries()) {
    if (confinementOf(rule) && confinementOf(rules[index - 1])) runs.at(-1)?.push(rule);
    else runs.push([rule]);
  }
  return runs.flatMap((run) => (run.length < MIN_GATHERED ? run : (confinementOf(run[0])?.gather(run) ?? run)));
}

export function anyOf(triggers: readonly Trigger[]): Trigger {
  return {
    inPath: triggers.flatMap(({ inPath = [] }) => inPath),
    fragment: triggers.some(({ fragment }) => fragment),
    emptyQuery: triggers.some(({ emptyQuery }) => emptyQuery),
    unsortedQuery: triggers.some(({ unsortedQuery }) => unsortedQuery),
    params: triggers.flatMap(({ params = [] }) => params),
  };
}

const plans = new WeakMap<readonly Rule[], Plan>();

/** A list of rules, prepared once for many URLs. */
export class Plan {
  /** A frozen copy of the list, whose plan is found without comparing it. */
  readonly source: readonly Rule[];
  /** What to apply, in order. */
  readonly steps: readonly Rule[];
  readonly shortcut: RuleShortcut;

  static of(rules: readonly Rule[]): Plan {
    let plan = plans.get(rules);
    if (plan === undefined || !plan.#isFor(rules)) {
      plan = new Plan(rules);
      plans.set(rules, plan).set(plan.source, plan);
    }
    return plan;
  }

  private constructor(rules: readonly Rule[]) {
    if (rules.some((rule) => typeof rule?.apply !== "function")) throw new TypeError(NOT_RULES);
    this.source = Object.isFrozen(rules) ? rules : Object.freeze([...rules]);
    this.steps = gathered(rules);
    this.shortcut = new RuleShortcut(this.steps);
  }

  /** Whether data say what each rule looks for or does, so that the kernel needs no probe. */
  get isAllData(): boolean {
    return this.steps.every((rule) => (builtInOf(rule)?.trigger ?? builtInOf(rule)?.effect) !== undefined);
  }

  /** The caller may have changed its array since. */
  #isFor(rules: readonly Rule[]): boolean {
    const { source } = this;
    if (rules === source) return true;
    let index = 0;
    while (index < source.length && rules[index] === source[index]) index++;
    return index === source.length && index === rules.length;
  }
}
