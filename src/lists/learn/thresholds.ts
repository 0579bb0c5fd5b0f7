import type { RuleEntry } from "../rules/own-format.js";
import type { Objections } from "./trial.js";

// How much evidence each kind of rule needs. docs/learn.md states these numbers.

export interface Threshold {
  readonly minExamples: number;
  /**
   * How widely examples apply. A `host` rule holds on all paths or none. A `server` rule comes from the server's
   * software, so it is tried on all paths, and on folders if that fails. A `page` rule holds only where it was seen.
   */
  readonly reach: "host" | "server" | "page";
}

/** The rules, in the order in which they are tried and applied. */
const THRESHOLDS: Readonly<Record<string, Threshold>> = {
  // A page's links often repeat its scheme, so its http and https versions seldom have equal digests, and prove less.
  "force-https": { minExamples: 3, reach: "host" },
  "drop-www": { minExamples: 1, reach: "host" },
  "merge-slashes": { minExamples: 1, reach: "server" },
  "drop-trailing-slash": { minExamples: 1, reach: "server" },
  "drop-directory-index": { minExamples: 1, reach: "server" },
  "drop-extension": { minExamples: 2, reach: "server" },
  "lowercase-path": { minExamples: 2, reach: "server" },
  "drop-empty-params": { minExamples: 1, reach: "server" },
  "drop-stamps": { minExamples: 2, reach: "page" },
  "drop-params": { minExamples: 2, reach: "page" },
  "drop-pairs": { minExamples: 2, reach: "page" },
  "replace-path": { minExamples: 5, reach: "page" },
  "keep-parts": { minExamples: 5, reach: "page" },
};

/** For a `replace-path` rule that drops a folder's index file whose name is not one of the usual ones. */
const INDEX_FILE: Threshold = { minExamples: 2, reach: "server" };

export function thresholdOf({ rule, from, to, at }: RuleEntry): Threshold {
  return at === "end" && to === "/" && from?.lastIndexOf("/") === 0 ? INDEX_FILE : (THRESHOLDS[rule] as Threshold);
}

export const rankOf = ({ rule }: RuleEntry): number => Object.keys(THRESHOLDS).indexOf(rule);

/** Parameters that often select the content. If a few pages ignore such a parameter, others may still depend on it. */
const SELECTING =
  /^(?:p|page|q|query|s|search|title|name|item|file|path|url|v)$|(?<!^s|sess|session|sess_|session_|cl)id$/i;

/** On how many unrelated paths a `page` rule must be seen to hold for their whole folder. */
export function minPathsOf({ params, from, extensions }: RuleEntry, folder: string): number {
  if (params !== undefined && SELECTING.test(`${params}`)) return 10;
  // To a script, a bare number is often an id.
  if (extensions !== undefined && /^(?:php|asp|jsp|cfm|cgi|pl|s?htm)/i.test(`${extensions}`)) return 10;
  return from !== undefined || folder === "/" ? 5 : 2;
}

/** This many hosts of a site must suggest a `server` rule before it is applied to the site's other hosts. */
export const MIN_HOSTS = 3;

/**
 * Whether the examples outweigh the objections to a rule. A few conflicts are allowed, since some pages change with
 * every fetch. A `page` rule could merge a whole site into one URL, so it also needs examples for a tenth of its
 * doubtful merges.
 */
export function outweigh(examples: number, objections: Objections, threshold: Threshold): boolean {
  return examples >= threshold.minExamples && objectionIn(examples, objections, threshold) === undefined;
}

function objectionIn(examples: number, { conflicts, doubts }: Objections, { reach }: Threshold): string | undefined {
  const needed = reach === "page" ? 50 : 10;
  if (examples < needed * conflicts.length) return `it needs ${needed} examples for each counterexample`;
  if (reach !== "page" || 10 * examples >= doubts) return undefined;
  return `${doubts} more of its merges have no evidence, and it needs one example for every ten of them`;
}

export function whyRefused(examples: number, objections: Objections, threshold: Threshold): string {
  return objectionIn(examples, objections, threshold) ?? "it was seen on too few paths of any one folder";
}
