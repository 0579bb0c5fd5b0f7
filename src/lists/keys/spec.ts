import { builtInOf, type RuleSpec } from "../../meaning/normalize/built-in.js";
import type { Rule } from "../../meaning/normalize/options.js";
import { textOf } from "../../syntax/uri/identifier.js";
import { type Form, Keyer, type KeyOptions } from "./keyer.js";

/** A keyer as plain data, so that it can go to another thread or into a file. */
export interface KeySpec extends Omit<KeyOptions, "rules" | "base" | "encoding"> {
  base?: string | undefined;
  rules: readonly RuleSpec[];
  form: Form;
}

/** Undefined for a keyer with a rule that is a program's own function, which can run only where it was made. */
export function specOf({ context: { options }, form }: Keyer): KeySpec | undefined {
  const { standard, level, idna, strict, absolute, maxLength, defaultScheme, baseColumn, base, encoding } = options;
  const rules = (options.rules ?? []).map((rule) => builtInOf(rule)?.spec);
  if (encoding !== undefined || !rules.every((rule) => rule !== undefined)) return undefined;
  return {
    standard,
    level,
    idna,
    strict,
    absolute,
    maxLength,
    defaultScheme,
    baseColumn,
    base: base && textOf(base),
    rules,
    form,
  };
}

export async function compile({ rules: specs, form, ...options }: KeySpec): Promise<Keyer> {
  const rules: Rule[] = [];
  for (const spec of specs) rules.push(await (await import("../../meaning/rules/spec.js")).ruleOf(spec));
  return new Keyer({ ...options, rules }, form);
}
