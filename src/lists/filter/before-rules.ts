import { AUTO } from "../../api/full-edition.js";
import { normalAsUriIn } from "../../api/normalizing.js";
import type { KeyOptions, Spelling } from "../keys/keyer.js";

/** Most rows of a list share their options, so the copy without rules is cached. */
const withoutRules = new WeakMap<KeyOptions, KeyOptions>();

/** The normal form that a valid identifier has without any lossy rule, as a strict URI. It is what a client would fetch. */
export function beforeRules({ input, options }: Spelling): string {
  const safe = withoutRules.get(options) ?? { ...options, rules: undefined };
  withoutRules.set(options, safe);
  return normalAsUriIn(AUTO, input, safe) ?? input;
}
