import { unknownName } from "../../syntax/core/choice.js";
import type { RuleSpec } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { dropParams, keepParams, onHosts } from "./rule-factories.js";
import { crawl } from "./safe-rules.js";

export const FACTORIES = new Map([
  ["drop-params", dropParams],
  ["keep-params", keepParams],
]);

/** A rule that the package has, by its name. */
export async function ruleNamed(name: string): Promise<Rule> {
  const isNamed = (rule: Rule): boolean => rule.name === name;
  // The loose rules bring the Public Suffix List with them.
  const known = crawl.some(isNamed) ? crawl : (await import("./loose-rules.js")).loose;
  const found = known.find(isNamed);
  if (found === undefined) throw unknownName("rule", name, [...known.map((rule) => rule.name), ...FACTORIES.keys()]);
  return found;
}

/** The rule that some plain data stands for. */
export async function ruleOf({ name, params, hosts, rule }: RuleSpec): Promise<Rule> {
  if (hosts !== undefined && rule !== undefined) return onHosts(hosts, [await ruleOf(rule)])[0] as Rule;
  return (params && FACTORIES.get(name)?.(params)) ?? ruleNamed(name);
}
