import { type Components, componentsOf, recompose } from "../../syntax/uri/components.js";
import { hasShortcut } from "../../syntax/uri/standard-id.js";
import type { Standard, Uri } from "../../syntax/uri/uri.js";
import { equivalenceOf } from "../schemes/equivalences.js";
import { SCHEME_STEPS, SYNTAX_STEPS } from "../schemes/steps.js";
import { builtInOf } from "./built-in.js";
import type { NormalizeOptions, Rule } from "./options.js";
import { Plan } from "./plan.js";
import { isNormalAsParsed, isNormalUrl } from "./shortcut.js";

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
  const safe = isNormalAsParsed(uri) ? uri : safeForm(uri, level, trace);
  return rules === undefined ? safe : atRest(safe, Plan.of(rules).steps, level, trace);
}

function atRest(safe: Uri, rules: readonly Rule[], level: NormalizeOptions["level"], trace?: Trace): Uri {
  let changers: Rule[] = [];
  function apply(rule: Rule, uri: Uri): Uri {
    const each = builtInOf(rule)?.each;
    if (each !== undefined) return each(uri, apply);
    const next = rule.apply(uri);
    if (next === uri || next?.href === uri.href) return uri;
    if (!next?.definition) throw new TypeError(`the rule "${rule.name}" must return a Uri`);
    trace?.(rule.name, next.href);
    changers.push(rule);
    return safeForm(next, level, trace);
  }

  let current = safe;
  let lastChanger = rules.length;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const start = current;
    changers = [];
    // The rules after the last one that made a change have seen its result already.
    for (let index = 0; index < rules.length && (changers.length > 0 || index <= lastChanger); index++) {
      const { length } = changers;
      current = apply(rules[index] as Rule, current);
      if (changers.length > length) lastChanger = index;
    }
    if (changers.length === 0) return current;
    if (current.href === start.href && changers.some((rule) => builtInOf(rule)?.mayBeUndone)) return current;
  }
  const culprit = changers.findLast((rule) => builtInOf(rule)?.spec === undefined);
  if (culprit !== undefined) throw new RangeError(`the rule "${culprit.name}" keeps changing its own result`);
  // One URL, such as a redirect nested without end, must not stop a job. As it was, it merges with nothing.
  trace?.("undo-endless-rules", safe.href);
  return safe;
}
