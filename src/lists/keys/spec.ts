import { builtInOf, type RuleSpec } from "../../meaning/normalize/built-in.js";
import type { Rule } from "../../meaning/normalize/options.js";
import { textOf } from "../../syntax/uri/identifier.js";
import { Keyer, type KeyOptions, type Task } from "./keyer.js";

/** A keyer as plain data, so that it can go to another thread. */
export interface KeySpec extends Omit<KeyOptions, "rules" | "base" | "encoding">, Pick<Task, "form" | "conditions"> {
  base?: string | undefined;
  rules: readonly RuleSpec[];
}

/** Undefined if the keyer has an `encoding` or a program's own rule, since neither can be sent to another thread. */
export function specOf({ context: { options }, form, conditions }: Keyer): KeySpec | undefined {
  const { standard, level, idna, by, strict, absolute, maxLength, defaultScheme, baseColumn, base, encoding } = options;
  const rules = (options.rules ?? []).map((rule) => builtInOf(rule)?.spec);
  if (encoding !== undefined || !rules.every((rule) => rule !== undefined)) return undefined;
  const reading = { standard, strict, absolute, maxLength, defaultScheme, baseColumn, base: base && textOf(base) };
  return { ...reading, level, idna, by, rules, form, conditions };
}

async function projectionFor(by: string): Promise<Task["project"]> {
  if (by === "url") return undefined;
  return by === "host" ? (await import("./by-host.js")).HOST_PROJECTION : (await import("./by.js")).projectionBy(by);
}

/** Builds a keyer, and loads the table of sites only if the keyer needs it. */
export async function keyerFor(
  options: KeyOptions,
  { form, conditions }: Pick<Task, "form" | "conditions"> = {},
): Promise<Keyer> {
  const { by = "url" } = options;
  const test = conditions && (await import("../filter/verdict.js")).verdictOf(conditions);
  const project = await projectionFor(by);
  return new Keyer(options, { form, conditions, project, test });
}

export async function compile({ rules: specs, form, conditions, ...options }: KeySpec): Promise<Keyer> {
  const rules: Rule[] = [];
  const ruleOfFile = async (json: string): Promise<Rule> =>
    (await import("../rules/load.js")).loadRules(json)[0] as Rule;
  for (const spec of specs) rules.push(await (await import("../../meaning/rules/spec.js")).ruleOf(spec, ruleOfFile));
  return keyerFor({ ...options, rules }, { form, conditions });
}
