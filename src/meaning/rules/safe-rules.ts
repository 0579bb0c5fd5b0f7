import { cut } from "../../syntax/core/text.js";
import type { Rule } from "../normalize/options.js";
import { builtInRule, filterPairs, nameIn, ruleOn, withComponent } from "./web-rule.js";

// Users store the results of these rules as keys. A change to any list here needs a new rule, under a new name.

// biome-ignore format: by vendor
const TRACKING = [
  "utm_[^=&]*", "_ga", "_gl", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "gad_campaignid", "srsltid",
  "fbclid", "igshid", "msclkid", "twclid", "ttclid", "li_fat_id", "yclid", "ysclid", "_openstat",
  "mc_cid", "mc_eid", "_hsenc", "_hsmi", "__hstc", "__hssc", "__hsfp", "mkt_tok", "vero_id", "oly_anon_id", "oly_enc_id",
  "mtm_[^=&]*", "pk_campaign", "pk_kwd", "s_kwcid", "ef_id",
];
const TRACKING_PAIR = new RegExp(`(?:^|&)(?:${TRACKING.join("|")})(?![^=&])`, "i");

// "sid" may number a story and "sessionid" a talk, so those count only with a value that is plainly a token.
const SESSION_PAIR =
  /(?:^|&)(?:(?:jsessionid|phpsessid|aspsessionid[a-z]*|asp\.net_sessionid|cftoken|oscsid|zenid)(?![^=&])|(?:sid=[\da-f]{32}|session_?id=[a-z\d]{20,128})(?![^&]))/i;
// Alone, "cfid" may number anything. It is ColdFusion's only beside "cftoken".
const COLDFUSION_ID = /^cfid(?![^=])/i;
const COLDFUSION_TOKEN = /(?:^|&)cftoken(?![^=&])/i;
// Java's path parameter, and ASP.NET's cookieless segment.
const SESSION_IN_PATH = /;jsessionid=[^;/]*|\/\(S\([a-z\d]{24}\)\)(?=\/)/gi;

function withoutTracking(query: string): string | null {
  return TRACKING_PAIR.test(query) ? filterPairs(query, (pair) => !TRACKING_PAIR.test(pair)) : query;
}

function withoutSessionPairs(query: string): string | null {
  if (!SESSION_PAIR.test(query)) return query;
  const isColdFusion = COLDFUSION_TOKEN.test(query);
  return filterPairs(query, (pair) => !SESSION_PAIR.test(pair) && !(isColdFusion && COLDFUSION_ID.test(pair)));
}

function withoutSessionInPath(path: string): string {
  return path.includes(";") || path.includes("(") ? path.replace(SESSION_IN_PATH, "") : path;
}

function sorted(query: string): string {
  if (!query.includes("&")) return query;
  // An empty pair goes last, where a stray "&" usually is already.
  const pairs = query.split("&").map((text) => ({ text, name: text === "" ? "\uFFFF" : nameIn(text) }));
  if (pairs.every(({ name }, index) => index === 0 || (pairs[index - 1]?.name ?? "") <= name)) return query;
  pairs.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  return pairs.map(({ text }) => text).join("&");
}

/**
 * Drops the fragment, unless it is a route such as `#!a` or `#/a`.
 *
 * @example
 * normalize("https://example.com/a#top", { rules: [dropFragment] }); // => "https://example.com/a"
 */
export const dropFragment: Rule = ruleOn(
  "fragment",
  "drop-fragment",
  (fragment) => (/^[!/]/.test(fragment) ? fragment : null),
  { fragment: true },
);

/**
 * Drops a `?` with nothing after it.
 *
 * @example
 * normalize("https://example.com/a?", { rules: [dropEmptyQuery] }); // => "https://example.com/a"
 */
export const dropEmptyQuery: Rule = ruleOn("query", "drop-empty-query", (query) => query || null, { emptyQuery: true });

/**
 * Drops the dot that ends a fully qualified host.
 *
 * @example
 * normalize("https://example.com./", { rules: [dropHostDot] }); // => "https://example.com/"
 */
export const dropHostDot: Rule = ruleOn(
  "host",
  "drop-host-dot",
  (host) => (host.endsWith(".") && /[^.]\.$/.test(host) ? host.slice(0, -1) : host),
  {},
);

/**
 * Drops `utm_*`, click ids and other parameters that never select content.
 *
 * @example
 * normalize("https://example.com/?ref=main&utm_source=x", { rules: [dropTrackingParams] }); // => "https://example.com/?ref=main"
 */
export const dropTrackingParams: Rule = ruleOn("query", "drop-tracking-params", withoutTracking, {
  params: TRACKING.map((name) => cut(name, "[")[0]),
});

/**
 * Drops the session ids of common servers from the query and the path.
 *
 * @example
 * normalize("https://example.com/a;jsessionid=1F?sid=7", { rules: [dropSessionIds] }); // => "https://example.com/a?sid=7"
 */
export const dropSessionIds: Rule = builtInRule(
  "drop-session-ids",
  (uri) => withComponent(withComponent(uri, "path", withoutSessionInPath), "query", withoutSessionPairs),
  {
    trigger: {
      inPath: ";(",
      params: ["jsessionid", "phpsessid", "asp", "cftoken", "oscsid", "zenid", "sid", "session"],
    },
  },
);

/**
 * Sorts parameters by their names as written. Equal names keep their order, and each pair keeps its spelling.
 *
 * @example
 * normalize("https://example.com/?flag&a=2&a=%20", { rules: [sortQuery] }); // => "https://example.com/?a=2&a=%20&flag"
 */
export const sortQuery: Rule = ruleOn("query", "sort-query", sorted, { unsortedQuery: true });

/**
 * The rules under which two http(s) URLs are nearly always the same page. Its results never change between releases.
 *
 * @example
 * normalize("https://example.com/?b=1&a=2&fbclid=x#top", { rules: crawl }); // => "https://example.com/?a=2&b=1"
 */
export const crawl: readonly Rule[] = Object.freeze([
  dropFragment,
  dropEmptyQuery,
  dropHostDot,
  dropTrackingParams,
  dropSessionIds,
  sortQuery,
]);
