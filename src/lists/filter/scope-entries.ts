// What a host, a site, a prefix or a line of a scope file stands for.
import { redact } from "../../meaning/display/redact.js";
import { isHostPattern } from "../../meaning/rules/host-index.js";
import { registrableDomainOf } from "../../meaning/sites/public-suffix.js";
import { siteOf } from "../../meaning/sites/site.js";
import { isTopLevelDomain } from "../../meaning/sites/top-level-domain.js";
import { trimEnd } from "../../syntax/core/text.js";
import { toUnicode } from "../../syntax/idna/uts46.js";
import { ListError } from "../error.js";
import { hostOf } from "../keys/by-host.js";
import { plainHost } from "./plain-host.js";
import { entryIn } from "./texts.js";

/** Gives the normal form of a URL as a strict URI, or null if it is invalid. */
export type Normalizer = (url: string) => string | null;

/**
 * A `site` is a host, together with all hosts below it if it is a registrable domain. A `prefix` is the start of a URL,
 * and `exact` is a whole URL. A `path` is a prefix that follows the host, under either http or https.
 */
export type ScopeEntry =
  | { readonly kind: "host" | "site" | "subdomains" | "glob"; readonly name: string }
  | { readonly kind: "prefix" | "path" | "exact" | "surt"; readonly name: string; readonly text: string };

// RFC 9309 §2.2. Each of these lines would pass for a prefix with a scheme, and match nothing.
const ROBOTS_FIELD = /^(?:user-agent|allow|disallow|sitemap|crawl-delay)\s*:/i;

/** A warning for a name that is a public suffix, since as a site it does not cover the hosts below it. */
export function doubtAboutSite(name: string): string | undefined {
  const host = name.includes("/") ? "" : plainHost(name.trim());
  if (!/^[a-z\d.-]*$/.test(host) || !isTopLevelDomain(host.slice(host.lastIndexOf(".") + 1))) return undefined;
  if (registrableDomainOf(host) !== null) return undefined;
  return `"${host}" is a public suffix, so as a site it covers no other host; for all hosts below it, write *.${host}`;
}

/** Where the path starts in an http(s) URL that has this very host, and no user or port; else -1. */
export function pathStartIn(uri: string, host: string): number {
  const start = uri.startsWith("https://") ? 8 : uri.startsWith("http://") ? 7 : -1;
  return start > 0 && uri[start + host.length] === "/" && uri.startsWith(host, start) ? start + host.length : -1;
}

/** Reads the values of one option. It keeps no state, so a watchdog may safely interrupt it. */
export class ScopeReader {
  readonly #option: string;
  readonly #normalize: Normalizer;
  readonly #hasRules: boolean;

  /** `option` is named in errors. */
  constructor(option: string, normalize: Normalizer, hasRules: boolean) {
    this.#option = option;
    this.#normalize = normalize;
    this.#hasRules = hasRules;
  }

  /** `*` stands for any text, so `*.example.com` is every host below that one. */
  host(pattern: string): ScopeEntry[] {
    const host = this.#hostOf(pattern);
    if (!host.includes("*")) return this.#named("host", host);
    if (host.lastIndexOf("*") === 0 && host[1] === ".") return this.#subdomains(host.slice(2));
    // Punycode does not preserve the parts of a label, so a pattern with non-ASCII text is matched against the host in
    // Unicode.
    return [{ kind: "glob", name: /[^\0-\x7F]/.test(pattern) ? toUnicode(host) : host }];
  }

