import { asciiHost, type HostPattern } from "../../meaning/rules/host-index.js";
import { redirected } from "../../meaning/rules/redirect.js";
import type { Site } from "../../meaning/rules/rule-set.js";
import { decodeField, filterPairs, isWeb, nameIn, withComponent } from "../../meaning/rules/web-rule.js";
import { classOfParsedHost } from "../../meaning/sites/classify-host.js";
import { isIPv4Address } from "../../syntax/host/ipv4.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { Pattern } from "../pattern.js";
import { foreignRule, type Translation } from "./foreign.js";
import type { Member } from "./member.js";

// ClearURLs' documentation, "Rule Catalogs": data.min.json.

// How ClearURLs' patterns usually begin: the scheme, perhaps any subdomains, and then a literal label.
const SCHEME = /^\^https\??:\\?\/\\?\//;
const SUBDOMAINS = /^\(\?:\[a-z0-9-\]\+\\\.\)\*\??/;
const LABEL = /^(?:www\\\.)?([a-z\d-]+)(?:\\\.(?![?*{])|\(\?:\\\.\[a-z\]\{2,\}\)(?![?*]|\{0))/i;

function hasOuterAlternative(source: string): boolean {
  let depth = 0;
  let isInClass = false;
  for (const [token] of source.matchAll(/\\.|[()[\]|]/g)) {
    if (isInClass || token === "[") isInClass = token !== "]";
    else if (token === "(" || token === ")") depth += token === "(" ? 1 : -1;
    else if (token === "|" && depth === 0) return true;
  }
  return false;
}

/**
 * A host pattern that covers every host that the regex can match, judged from the regex's start. It serves as an index.
 */
function hostsOf(source: string): HostPattern {
  if (!SCHEME.test(source) || hasOuterAlternative(source)) return "*";
  const start = source.replace(SCHEME, "").replace(SUBDOMAINS, "");
  const label = LABEL.exec(start)?.[1]?.toLowerCase();
  // Many patterns forget to escape a dot, which then stands for any character.
  const word = /^[a-z\d-]+(?![?*{])/i.exec(start)?.[0].toLowerCase();
  return label === undefined ? (word === undefined ? "*" : `*${word}*`) : { label };
}

/**
 * Decodes a captured target until it is a URL. The add-on decodes until nothing changes, which spoils the target's own
 * escapes.
 */
function targetIn(captured: string): string {
  let target = decodeReadable(captured);
  for (let round = 0; round < 4 && /^https?%/i.test(target); round++) target = decodeReadable(target);
  return /^[\w-]{1,63}\.[\w.-]{1,253}(?![^/?#])/.test(target) ? `http://${target}` : target;
}

function redirection(member: Member): Pattern {
  const regex = member.pattern("i");
  // An added empty alternative makes the regex match "", and the length of that match then counts its groups.
  return new RegExp(`${regex.source}|`).exec("")?.length === 1 ? member.refuse("has no group for the target") : regex;
}

/** The hosts that the add-on skips by default. It recognises no IPv6 address, and only 127.0.0.1 as loopback. */
function isLocal(uri: Uri): boolean {
  const host = asciiHost(uri.host ?? "") ?? "";
  if (host === "localhost" || host === "127.0.0.1") return true;
  return isIPv4Address(host) && ["private", "link-local"].includes(classOfParsedHost(host));
}

function siteOf(provider: Member): Site {
  const listed = (name: string): Member[] => provider.get(name).optionalItems();
  const pattern = provider.get("urlPattern").pattern("i");
  const exceptions = listed("exceptions").map((exception) => exception.pattern("i"));
  const redirections = listed("redirections").map(redirection);
  const rawRules = listed("rawRules").map((rule) => rule.pattern("gi"));
  // By default the add-on allows referral marketing, so the fields of "referralMarketing" stay.
  const sources = listed("rules").map((rule) => rule.pattern("i").source);
  const field = sources.length > 0 ? new Pattern(new RegExp(`^(?:${sources.join("|")})$`, "i")) : undefined;

  // The patterns in "rules" match a parameter by its name, with or without a value, and also after "&amp;".
  function isKept(pair: string): boolean {
    const name = nameIn(pair.startsWith("amp;") ? pair.slice("amp;".length) : pair);
    const decoded = decodeField(name);
    return !(field?.test(name) || (decoded !== name && field?.test(decoded)));
  }
  const inFields = (text: string): string | null => (field ? filterPairs(text, isKept) : text);

  function cleaned(uri: Uri): Uri {
    for (const regex of redirections) {
      const captured = regex.exec(uri.href)?.[1];
      const target = redirected(uri, captured && targetIn(captured));
      if (target !== undefined) return target;
    }
    const text = rawRules.reduce((url, regex) => regex.removeFrom(url), uri.href);
    const cut = text === uri.href ? uri : uri.definition.parse(text, null);
    return withComponent(withComponent(cut && isWeb(cut) ? cut : uri, "query", inFields), "fragment", inFields);
  }

  function apply(uri: Uri): Uri {
    const result = probe(uri.href) ? cleaned(uri) : uri;
    // Exceptions are many and seldom match, so they are tested only for a URL that would change.
    return result === uri || isLocal(uri) || exceptions.some((exception) => exception.test(uri.href)) ? uri : result;
  }

  const isGlobal = pattern.source === ".*";
  const needsFields = redirections.length + rawRules.length === 0;
  const probe = (url: string): boolean =>
    (!needsFields || url.includes("?") || url.includes("#")) && (isGlobal || pattern.test(url));
  return {
    hosts: [hostsOf(provider.get("urlPattern").text())],
    rules: [foreignRule(`clearurls:${provider.name}`, apply, probe)],
  };
}

export function translateClearUrls(file: Member): Translation {
  const providers = file.get("providers").members();
  const blocks = (provider: Member): boolean => provider.get("completeProvider").value === true;
  return {
    sites: providers.filter((provider) => !blocks(provider)).map(siteOf),
    leftOut: providers.filter(blocks).map(() => "they block requests"),
  };
}
