import { type CharSet, widen } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import type { Uri } from "../uri/uri.js";
import type { Constraint, Grammar } from "./grammar.js";
import type { Profile } from "./profile.js";

export function withGrammar(profile: Profile, changes: Partial<Grammar>): Profile {
  return { ...profile, grammar: { ...profile.grammar, ...changes } };
}

/** "Valid if it is valid once `extra` is escaped": those characters may stand wherever an escape may. */
export function escaping(extra: CharSet, profile: Profile): Profile {
  const { literals, opaquePart, registryName } = profile.grammar;
  return withGrammar(profile, {
    literals: widen(literals, extra),
    opaquePart: opaquePart && opaquePart + extra,
    registryName: registryName && registryName + extra,
  });
}

export function constrained(profile: Profile, ...constraints: Constraint[]): Profile {
  return withGrammar(profile, { constraints: [...(profile.grammar.constraints ?? []), ...constraints] });
}

export function withoutFragment(profile: Profile): Profile {
  return constrained(profile, ({ fragment, queryEnd }: Uri, report?: Report) => {
    if (fragment === null) return true;
    report?.error("fragment-not-allowed", queryEnd, queryEnd + fragment.length + 1, "this standard allows no fragment");
    return false;
  });
}