  site(name: string): ScopeEntry[] {
    if (name.includes("*")) this.#refuse(name, "a site; for patterns, see `host`");
    const host = this.#hostOf(name);
    const site = siteOf(host);
    if (host !== site && host !== `www.${site}`)
      this.#refuse(
        name,
        `a site, but a host of ${site}; for it and the hosts below it, use \`host: [${JSON.stringify(host)}, ${JSON.stringify(`*.${host}`)}]\``,
      );
    return [{ kind: "site", name: site }];
  }

  /** A URL, with or without its scheme; or a SURT prefix, as CDX files or as Heritrix write it. It may end in `*`. */
  prefix(text: string): ScopeEntry[] {
    const prefix = trimEnd(text, "*");
    const heritrix = /^\+?(?:https?:\/\/)?\(([^)]*)(\).*)?$/i.exec(prefix);
    if (heritrix) return this.#heritrix(heritrix[1] as string, heritrix[2]);
    if (prefix.includes("*")) {
      const hosts = /^(?:(?:https?|\*):\/\/)?(\*[^/:]*)\/?$/i.exec(prefix)?.[1];
      return this.host(hosts ?? this.#refuse(text, "a prefix, since only its end may be *; for patterns, see `match`"));
    }
    // A SURT key never has "www".
    if (/^[^/:,]+,[^/]*\)/.test(prefix))
      return [{ kind: "surt", name: "", text: prefix.toLowerCase().replace(/,www\d*\)/, ")") }];
    if (/^[^/:.,]+,[^/.]*$/.test(prefix)) return this.#heritrix(prefix, undefined);
    return /^[^/?#]*:(?!\d)/.test(prefix) ? this.#url(prefix.replace(/^\+/, "")) : this.#webUrl(prefix);
  }

  /** A line of a scope file. A registrable domain is a site, and any other name is a host. */
  scope(line: string): ScopeEntry[] {
    const entry = entryIn(line);
    if (entry === "") return [];
    if (entry.includes("\uFFFD")) this.#refuse(entry, "UTF-8, as a scope file must be");
    if (ROBOTS_FIELD.test(entry)) this.#refuse(entry, "an entry of a scope, but a line of a robots.txt");
    if (/^[a-z][a-z\d+.-]*:\s|^</i.test(entry)) this.#refuse(entry, "a host, a site or a prefix");
    if (/[/,(]/.test(entry) || /^[^[]*:/.test(entry)) return this.prefix(entry);
    return entry.includes("*") ? this.host(entry) : this.#named("site", this.#hostOf(entry));
  }

  #named(kind: "host" | "site", name: string): ScopeEntry[] {
    const entries: ScopeEntry[] = [{ kind, name }];
    const changed = this.#afterRules(name);
    return changed === name ? entries : [...entries, { kind: "host", name: changed }];
  }

  #subdomains(name: string): ScopeEntry[] {
    const entries: ScopeEntry[] = [{ kind: "subdomains", name }];
    return this.#afterRules(`www.${name}`) === name ? [...entries, { kind: "host", name }] : entries;
  }

  /**
   * A host after the rules, which may drop "www.". Rows are tested after the rules, so entries must match that form
   * too.
   */
  #afterRules(host: string): string {
    return (this.#hasRules && plainHost(hostOf(this.#normalize(`https://${host}/`) ?? "") ?? "")) || host;
  }

  /** Heritrix: "(com,example," is that domain and all below it, and "(com,example,)/a" a path on that very host. */
  #heritrix(labels: string, rest: string | undefined): ScopeEntry[] {
    const host = labels.split(",").filter(Boolean).reverse().join(".");
    if (rest !== undefined) return this.prefix(host + (rest.slice(1) || "/"));
    return [...this.host(host), ...this.host(`*.${host}`)];
  }

  /** A prefix without a scheme. If http and https normalise it in the same way, one `path` entry covers both. */
  #webUrl(prefix: string): ScopeEntry[] {
    const entries = [...this.#url(`http://${prefix}`), ...this.#url(`https://${prefix}`)];
    const [plain, secure, ...others] = entries;
    if (plain?.kind !== "prefix" || secure?.kind !== "prefix" || others.length > 0) return entries;
    const start = pathStartIn(plain.text, plain.name);
    if (start < 0 || secure.text !== `https${plain.text.slice(4)}`) return entries;
    return [{ kind: "path", name: plain.name, text: plain.text.slice(start) }];
  }

  #url(url: string): ScopeEntry[] {
    const whole = this.#normalize(url) ?? this.#refuse(url, "a prefix of URLs");
    // A rule may drop a trailing slash, and then /docs/ would match /docs-old. Normalising with a letter added keeps
    // the slash.
    const longer = url.endsWith("/") && (this.#hasRules || whole !== url) ? this.#normalize(`${url}x`) : null;
    const host = hostOf(whole);
    const name = host ? this.#hostOf(host) : "";
    const prefix: ScopeEntry = { kind: "prefix", name, text: longer?.endsWith("x") ? longer.slice(0, -1) : whole };
    return longer === null || longer === `${whole}x` ? [prefix] : [prefix, { kind: "exact", name, text: whole }];
  }

  #hostOf(text: string): string {
    const host = plainHost(text.trim());
    return isHostPattern(host) ? host : this.#refuse(text, "a host, such as example.com or *.example.com");
  }

  #refuse(text: string, expected: string): never {
    throw new ListError(
      "wrong-option",
      `\`${this.#option}\`: ${JSON.stringify(redact(text).slice(0, 200))} is not ${expected}`,
    );
  }
}
