import type { RuleSpec } from "../meaning/normalize/built-in.js";
import type { Rule } from "../meaning/normalize/options.js";
import { FACTORIES, PRESETS, ruleNamed, ruleOf } from "../meaning/rules/spec.js";
import { cut } from "../syntax/core/text.js";
import { usageError } from "./flags.js";
import { reporter } from "./reporter.js";

export interface RuleFlags {
  preset?: keyof typeof PRESETS;
  rule?: string[];
  rules?: string[];
  skipRule?: string[];
}

/** `NAME`, or `NAME=a,b`; then perhaps `@HOST,…`. */
function specOf(text: string): RuleSpec {
  const [call, hosts] = cut(text, "@");
  const [name, params] = cut(call, "=");
  if (FACTORIES.has(name) && params === null) throw usageError(`--rule ${name} needs names, as in ${name}=id,page`);
  const rule = FACTORIES.has(name) ? { name, params: params?.split(",") } : { name: call };
  return hosts === null ? rule : { name, hosts: hosts.split(","), rule };
}

/** The rules that `--preset`, `--rule`, `--rules` and `--skip-rule` come to. */
export async function rulesOf({ preset, rule = [], rules = [], skipRule = [] }: RuleFlags): Promise<readonly Rule[]> {
  const all = preset ? [...(await PRESETS[preset]())] : [];
  for (const text of rule) all.push(await ruleOf(specOf(text)));
  for (const path of rules)
    all.push(...(await (await import("../node/rule-file.js")).readRules(path, (note) => reporter.note(note))));
  const skipped = await Promise.all(skipRule.map(ruleNamed));
  return all.filter((candidate) => !skipped.includes(candidate));
}
