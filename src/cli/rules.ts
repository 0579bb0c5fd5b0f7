import type { Rule } from "../meaning/normalize/options.js";
import { dropParams, keepParams, onHosts } from "../meaning/rules/rule-factories.js";
import { crawl } from "../meaning/rules/safe-rules.js";
import { unknownName } from "../syntax/core/choice.js";
import { cut } from "../syntax/core/text.js";
import { UsageError } from "./errors.js";

export interface RuleFlags {
  preset?: "crawl" | "loose";
  rule?: string[];
  skipRule?: string[];
}

const FACTORIES = new Map([
  ["drop-params", dropParams],
  ["keep-params", keepParams],
]);

/** The rules that `--preset`, `--rule` and `--skip-rule` come to. */
export async function rulesOf({ preset, rule = [], skipRule = [] }: RuleFlags): Promise<readonly Rule[]> {
  // The loose rules bring the Public Suffix List with them.
  if (preset === "crawl" && rule.length + skipRule.length === 0) return crawl;
  const { loose: known } = await import("../meaning/rules/loose-rules.js");
  const named = (name: string): Rule => {
    const found = known.find((candidate) => candidate.name === name);
    if (found === undefined)
      throw unknownName("rule", name, [...known.map((candidate) => candidate.name), ...FACTORIES.keys()]);
    return found;
  };

  const added = rule.flatMap((text) => {
    const [call, hosts] = cut(text, "@");
    const [name, names] = cut(call, "=");
    const factory = FACTORIES.get(name);
    if (factory !== undefined && names === null)
      throw new UsageError(`--rule ${name} needs names, as in ${name}=id,page`);
    const made = factory?.(names?.split(",") ?? []) ?? named(call);
    return hosts === null ? [made] : onHosts(hosts.split(","), [made]);
  });
  const skipped = skipRule.map(named);
  const listed = preset === undefined ? [] : preset === "crawl" ? crawl : known;
  return [...listed, ...added].filter((candidate) => !skipped.includes(candidate));
}
