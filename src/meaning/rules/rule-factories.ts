import { errorIn } from "../../syntax/core/error.js";
import { matcherOf } from "../../syntax/core/glob.js";
import { cut } from "../../syntax/core/text.js";
import { builtInOf } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { asciiHost } from "./host-index.js";
import { ruleSet } from "./rule-set.js";
import { builtInRule, componentIn, decodeField, nameIn, ruleOn } from "./web-rule.js";

const ESCAPED_NAME = /(?:^|&)[^=&%+]*[%+]/;

/**
 * Some servers also separate parameters by ";", so a pair that goes may hold others that stay, as `sid=1;topic=2` does.
 * Gives the pair from the first of those on, or else the pair itself.
 */
function fromFirstKept(pair: string, keep: (pair: string) => boolean): string {
  if (!pair.includes(";") || keep(pair)) return pair;
  const pieces = pair.split(";");
  const first = pieces.findIndex((piece, index) => index > 0 && piece.includes("=") && keep(piece));
  return first < 0 ? pair : pieces.slice(first).join(";");
}

/** What is left of a query once the pairs that `keep` refuses are dropped; null if nothing is. */
export function keptPairs(query: string, keep: (pair: string) => boolean): string | null {
  const pairs = query.split("&").map((pair) => fromFirstKept(pair, keep));
  const kept = pairs.filter(keep);
  return kept.length === 0 ? null : kept.join("&");
}

/** Throws for a lone value in the place of a list. */
function requireArray(value: unknown, what: string, example: string): void {
  if (!Array.isArray(value)) throw new TypeError(`${what} must be an array, such as ${example}`);
}

function paramRule(name: string, patterns: readonly string[], keepsMatches: boolean): Rule {
  const matches = matcherOf(patterns);
  const keep = (pair: string): boolean => matches(decodeField(nameIn(pair))) === keepsMatches;
  const params = keepsMatches ? [""] : patterns.map((pattern) => cut(pattern, "*")[0]);
  function change(query: string): string | null {
    // Most queries have none of the names, and are not worth splitting.
    if (!params.some((start) => query.includes(start)) && !ESCAPED_NAME.test(query)) return query;
    return keptPairs(query, keep);
  }
  return ruleOn("query", name, change, { trigger: { params }, spec: { name, params: [...patterns] } });
}

/**
 * A rule that drops the parameters of these names from http(s) URLs. `*` stands for any text, and case counts.
 *
 * @example
 * normalize("https://example.com/?id=1&ref_src=x", { rules: [dropParams(["ref_*"])] }); // => "https://example.com/?id=1"
 */
export function dropParams(names: readonly string[]): Rule {
  requireArray(names, "the names of dropParams", '["ref"]');
  return paramRule("drop-params", names, false);
}

/**
 * A rule that drops every parameter but these.
 *
 * @example
 * normalize("https://example.com/watch?v=AbC&t=9", { rules: [keepParams(["v"])] }); // => "https://example.com/watch?v=AbC"
 */
export function keepParams(names: readonly string[]): Rule {
  requireArray(names, "the names of keepParams", '["id"]');
  return paramRule("keep-params", names, true);
}

function gather(rules: readonly Rule[]): Rule {
  const sites = rules.map((rule) => ({ hosts: builtInOf(rule)?.confinement?.hosts ?? [], rules: [rule] }));
  return ruleSet("on-hosts", sites, undefined);
}

/**
 * The same rules, confined to these hosts. `*.example.com` means every host below `example.com`, but not that one.
 *
 * @example
 * const rules = [...crawl, ...onHosts(["example.com", "*.example.com"], [keepParams(["v"])])];
 * normalize("https://m.example.com/?v=1&t=9", { rules }); // => "https://m.example.com/?v=1"
 */
export function onHosts(hosts: readonly string[], rules: readonly Rule[]): Rule[] {
  requireArray(hosts, "the hosts of onHosts", '["example.com"]');
  requireArray(rules, "the rules of onHosts", "[dropWww]");
  const patterns = hosts.map((host) => {
    const ascii = asciiHost(host);
    if (ascii === null) throw errorIn(host, "domain-to-ASCII", `${JSON.stringify(host)} is not a host`);
    return ascii;
  });
  const matches = matcherOf(patterns);
  return rules.map((rule) => {
    const { spec, trigger, probe } = builtInOf(rule) ?? {};
    const apply: Rule["apply"] = (uri) => (uri.host && matches(asciiHost(uri.host) ?? "") ? rule.apply(uri) : uri);
    return builtInRule(rule.name, apply, {
      spec: spec && { name: rule.name, hosts: [...hosts], rule: spec },
      trigger,
      probe: (url) => matches(componentIn(url, "host") as string) && (probe?.(url) ?? true),
      confinement: { hosts: patterns, gather },
    });
  });
}
