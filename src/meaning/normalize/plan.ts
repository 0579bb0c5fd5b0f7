import { chars } from "../../syntax/core/char-set.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { builtInOf, type Probe, type Trigger } from "./built-in.js";
import type { Rule } from "./options.js";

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

/** A regex that is found in every URL that the trigger is, and in some more: any query counts. */
function patternOf({ inPath = [], fragment, emptyQuery, unsortedQuery, params = [] }: Trigger): RegExp {
  const readsQuery = emptyQuery || unsortedQuery || params.length > 0;
  const marks = inPath.map((text) => text.charAt(0)).join("") + (fragment ? "#" : "") + (readsQuery ? "?" : "");
  return new RegExp(`[${chars(marks)}]|\\./`);
}

const plans = new WeakMap<readonly Rule[], Plan>();

/** A list of rules, sorted once by how cheaply each can be ruled out for a URL. */
export class Plan {
  /** A frozen copy of the list, whose plan is found without comparing it. */
  readonly source: readonly Rule[];
  /** What to apply, in order. */
  readonly steps: readonly Rule[];
  readonly #pattern: RegExp;
  readonly #probes: Probe[] = [];
  readonly #others: Rule[] = [];

  static of(rules: readonly Rule[]): Plan {
    let plan = plans.get(rules);
    if (plan === undefined || !plan.#isFor(rules)) {
      plan = new Plan(rules);
      plans.set(rules, plan).set(plan.source, plan);
    }
    return plan;
  }

  private constructor(rules: readonly Rule[]) {
    if (rules.some((rule) => typeof rule?.apply !== "function"))
      throw new TypeError('rules must be a list of rules, such as [...crawl, dropWww] of "urikit/crawl"');
    this.source = Object.isFrozen(rules) ? rules : Object.freeze([...rules]);
    this.steps = gathered(rules);
    const triggers: Trigger[] = [];
    for (const rule of this.steps) {
      const { trigger, probe } = builtInOf(rule) ?? {};
      if (trigger && !(trigger.emptySegment ?? trigger.escaped ?? trigger.onHost)) triggers.push(trigger);
      else if (probe) this.#probes.push(probe);
      else this.#others.push(rule);
    }
    this.#pattern = patternOf(anyOf(triggers));
  }

  /** Whether the trigger speaks for every rule. */
  get isAllTriggered(): boolean {
    return this.#probes.length + this.#others.length === 0;
  }

  /** Whether data say what each rule looks for or does, so that the kernel needs no probe. */
  get isAllData(): boolean {
    return this.steps.every((rule) => (builtInOf(rule)?.trigger ?? builtInOf(rule)?.effect) !== undefined);
  }

  /** Whether the trigger may be found in a URL. Where it is not, a third of `crawl`'s time is saved. */
  isTriggered(url: string): boolean {
    return this.#pattern.test(url);
  }

  /** Whether the rules without a trigger leave a URL that `isNormalUrl` accepts as it is. */
  restLeave(url: string, parse: () => Uri): boolean {
    for (const probe of this.#probes) if (probe(url)) return false;
    if (this.#others.length === 0) return true;
    const uri = parse();
    return this.#others.every((rule) => rule.apply(uri).href === url);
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
