import type { RuleEntry, RuleFile } from "../rules/own-format.js";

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
export function textOfRuleFile({ sites }: RuleFile): string {
  const sections = sites.map(
    ({ hosts, rules }) => `{ "hosts": ${inline(hosts)}, "rules": ${listed(rules.map(inline), "    ")} }`,
  );
  return `{\n  "urikit-rules": 1,\n  "sites": ${listed(sections, "  ")}\n}`;
}

const MAX_PATHS_SHOWN = 3;

function describe({ rule, params, pairs, extensions, from, to, at, paths = [] }: RuleEntry): string {
  const what =
    from === undefined
      ? (params ?? pairs ?? extensions ?? [])
      : [inline(from), "by", inline(to), ...(at ? [`at the ${at}`] : [])];
  const more = paths.length > MAX_PATHS_SHOWN ? ` and ${paths.length - MAX_PATHS_SHOWN} more` : "";
  return (
    [rule, ...what].join(" ") + (paths.length === 0 ? "" : ` on ${paths.slice(0, MAX_PATHS_SHOWN).join(" ")}${more}`)
  );
}

/** What each learned rule rests on, for a person. */
export function* reportOn({ sites }: RuleFile): Generator<string> {
  for (const { hosts, rules } of sites) {
    for (const entry of rules) {
      const { for: support = 0, against = 0, example = [], counterexample } = entry.evidence ?? {};
      yield `${hosts.find((host) => host.startsWith("*")) ?? hosts[0]}: ${describe(entry)}: ${support} for, ${against} against`;
      yield `  same: ${example.join(" ")}`;
      if (counterexample !== undefined) yield `  differ: ${counterexample.join(" ")}`;
    }
  }
}
