import type { Rule } from "../../meaning/normalize/options.js";
import { asciiHost } from "../../meaning/rules/host-index.js";
import { fromBase64, redirected, valueIn } from "../../meaning/rules/redirect.js";
import type { Site } from "../../meaning/rules/rule-set.js";
import { decodeField, filterPairs, withComponent } from "../../meaning/rules/web-rule.js";
import { icannDomainOf } from "../../meaning/sites/public-suffix.js";
import { matcherOf } from "../../syntax/core/glob.js";
import { cut } from "../../syntax/core/text.js";
import { schemeOf } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { foreignRule, type Translation } from "./foreign.js";
import type { Member } from "./member.js";

// Brave's debounce.json and clean-urls.json, as the browser applies them.

/** The only setting that entries depend on. It is on by default. */
const DE_AMP = "brave.de_amp.enabled";

interface MatchPattern {
  readonly hosts: readonly string[];
  matches(uri: Uri): boolean;
}

/** Chromium's match patterns. "*.example.com" takes in example.com itself, and the path's glob covers the query. */
function matchPattern(member: Member): MatchPattern {
  const text = member.value === "<all_urls>" ? "*://*/*" : member.text();
  const [, scheme, name = "", port = "*", glob = ""] =
    /^(\*|[a-z]+):\/\/([^/:]+)(?::(\d+|\*))?(\/.*)$/.exec(text) ?? [];
  const host = asciiHost(name);
  if (!host || /^(?!\*$)(?:\*[^.]|.+\*)/.test(host))
    return member.refuse("is not a match pattern, such as *://*.example.com/*");
  const hosts = host.startsWith("*.") ? [host, host.slice(2)] : [host];
  const isHost = matcherOf(hosts);
  const isPath = matcherOf(glob.endsWith("/*") ? [glob, glob.slice(0, -2)] : [glob]);
  const matches = (uri: Uri): boolean =>
    (scheme === "*" || scheme === uri.scheme) &&
    (port === "*" || port === (uri.port ?? (uri.scheme === "https" ? "443" : "80"))) &&
    isHost(asciiHost(uri.host ?? "") ?? "") &&
    isPath(uri.query === null ? uri.path : `${uri.path}?${uri.query}`);
  return { hosts, matches };
}

/** Brave removes a parameter only if it has a value, and compares its name without decoding. */
function sanitizer(entry: Member): Rule["apply"] {
  const params = entry.get("params").items();
  const names = new Set(params.map((name) => name.text()));
  const isKept = (pair: string): boolean => !names.has(cut(pair, "=")[0]) || !cut(pair, "=")[1];
  return (uri) => withComponent(uri, "query", (query) => filterPairs(query, isKept));
}

/** Returns a function that finds the target in a redirecting URL. Undefined for an action that urikit does not know. */
function targetFinder(entry: Member): ((uri: Uri) => string | undefined) | undefined {
  const action = entry.get("action").text();
  const param = entry.get("param");
  if (action === "redirect" || action === "base64,redirect") {
    const name = param.text();
    return ({ query }) => (action === "redirect" ? valueIn(query, name) : fromBase64(valueIn(query, name)));
  }
  if (action !== "regex-path" && action !== "regex-path-template") return undefined;
  const regex = param.pattern("");
  const template = action === "regex-path" ? undefined : entry.get("redirect_url_template").text();
  return ({ path }) => {
    const groups = regex.exec(path)?.slice(1);
    if (groups === undefined) return undefined;
    return template?.replace(/\$([1-9])/g, (_, number) => groups[number - 1] ?? "") ?? decodeField(groups.join(""));
  };
}

function debouncer(entry: Member): Rule["apply"] | undefined {
  const find = targetFinder(entry);
  const scheme = entry.get("prepend_scheme");
  if (!scheme.isAbsent && !/^https?$/.test(scheme.text())) scheme.refuse('must be "http" or "https"');
  const siteOf = ({ host }: Uri): string | null => icannDomainOf(asciiHost(host ?? "") ?? "");
  if (find === undefined) return undefined;
  return (uri) => {
    const text = find(uri);
    // An entry that adds a scheme does not apply where there is one.
    if (!text || (!scheme.isAbsent && schemeOf(text) !== null)) return uri;
    const target = redirected(uri, scheme.isAbsent ? text : `${scheme.value}://${text}`);
    // Brave follows a redirect only to another site, and ignores private suffixes when it compares sites.
    return target && siteOf(target) !== null && siteOf(target) !== siteOf(uri) ? target : uri;
  };
}

export function translateBrave(file: Member): Translation {
  const sites: Site[] = [];
  const leftOut: string[] = [];
  for (const entry of file.items()) {
    const included = entry.get("include").items();
    const excluded = entry.get("exclude").optionalItems().map(matchPattern);
    const isBounce = !entry.get("action").isAbsent;
    const change = isBounce ? debouncer(entry) : sanitizer(entry);
    const { value: pref = DE_AMP } = entry.get("pref");
    if (change === undefined || pref !== DE_AMP) {
      leftOut.push(change ? "they depend on a setting of the browser" : "their action is unknown");
      continue;
    }
    for (const { hosts, matches } of included.map(matchPattern)) {
      const apply = (uri: Uri): Uri =>
        matches(uri) && !excluded.some((each) => each.matches(uri)) ? change(uri) : uri;
      const probe = (url: string): boolean => isBounce || url.includes("?");
      sites.push({ hosts, rules: [foreignRule(`brave:${hosts.at(-1)}`, apply, probe)] });
    }
  }
  return { sites, leftOut };
}
