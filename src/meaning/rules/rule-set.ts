import type { Uri } from "../../syntax/uri/uri.js";
import { type BuiltIn, builtInOf, type RuleSpec } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { asciiHost, HostIndex, type HostPattern } from "./host-index.js";
import { builtInRule, componentIn } from "./web-rule.js";

/** Rules for some hosts. */
export interface Site {
  readonly hosts: readonly HostPattern[];
  readonly rules: readonly Rule[];
}

/** One rule that applies those of many sites, in order. A URL pays only for the sites that its host is among. */
export function ruleSet(name: string, sites: readonly Site[], spec: RuleSpec | undefined): Rule {
  const index = new HostIndex();
  for (const [position, { hosts }] of sites.entries()) for (const host of hosts) index.add(host, position);
  const positionsOf = ({ host }: Uri): readonly number[] => (host ? index.positionsOf(asciiHost(host) ?? "") : []);
  const rulesAt = (position: number): readonly Rule[] => (sites[position] as Site).rules;

  const each: NonNullable<BuiltIn["each"]> = (uri, apply) => {
    let [current, positions] = [uri, positionsOf(uri)];
    for (let at = 0; at < positions.length; at++) {
      const [position, { host }] = [positions[at] as number, current];
      for (const rule of rulesAt(position)) current = apply(rule, current);
      // Later sites see the host as earlier ones left it.
      if (current.host !== host) [positions, at] = [positionsOf(current).filter((later) => later > position), -1];
    }
    return current;
  };

  function probe(url: string): boolean {
    for (const position of index.positionsOf(componentIn(url, "host") as string))
      for (const rule of rulesAt(position)) if (builtInOf(rule)?.probe?.(url) ?? true) return true;
    return false;
  }

  return builtInRule(name, (uri) => each(uri, (rule, current) => rule.apply(current)), { spec, each, probe });
}
