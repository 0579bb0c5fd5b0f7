import { normalForm } from "../../meaning/normalize/normal-form.js";
import type { Rule } from "../../meaning/normalize/options.js";
import { clean } from "../../meaning/rules/clean-rules.js";
import { asciiHost, isHostPattern } from "../../meaning/rules/host-index.js";
import { faultInPattern, keepParts } from "../../meaning/rules/keep-parts.js";
import { loose } from "../../meaning/rules/loose-rules.js";
import { dropParams, keepParams } from "../../meaning/rules/rule-factories.js";
import type { Site } from "../../meaning/rules/rule-set.js";
import {
  dropExtension,
  dropPairs,
  dropStamps,
  lowercasePath,
  onPaths,
  replacePath,
  UNWRITABLE,
} from "../../meaning/rules/site-rules.js";
import { decodeField } from "../../meaning/rules/web-rule.js";
import { unknownName } from "../../syntax/core/choice.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import type { Member } from "./member.js";

const LATEST_VERSION = 2;

/** The first version of the file format that allows a rule. */
export function versionFor(rule: string): 1 | 2 {
  return rule === "keep-parts" || rule === "drop-stamps" ? 2 : 1;
}

/**
 * A rule file (docs/reference/rule-files.md). Every later release of urikit will open both of these versions.
 *
 * @example
 * const file: RuleFile = { "urikit-rules": 1, sites: [{ hosts: ["example.com"], rules: [{ rule: "lowercase-path" }] }] };
 * keyOf("https://example.com/About", { rules: loadRules(file) }); // => "https://example.com/about"
 */
export interface RuleFile {
  "urikit-rules": 1 | 2;
  comment?: string;
  sites: { hosts: string[]; rules: RuleEntry[]; comment?: string }[];
}

/**
 * One rule of a site in a rule file.
 *
 * @example
 * const entry: RuleEntry = { rule: "drop-params", params: ["sort"], paths: ["/shop/*"] };
 * const rules = loadRules({ "urikit-rules": 1, sites: [{ hosts: ["*"], rules: [entry] }] });
 * keyOf("https://example.com/shop/hats?sort=up", { rules }); // => "https://example.com/shop/hats"
 */
export interface RuleEntry {
  rule: string;
  params?: string[];
  pairs?: string[];
  extensions?: string[];
  patterns?: string[];
  from?: string;
  to?: string;
  at?: "start" | "end";
  /** The paths that the rule is limited to, in which `*` stands for any text. */
  paths?: string[];
  comment?: string;
  /** What `learn` found: how many merges the evidence supports and how many it contradicts, with an example of each. */
  evidence?: { for: number; against: number; example: string[]; counterexample?: string[] };
}

const PADDED = "has white space around it; if that is meant, write it as an escape, such as %20";

