import type { RuleEntry, RuleFile } from "../rules/own-format.js";
import type { Leftovers, Refusal } from "./site.js";

/** JSON on one line, with the spaces that a person would type. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([name, member]) => `${inline(name)}: ${inline(member)}`)
    .join(", ")} }`;
}

const listed = (items: readonly string[], indent: string): string =>
  items.length === 0 ? "[]" : `[\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}]`;

/** A rule file with a line for each rule, so that one can be taken out or compared with another file's. */
export function textOfRuleFile({ "urikit-rules": version, sites }: RuleFile): string {
  const sections = sites.map(
    ({ hosts, rules }) => `{ "hosts": ${inline(hosts)}, "rules": ${listed(rules.map(inline), "    ")} }`,
  );
  return `{\n  "urikit-rules": ${version},\n  "sites": ${listed(sections, "  ")}\n}`;
}

const MAX_PATHS_SHOWN = 3;
const MAX_REFUSALS_SHOWN = 5;

function describe({ rule, params, pairs, extensions, patterns, from, to, at, paths = [] }: RuleEntry): string {
  const what =
    from === undefined
      ? (params ?? pairs ?? extensions ?? patterns ?? [])
      : [inline(from), "by", inline(to), ...(at ? [`at the ${at}`] : [])];
  const more = paths.length > MAX_PATHS_SHOWN ? ` and ${paths.length - MAX_PATHS_SHOWN} more` : "";
  return (
    [rule, ...what].join(" ") + (paths.length === 0 ? "" : ` on ${paths.slice(0, MAX_PATHS_SHOWN).join(" ")}${more}`)
  );
}

function* linesOn(heading: string, entry: RuleEntry, remark = ""): Generator<string> {
  const { for: support = 0, against = 0, example = [], counterexample } = entry.evidence ?? {};
  yield `${heading} ${describe(entry)}: ${support} for, ${against} against${remark}`;
  yield `  same: ${example.join(" ")}`;
  if (counterexample !== undefined) yield `  differ: ${counterexample.join(" ")}`;
}

/** A report for a person: the evidence for each learned rule, and what was not learned. */
export function* reportOn({ sites }: RuleFile, { refused, unmerged }: Leftovers): Generator<string> {
  for (const { hosts, rules } of sites)
    for (const entry of rules) yield* linesOn(`${hosts.find((host) => host.startsWith("*")) ?? hosts[0]}:`, entry);
  const supportOf = ({ entry }: Refusal): number => entry.evidence?.for ?? 0;
  for (const { host, entry, reason } of refused
    .toSorted((a, b) => supportOf(b) - supportOf(a))
    .slice(0, MAX_REFUSALS_SHOWN))
    yield* linesOn(`${host}: refused`, entry, `; ${reason}`);
  if (unmerged === 0) return;
  const urls = unmerged === 1 ? "1 URL has" : `${unmerged} URLs have`;
  yield `${urls} a redirect or a canonical URL that no rule explains; --follow with the same file merges such pairs`;
}
