import type { Uri } from "../../syntax/uri/uri.js";
import { type BuiltIn, builtInOf, type Probe, type RuleSpec } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { asciiHost, HostIndex, type HostPattern } from "./host-index.js";
import { HostSieve, isSievable } from "./host-sieve.js";
import { builtInRule, componentIn } from "./web-rule.js";

/** Rules for some hosts. */
export interface Site {
  readonly hosts: readonly HostPattern[];
  readonly rules: readonly Rule[];
}

/** Whether a rule of some site may change a URL. */
function probeOf(sites: readonly Site[]): Probe {
  // All sites' probes stand in one list, which is quicker to reach than each site's rules.
  const probes = sites.flatMap(({ rules }) => rules.map((rule) => builtInOf(rule)?.probe));
  const starts = new Int32Array(sites.length + 1);
  const filed: [string, number][] = [];
  let others: HostIndex | undefined;
  for (const [position, { hosts, rules }] of sites.entries()) {
    starts[position + 1] = (starts[position] as number) + rules.length;
    for (const host of hosts) {
      if (isSievable(host)) filed.push([host, position]);
      else {
        others ??= new HostIndex();
        others.add(host, position);
      }
    }
  }
  function mayChange(position: number, url: string): boolean {
    for (let at = starts[position] as number; at < (starts[position + 1] as number); at++)
      if (probes[at]?.(url) ?? true) return true;
    return false;
  }
  const sieve = new HostSieve(filed);
  return (url) =>
    sieve.some(url, mayChange) ||
    (others?.positionsOf(componentIn(url, "host") as string).some((position) => mayChange(position, url)) ?? false);
}

/** One rule that applies those of many sites, in order. A URL pays only for the sites that its host is among. */
export function ruleSet(name: string, sites: readonly Site[], spec: RuleSpec | undefined): Rule {
  const index = new HostIndex();
  for (const [position, { hosts }] of sites.entries()) for (const host of hosts) index.add(host, position);
  const positionsOf = ({ host }: Uri): readonly number[] => (host ? index.positionsOf(asciiHost(host) ?? "") : []);
  const rulesAt = (position: number): readonly Rule[] => (sites[position] as Site).rules;

  const each: NonNullable<BuiltIn["each"]> = (uri, apply) => {
    let current = uri;
    let positions = positionsOf(uri);
    for (let at = 0; at < positions.length; at++) {
      const position = positions[at] as number;
      const before = current;
      for (const rule of rulesAt(position)) current = apply(rule, current);
      // Later sites see the host as earlier ones left it.
      if (current !== before && current.host !== before.host)
        [positions, at] = [positionsOf(current).filter((later) => later > position), -1];
    }
    return current;
  };

  return builtInRule(name, (uri) => each(uri, (rule, current) => rule.apply(current)), {
    spec,
    each,
    probe: probeOf(sites),
  });
}
