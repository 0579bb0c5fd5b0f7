import { lowerAscii, trimEnd } from "../../syntax/core/text.js";
import type { Rule } from "../normalize/options.js";
import { registrableDomainOf } from "../sites/public-suffix.js";
import { crawl } from "./safe-rules.js";
import { builtInRule, isWeb, ruleOn } from "./web-rule.js";

// Users store the results of these rules as keys. A change to any list here needs a new rule, under a new name.

const INDEX_NAMES = /* @__PURE__ */ ["htm", "html", "shtm", "shtml", "php", "asp", "aspx", "jsp", "cfm", "cgi"].flatMap(
  (extension) => [`index.${extension}`, `default.${extension}`],
);

function isIndex(segment = ""): boolean {
  return /^[di]/i.test(segment) && INDEX_NAMES.includes(lowerAscii(segment));
}

function withoutIndex(path: string): string {
  if (!/\/(?:index|default)\./i.test(path) || !isIndex(path.slice(path.lastIndexOf("/") + 1))) return path;
  // A crawler trap repeats the name. All go at once, so that the rules come to rest.
  const segments = path.split("/");
  let end = segments.length - 1;
  for (let index = end - 1; index > 0 && (segments[index] === "" || isIndex(segments[index])); index--) {
    if (segments[index] !== "") end = index;
  }
  return `${segments.slice(0, end).join("/")}/`;
}

function withoutWww(host: string): string {
  if (!host.startsWith("www.")) return host;
  const limit = host.length - (registrableDomainOf(host) ?? host).length;
  let start = 0;
  while (start < limit && host.startsWith("www.", start)) start += "www.".length;
  return host.slice(start);
}

/**
 * Drops slashes from the end of any path but `/`.
 *
 * @example
 * normalize("https://example.com/data/", { rules: [dropTrailingSlash] }); // => "https://example.com/data"
 */
export const dropTrailingSlash: Rule = /* @__PURE__ */ ruleOn(
  "path",
  "drop-trailing-slash",
  (path) => trimEnd(path, "/") || path.charAt(0),
  { effect: { dropsTrailingSlash: true } },
);

/**
 * Drops `www.`, if a registrable domain remains.
 *
 * @example
 * normalize("https://www.example.com/", { rules: [dropWww] }); // => "https://example.com/"
 * normalize("https://www.co.jp/", { rules: [dropWww] }); // => "https://www.co.jp/"
 */
export const dropWww: Rule = /* @__PURE__ */ ruleOn("host", "drop-www", withoutWww, {
  effect: { cutsHost: withoutWww },
});

/**
 * Drops a last segment such as `index.html` or `default.aspx`.
 *
 * @example
 * normalize("https://example.com/a/index.php?id=1", { rules: [dropDirectoryIndex] }); // => "https://example.com/a/?id=1"
 */
export const dropDirectoryIndex: Rule = /* @__PURE__ */ ruleOn("path", "drop-directory-index", withoutIndex, {
  effect: { dropsLastSegments: INDEX_NAMES },
});

/**
 * Makes one slash of several, except after a colon, where they belong to an embedded URL.
 *
 * @example
 * normalize("https://example.com//web//http://example.org/", { rules: [mergeSlashes] }); // => "https://example.com/web/http://example.org/"
 */
export const mergeSlashes: Rule = /* @__PURE__ */ ruleOn(
  "path",
  "merge-slashes",
  (path) => (path.includes("//") ? path.replace(/(?<![:/]|%3A)\/\/+/g, "/") : path),
  { trigger: { emptySegment: true } },
);

/**
 * Turns http into https.
 *
 * @example
 * normalize("http://example.com/", { rules: [forceHttps] }); // => "https://example.com/"
 */
export const forceHttps: Rule = /* @__PURE__ */ builtInRule(
  "force-https",
  (uri) => (uri.scheme === "http" && isWeb(uri) ? uri.with({ scheme: "https" }) : uri),
  {
    probe: (url) => url.startsWith("http:"),
    edits: [{ component: "scheme", change: () => "https" }],
    effect: { forcesHttps: true },
  },
);

/**
 * Drops the user and password.
 *
 * @example
 * normalize("https://ada@example.com/", { rules: [dropUserinfo] }); // => "https://example.com/"
 */
export const dropUserinfo: Rule = /* @__PURE__ */ ruleOn("userinfo", "drop-userinfo", () => null, { trigger: {} });

/**
 * `crawl`, and the rules whose truth depends on the site: for grouping, not for fetching.
 *
 * @example
 * normalize("http://www.example.com/a/index.html", { rules: loose }); // => "https://example.com/a"
 */
export const loose: readonly Rule[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ crawl.concat(dropTrailingSlash, dropWww, dropDirectoryIndex, mergeSlashes, forceHttps, dropUserinfo),
);