/** Normalises a piece of a path or query that a person typed, so that it can match normal forms. */
function spelled(member: Member, component: "path" | "query"): string {
  const text = member.text();
  if (/^[\w/*=-]*$/.test(text)) return text;
  if (text !== text.trim()) member.refuse(PADDED);
  const stranger = (component === "path" ? /[?#\\\0-\x1F]/ : /[&#\0-\x1F]/).exec(text)?.[0];
  if (stranger !== undefined) member.refuse(`cannot hold ${JSON.stringify(stranger)}`);
  if (component === "path" && /\/(?:\.|%2e){1,2}\//i.test(text))
    member.refuse("has a dot segment, as no normal form has");
  // The "x" on each side keeps a dot at its edge from being taken for a dot segment.
  const start = `http://h/${component === "path" ? "" : "?"}x`;
  return normalForm(whatwg.parse(`${start}${text}x`, null) as Uri, {}).href.slice(start.length, -1);
}

const pieceOfPath = (member: Member): string => spelled(member, "path");

const extensionIn = (member: Member): string => pieceOfPath(member).replace(/^\./, "");

function pathPattern(member: Member): string {
  return /^[/*]/.test(member.text()) ? pieceOfPath(member) : member.refuse('must start with "/" or "*"');
}

function hostPattern(member: Member): string {
  const host = asciiHost(member.text()) ?? "";
  return isHostPattern(host) ? host : member.refuse("is not a host, such as example.com or *.example.com");
}

/**
 * Names are compared after decoding. The decoded form is added, in case a name such as "ids%5B%5D" was copied from a
 * URL.
 */
function paramNames(member: Member): string[] {
  const name = member.text();
  if (name.includes("=")) member.refuse('must be a name alone; for a name with a value, see "drop-pairs"');
  if (name !== name.trim()) member.refuse(PADDED);
  return [...new Set([name, decodeField(name)])];
}

function replacement(entry: Member): Rule {
  const from = pieceOfPath(entry.get("from"));
  const to = pieceOfPath(entry.get("to"));
  const { value: at } = entry.get("at");
  if (at !== undefined && at !== "start" && at !== "end") return entry.get("at").refuse('must be "start" or "end"');
  const stranger = UNWRITABLE.exec(to)?.[0];
  if (stranger !== undefined) entry.get("to").refuse(`must have an escape for "${stranger}"`);
  if (at === "start" && !from.startsWith("/")) entry.get("from").refuse('must start with "/", as a path does');
  if (at === undefined ? to.includes(from) : at === "start" ? to.startsWith(from) : to.endsWith(from))
    entry.get("to").refuse('holds "from", so the rule would apply again and again');
  return replacePath(from, to, at);
}

function partsKept(entry: Member): Rule {
  const members = entry.get("patterns").someItems();
  const patterns = members.map((member) =>
    member
      .text()
      .toWellFormed()
      .replace(/[^\0-\x7F]+/g, encodeURIComponent),
  );
  for (const [index, member] of members.entries()) {
    const fault = faultInPattern(patterns[index] as string, patterns[0] as string);
    if (fault !== undefined) member.refuse(fault);
  }
  return keepParts(patterns);
}

type Maker = [fields: readonly string[], make: (entry: Member) => Rule];

const listing = (field: string, read: (item: Member) => string | string[], make: (items: string[]) => Rule): Maker => [
  [field],
  (entry) => make(entry.get(field).someItems().flatMap(read)),
];

const MAKERS = new Map<string, Maker>([
  ...[...loose, ...clean, lowercasePath].map((rule): [string, Maker] => [rule.name, [[], () => rule]]),
  ["drop-params", listing("params", paramNames, dropParams)],
  ["keep-params", listing("params", paramNames, keepParams)],
  ["drop-pairs", listing("pairs", (pair) => spelled(pair, "query"), dropPairs)],
  ["drop-extension", listing("extensions", extensionIn, dropExtension)],
  ["drop-stamps", listing("extensions", extensionIn, dropStamps)],
  ["replace-path", [["from", "to", "at"], replacement]],
  ["keep-parts", [["patterns"], partsKept]],
]);

export function ruleIn(entry: Member): Rule {
  const name = entry.get("rule");
  const paths = entry.get("paths");
  const [fields, make] =
    MAKERS.get(name.text()) ?? name.refuse(`is an ${unknownName("rule", name.value, [...MAKERS.keys()]).message}`);
  entry.allow(["rule", ...fields, "paths", "comment", "evidence"]);
  return paths.isAbsent ? make(entry) : onPaths(paths.someItems().map(pathPattern), make(entry));
}

export function sitesOfOwn(file: Member): Site[] {
  const version = file.get("urikit-rules");
  if (Number(version.value) > LATEST_VERSION) version.refuse(`is ${version.value}, which needs a later urikit`);
  if (version.value !== 1 && version.value !== 2) version.refuse("must be 1 or 2");
  file.allow(["urikit-rules", "comment", "sites"]);
  // Many sites have the same rules. Made once, they take less memory and stay in the processor's cache.
  const made = new Map<string, Rule>();
  function sharedRuleIn(entry: Member): Rule {
    const text = JSON.stringify({ ...(entry.value as object), evidence: undefined, comment: undefined });
    const rule = made.get(text) ?? ruleIn(entry);
    if (versionFor(rule.name) > Number(version.value))
      entry.get("rule").refuse(`needs "urikit-rules": ${versionFor(rule.name)}`);
    made.set(text, rule);
    return rule;
  }
  const sites = file.get("sites").items();
  return sites.map((site) => {
    site.allow(["hosts", "rules", "comment"]);
    const hosts = site.get("hosts").someItems().map(hostPattern);
    return { hosts, rules: site.get("rules").items().map(sharedRuleIn) };
  });
}
