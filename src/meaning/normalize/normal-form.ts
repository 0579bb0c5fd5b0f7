import { type Components, componentsOf, recompose } from "../../syntax/uri/components.js";
import { hasShortcut } from "../../syntax/uri/standard-id.js";
import type { Standard, Uri } from "../../syntax/uri/uri.js";
import { equivalenceOf } from "../schemes/equivalences.js";
import type { NormalizeOptions } from "./options.js";
import { isNormalAsParsed, isNormalUrl } from "./shortcut.js";
import { SCHEME_STEPS, SYNTAX_STEPS } from "./steps.js";

/** Hears the result of each step, changed or not. */
export type Trace = (rule: string, after: string) => void;

const MAX_ROUNDS = 32;

/** The safe steps of a level, in order, less those that the scheme rules out. */
export function applySteps(
  source: Components,
  standard: Standard,
  level: NormalizeOptions["level"],
  trace?: Trace,
): string {
  const equivalence = equivalenceOf(source.scheme);
  const context = { equivalence, standard };
  let components = componentsOf(source);
  for (const step of level === "syntax" ? SYNTAX_STEPS : SCHEME_STEPS) {
    if (equivalence.skips?.some((name) => name === step.name)) continue;
    components = step.apply(components, context);
    trace?.(step.name, recompose(components));
  }
  return recompose(components);
}

/** RDF and XML namespaces compare plain strings, so nothing is normalised unless a level is asked for. */
export function comparesStrings({ comparison }: Standard, level: NormalizeOptions["level"]): boolean {
  return comparison === "string" && level === undefined;
}

function safeForm(uri: Uri, level: NormalizeOptions["level"], trace?: Trace): Uri {
  const { definition, href } = uri;
  if (hasShortcut(definition) && isNormalUrl(href)) return uri;
  const text = comparesStrings(definition, level) ? recompose(uri) : applySteps(uri, definition, level, trace);
  // An older grammar may refuse the tidier spelling, and a normal form must be valid.
  const result = (text === href ? null : definition.parse(text, null)) ?? uri;
  trace?.("parse", result.href);
  return result;
}

/** Applies the safe steps, then the rules until they change nothing, so that the result is its own normal form. */
export function normalForm(uri: Uri, { level, rules }: NormalizeOptions, trace?: Trace): Uri {
  let current = isNormalAsParsed(uri) ? uri : safeForm(uri, level, trace);
  if (rules === undefined) return current;
  for (let round = 1; ; round++) {
    let changedBy: string | undefined;
    for (const rule of rules) {
      const next = rule.apply(current);
      if (next === current || next.href === current.href) continue;
      trace?.(rule.name, next.href);
      current = safeForm(next, level, trace);
      changedBy = rule.name;
    }
    if (changedBy === undefined) return current;
    if (round === MAX_ROUNDS) throw new RangeError(`the rule "${changedBy}" keeps changing its own result`);
  }
}
