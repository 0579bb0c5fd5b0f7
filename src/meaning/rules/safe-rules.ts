import { sortFew } from "../../syntax/core/sort.js";
import type { Rule } from "../normalize/options.js";
import { SESSION_PARAMS, TRACKING_PARAMS } from "./crawl-params.js";
import { pairsOf } from "./pairs.js";
import { paramFilter } from "./param-filter.js";
import { editOf, ruleOfEdits, ruleOn } from "./web-rule.js";

// Users store the results of these rules as keys, so what a rule does changes only to correct a wrong result.

const ROUTE_STARTS = "!/";

// Java's path parameter, and ASP.NET's cookieless segment.
const SESSION_IN_PATH = /;jsessionid=[^;/]*|\/\(S\([a-z\d]{24}\)\)(?=\/)/gi;

function withoutSessionInPath(path: string): string {
  return path.includes(";") || path.includes("(") ? path.replace(SESSION_IN_PATH, "") : path;
}

/** A unit of a pair's name, or -1 at its end. An empty pair goes last, where a stray "&" usually is already. */
function unitOfName(pair: string, index: number): number {
  if (index >= pair.length) return index === 0 ? 0xffff : -1;
  const unit = pair.charCodeAt(index);
  return unit === 0x3d ? -1 : unit;
}

/** It compares in place, since V8 is slow to order slices. */
function compareNames(a: string, b: string): number {
  for (let index = 0; ; index++) {
    const unit = unitOfName(a, index);
    const difference = unit - unitOfName(b, index);
    if (difference !== 0 || unit < 0) return difference;
  }
}

function sorted(query: string): string {
  if (!query.includes("&")) return query;
  const pairs = pairsOf(query);
  if (pairs.every((pair, index) => index === 0 || compareNames(pairs[index - 1] as string, pair) <= 0)) return query;
  return sortFew(pairs, compareNames).reduce((text, pair) => `${text}&${pair}`);
}

/**
 * Drops the fragment, unless it is a route such as `#!a` or `#/a`.
 *
 * @example
 * normalize("https://example.com/a#top", { rules: [dropFragment] }); // => "https://example.com/a"
 */
export const dropFragment: Rule = /* @__PURE__ */ ruleOn(
  "fragment",
  "drop-fragment",
  (fragment) => (fragment !== "" && ROUTE_STARTS.includes(fragment.charAt(0)) ? fragment : null),
  { trigger: { fragment: true }, effect: { dropsFragmentUnless: ROUTE_STARTS } },
);

/**
 * Drops a `?` with nothing after it.
 *
 * @example
 * normalize("https://example.com/a?", { rules: [dropEmptyQuery] }); // => "https://example.com/a"
 */
export const dropEmptyQuery: Rule = /* @__PURE__ */ ruleOn("query", "drop-empty-query", (query) => query || null, {
  trigger: { emptyQuery: true },
  effect: { dropsEmptyQuery: true },
});

/**
 * Drops the dot that ends a fully qualified host.
 *
 * @example
 * normalize("https://example.com./", { rules: [dropHostDot] }); // => "https://example.com/"
 */
export const dropHostDot: Rule = /* @__PURE__ */ ruleOn(
  "host",
  "drop-host-dot",
  (host) => (host.endsWith(".") && /[^.]\.$/.test(host) ? host.slice(0, -1) : host),
  { trigger: {} },
);

/**
 * Drops `utm_*`, click ids and other parameters that never select content.
 *
 * @example
 * normalize("https://example.com/?ref=main&utm_source=x", { rules: [dropTrackingParams] }); // => "https://example.com/?ref=main"
 */
export const dropTrackingParams: Rule = /* @__PURE__ */ ruleOn(
  "query",
  "drop-tracking-params",
  /* @__PURE__ */ paramFilter(TRACKING_PARAMS),
  {
    trigger: { params: /* @__PURE__ */ TRACKING_PARAMS.map(({ name }) => name) },
    effect: { dropsParams: TRACKING_PARAMS },
  },
);

/**
 * Drops the session ids of common servers from the query and the path.
 *
 * @example
 * normalize("https://example.com/a;jsessionid=1F?sid=7", { rules: [dropSessionIds] }); // => "https://example.com/a?sid=7"
 */
export const dropSessionIds: Rule = /* @__PURE__ */ ruleOfEdits(
  "drop-session-ids",
  [
    /* @__PURE__ */ editOf("path", withoutSessionInPath),
    /* @__PURE__ */ editOf("query", /* @__PURE__ */ paramFilter(SESSION_PARAMS)),
  ],
  {
    trigger: { inPath: [";jsessionid=", "(s("], params: /* @__PURE__ */ SESSION_PARAMS.map(({ name }) => name) },
    effect: { dropsParams: SESSION_PARAMS },
  },
);

/**
 * Sorts parameters by their names as written. Equal names keep their order, and each pair keeps its spelling.
 *
 * @example
 * normalize("https://example.com/?flag&a=2&a=%20", { rules: [sortQuery] }); // => "https://example.com/?a=2&a=%20&flag"
 */
export const sortQuery: Rule = /* @__PURE__ */ ruleOn("query", "sort-query", sorted, {
  trigger: { unsortedQuery: true },
  effect: { sortsQuery: true },
});

/**
 * The rules under which two http(s) URLs are nearly always the same page. Its results never change between releases.
 *
 * @example
 * normalize("https://example.com/?b=1&a=2&fbclid=x#top", { rules: crawl }); // => "https://example.com/?a=2&b=1"
 */
export const crawl: readonly Rule[] = /* @__PURE__ */ Object.freeze([
  dropFragment,
  dropEmptyQuery,
  dropHostDot,
  dropTrackingParams,
  dropSessionIds,
  sortQuery,
]);
