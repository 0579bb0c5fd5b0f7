import { unknownName } from "../../syntax/core/choice.js";
import type { RuleSpec } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { dropParams, keepParams, onHosts } from "./rule-factories.js";
import { crawl } from "./safe-rules.js";

export const FACTORIES = new Map([
  ["drop-params", dropParams],
  ["keep-params", keepParams],
]);

/** Each is loaded when it is asked for, since the loose rules bring the Public Suffix List with them. */
export const PRESETS = {
  crawl: async () => crawl,
  clean: async () => (await import("./clean-rules.js")).clean,
  loose: async () => (await import("./loose-rules.js")).loose,
};

/** A rule that the package has, by its name. */
export async function ruleNamed(name: string): Promise<Rule> {
  const names = [...FACTORIES.keys()];
  for (const load of Object.values(PRESETS)) {
    for (const rule of await load()) {
      if (rule.name === name) return rule;
      names.push(rule.name);
    }
  }
  throw unknownName("rule", name, [...new Set(names)]);
}

/** The rule that some plain data stands for. `ruleOfFile` is for data that may hold a rule file. */
export async function ruleOf(spec: RuleSpec, ruleOfFile?: (json: string) => Promise<Rule>): Promise<Rule> {
  const { name, params, hosts, rule, file } = spec;
  if (file !== undefined && ruleOfFile !== undefined) return ruleOfFile(file);
  if (hosts !== undefined && rule !== undefined) return onHosts(hosts, [await ruleOf(rule, ruleOfFile)])[0] as Rule;
  return (params && FACTORIES.get(name)?.(params)) ?? ruleNamed(name);
}
