import { siteOf } from "../../meaning/sites/site.js";
import { surt } from "../../meaning/sites/surt.js";
import { orUndefined } from "../../syntax/core/error.js";
import { matcherOf } from "../../syntax/core/glob.js";
import { cut, trimEnd } from "../../syntax/core/text.js";
import { parseHost } from "../../syntax/whatwg/host.js";
import { ListError } from "../error.js";
import { hostOf } from "../keys/by.js";

/** Gives the normal form of a URL as a strict URI, or null if it is invalid. */
export type Normalizer = (url: string) => string | null;

/** A host in the URL Standard's spelling and without a last dot, or "" if it has no such spelling. */
export function plainHost(host: string): string {
  // Lower-case letters at the end leave no doubt, and nearly every host has them.
  return /^[a-z\d.-]*[g-wyz]$/.test(host) ? host : trimEnd((host && parseHost(host, false)) ?? "", ".");
}

/** Texts, one of which another may start with. A look-up is a binary search. */
class Prefixes {
  #sorted: string[] = [];
  #isSettled = true;

  get isEmpty(): boolean {
    return this.#sorted.length === 0;
  }

  add(prefix: string): void {
    this.#sorted.push(prefix);
    this.#isSettled = false;
  }

  startsOf(text: string): boolean {
    if (!this.#isSettled) this.#settle();
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#sorted[middle] as string) <= text) low = middle + 1;
      else high = middle;
    }
    return low > 0 && text.startsWith(this.#sorted[low - 1] as string);
  }

  /** Once no prefix starts with another, only the last that sorts before a text can start it. */
  #settle(): void {
    const kept: string[] = [];
    for (const prefix of this.#sorted.sort())
      if (kept.length === 0 || !prefix.startsWith(kept.at(-1) as string)) kept.push(prefix);
    this.#sorted = kept;
    this.#isSettled = true;
  }
}

/** What the entries of a scope say of one name. */
interface Entry {
  isHost?: boolean;
  isSite?: boolean;
  coversSubdomains?: boolean;
  prefixes?: Prefixes;
}

/** Hosts, sites and prefixes, indexed by name, so that a look-up costs the same however many there are. */
export class Scope {
  readonly #flag: string;
  readonly #normalize: Normalizer;
  readonly #entries = new Map<string, Entry>();
  readonly #exact = new Set<string>();
  readonly #surts = new Prefixes();
  readonly #globs: string[] = [];
  #matchesGlob: ((host: string) => boolean) | undefined;

  /** `flag` is named in errors. */
  constructor(flag: string, normalize: Normalizer) {
    this.#flag = flag;
    this.#normalize = normalize;
  }

  /** `*` stands for any text, so `*.example.com` is every host below that one. */
  addHost(pattern: string): void {
    const host = this.#hostOf(pattern);
    if (!host.includes("*")) this.#entry(host).isHost = true;
    else if (host.lastIndexOf("*") === 0 && host[1] === ".") this.#entry(host.slice(2)).coversSubdomains = true;
    else this.#globs.push(host);
  }

  /** The site that this host belongs to. */
  addSite(name: string): void {
    if (name.includes("*")) this.#refuse(name, "a site; for patterns, see --host");
    this.#entry(siteOf(this.#hostOf(name))).isSite = true;
  }

  /** A URL, with or without its scheme; or a SURT prefix, as CDX files or as Heritrix write it. */
  addPrefix(prefix: string): void {
    const heritrix = /^\+?(?:https?:\/\/)?\(([^)]*)(\).*)?$/i.exec(prefix);
    if (heritrix) this.#addHeritrix(heritrix[1] as string, heritrix[2]);
    else if (/^[^/:,]+,[^/]*\)/.test(prefix)) this.#surts.add(prefix.toLowerCase());
    else if (/^[^/:.,]+,[^/.]*$/.test(prefix)) this.#addHeritrix(prefix, undefined);
    else if (/^[^/?#]*:(?!\d)/.test(prefix)) this.#addUrl(prefix.replace(/^\+/, ""));
    else for (const scheme of ["http", "https"]) this.#addUrl(`${scheme}://${prefix}`);
  }

  /** A line of a scope file. A registrable domain is a site, and any other name is a host. */
  addLine(line: string): void {
    const entry = cut(line.replace("\t#", " #"), " #")[0].trim();
    if (entry === "" || entry.startsWith("#")) return;
    if (/[/,(]/.test(entry) || /^[^[]*:/.test(entry)) this.addPrefix(entry);
    else if (entry.includes("*") || siteOf(this.#hostOf(entry)) !== this.#hostOf(entry)) this.addHost(entry);
    else this.addSite(entry);
  }

  /** Whether a normal form, as a strict URI, is within the scope. */
  has(uri: string): boolean {
    const host = plainHost(hostOf(uri) ?? "");
    const own = this.#entries.get(host);
    if (own && (own.isHost || own.isSite || own.prefixes?.startsOf(uri) || this.#exact.has(uri))) return true;
    for (let dot = host.indexOf("."); dot >= 0; dot = host.indexOf(".", dot + 1)) {
      const name = host.slice(dot + 1);
      const above = this.#entries.get(name);
      if (above && (above.coversSubdomains || (above.isSite && siteOf(host) === name))) return true;
    }
    if (this.#globs.length > 0) this.#matchesGlob ??= matcherOf(this.#globs);
    if (host !== "" && this.#matchesGlob?.(host)) return true;
    return !this.#surts.isEmpty && this.#surts.startsOf(orUndefined(() => surt(uri)) ?? uri);
  }

  /** Heritrix: "(com,example," is that domain and all below it, and "(com,example,)/a" a path on that very host. */
  #addHeritrix(labels: string, rest: string | undefined): void {
    const host = labels.split(",").filter(Boolean).reverse().join(".");
    if (rest !== undefined) this.addPrefix(host + (rest.slice(1) || "/"));
    else for (const pattern of [host, `*.${host}`]) this.addHost(pattern);
  }

  #addUrl(url: string): void {
    const whole = this.#normalize(url) ?? this.#refuse(url, "a prefix of URLs");
    // A rule may drop a last slash, and then /docs/ would take in /docs-old. With a letter after it, the slash stays.
    const longer = url.endsWith("/") ? this.#normalize(`${url}x`) : null;
    const entry = this.#entry(plainHost(hostOf(whole) ?? ""));
    entry.prefixes ??= new Prefixes();
    entry.prefixes.add(longer?.endsWith("x") ? longer.slice(0, -1) : whole);
    if (longer !== null && longer !== `${whole}x`) this.#exact.add(whole);
  }

  #entry(name: string): Entry {
    let entry = this.#entries.get(name);
    if (entry === undefined) {
      entry = {};
      this.#entries.set(name, entry);
    }
    return entry;
  }

  #hostOf(text: string): string {
    const host = plainHost(text.trim());
    return host === "" || host.startsWith(".")
      ? this.#refuse(text, "a host; write it as example.com or *.example.com")
      : host;
  }

  #refuse(text: string, expected: string): never {
    throw new ListError("wrong-option", `${this.#flag}: ${JSON.stringify(text.slice(0, 200))} is not ${expected}`);
  }
}
