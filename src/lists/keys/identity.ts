import { AUTO } from "../../api/full-edition.js";
import { builtInOf, type RuleSpec } from "../../meaning/normalize/built-in.js";
import { crawl } from "../../meaning/rules/safe-rules.js";
import type { KeyOptions } from "./keyer.js";

/**
 * The options that decide an identifier's key, as a key file stores them. `base` and `defaultScheme` are left out,
 * since they only complete an identifier.
 */
export interface KeyIdentity {
  readonly standard: string;
  /** Null means the standard's own way of comparing identifiers. */
  readonly level: string | null;
  readonly idna: boolean;
  readonly by: string;
  /** A program's own rule is known by its name alone. */
  readonly rules: readonly RuleSpec[];
}

export function identityOf(options: KeyOptions, digestOf: (json: string) => string): KeyIdentity {
  const { standard, level, idna = false, by = "url", rules = [] } = options;
  const { id, comparison } = AUTO.standard(standard);
  const specs = rules.map((rule) => builtInOf(rule)?.spec ?? { name: `own:${rule.name}` });
  // The round trip through JSON makes the result equal to an identity that was read from a key file.
  return JSON.parse(
    JSON.stringify(
      {
        standard: id,
        level: level ?? (comparison === "string" ? null : "scheme"),
        idna,
        by,
        rules: specs,
      },
      (name, value) => (name === "file" ? digestOf(value) : value),
    ),
  );
}

/** `GAINED` joined the `clean` preset after key files were first written. In `clean` they follow one of `EARLIER`. */
const GAINED = ["drop-share-params", "unify-platform-links"];
const EARLIER = ["decode-entities", "unwrap", "drop-empty-params", "unify-escapes"];

/** The identity that the same options had before `clean` gained those rules, so that older key files still open. */
export function earlierIdentityOf(identity: KeyIdentity): KeyIdentity {
  const { rules } = identity;
  const at = rules.findIndex((_, start) => GAINED.every((name, index) => rules[start + index]?.name === name));
  const isClean = EARLIER.includes(rules[at - 1]?.name ?? "");
  return isClean ? { ...identity, rules: rules.toSpliced(at, GAINED.length) } : identity;
}

function describeRule({ name, params, hosts, rule, file }: RuleSpec): string {
  if (file !== undefined) return `the rule file ${file.slice(0, "sha256:".length + 8)}`;
  if (rule !== undefined) return `${describeRule(rule)}@${hosts?.join(",")}`;
  return params ? `${name}=${params.join(",")}` : name;
}

export function describeIdentity({ standard, level, idna, by, rules }: KeyIdentity): string {
  const names = rules.map(describeRule);
  const startsWithCrawl = crawl.every(({ name }, index) => names[index] === name);
  const shown = startsWithCrawl ? ["the crawl preset", ...names.slice(crawl.length)] : names;
  const others = [
    standard !== "auto" && `\`standard: "${standard}"\``,
    level === "syntax" && '`level: "syntax"`',
    idna && "`idna`",
    by !== "url" && `\`by: ${JSON.stringify(by)}\``,
  ];
  return `[${[shown.length === 0 ? "no rules" : shown.join(", "), ...others].filter(Boolean).join("; ")}]`;
}
