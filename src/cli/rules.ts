import type { RuleSpec } from "../meaning/normalize/built-in.js";
import type { Rule } from "../meaning/normalize/options.js";
import { crawl } from "../meaning/rules/safe-rules.js";
import { FACTORIES, ruleNamed, ruleOf } from "../meaning/rules/spec.js";
import { cut } from "../syntax/core/text.js";
import { usageError } from "./flags.js";

export interface RuleFlags {
  preset?: "crawl" | "loose";
  rule?: string[];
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

/** The rules that `--preset`, `--rule` and `--skip-rule` come to. */
export async function rulesOf({ preset, rule = [], skipRule = [] }: RuleFlags): Promise<readonly Rule[]> {
  // The loose rules bring the Public Suffix List with them.
  const listed = preset === "loose" ? (await import("../meaning/rules/loose-rules.js")).loose : preset ? crawl : [];
  const added = await Promise.all(rule.map(specOf).map(ruleOf));
  const skipped = await Promise.all(skipRule.map(ruleNamed));
  return [...listed, ...added].filter((candidate) => !skipped.includes(candidate));
}
