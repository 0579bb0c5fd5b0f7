import { AUTO } from "../../api/full-edition.js";
import { normalUriIn } from "../../api/normalizing.js";
import { tryParseIn } from "../../api/parsing.js";
import { crawl } from "../../meaning/rules/safe-rules.js";
import { isWeb } from "../../meaning/rules/web-rule.js";
import { siteOf } from "../../meaning/sites/site.js";
import { trimEnd } from "../../syntax/core/text.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { Capture } from "./captures.js";

/** A digest or a target that more unrelated paths share is taken for an error page, a login page or the like. */
const MAX_SHARERS = 9;
const DAY = 24 * 60 * 60 * 1000;
/**
 * The digests of an empty body: MD5, SHA-1 and SHA-256 in hexadecimal and base 32, and Git's. Their starts are enough.
 */
const EMPTY_BODY = /^(?:d41d8cd98f00|2QOYZWMPACZA|da39a3ee5e6b|3I42H3S6NNFQ|e3b0c44298fc|4OYMIQUY7QOB|e69de29bb2d1)/i;

/** Evidence that pages are the same: a digest that they share, or a URL that they redirect to or name as canonical. */
interface Token {
  readonly name: string;
  /** The unrelated pages that have this token. Once there are more than `MAX_SHARERS`, the token is void. */
  sharers: Page[];
  isVoid: boolean;
  page: Page | undefined;
}

interface Content {
  readonly token: Token;
  readonly time: number;
}

/** An empty array that all pages share. `plus` replaces it and never adds to it. */
const NONE: never[] = [];

const byTime = (a: Content, b: Content): number => a.time - b.time || (a.token.name < b.token.name ? -1 : 1);

/** A URL in normal form under `crawl`, and what is known of it. */
export class Page {
  readonly uri: Uri;
  contents: Content[] = NONE;
  canonicals: Token[] = NONE;
  redirects: Token[] = NONE;
  #stem: string | undefined;
  #same: Page = this;

  constructor(uri: Uri) {
    this.uri = uri;
  }

  /**
   * The one page that represents all pages joined to this one by digests, canonical URLs and redirects (union-find).
   */
  get cluster(): Page {
    let page: Page = this;
    while (page.#same !== page) page = page.#same = page.#same.#same;
    return page;
  }

  /** The path without letter case, extra slashes, index file or page extension. URLs with the same stem are related. */
  get stem(): string {
    this.#stem ??= trimEnd(this.uri.path.toLowerCase(), "/")
      .replace(/\/\/+/g, "/")
      .replace(/\/(?:index|default)\.\w{1,5}$|\.(?:s?html?|php|aspx?|jsp|cfm)$/, "");
    return this.#stem;
  }

  joinBy(token: Token): void {
    if (token.isVoid) return;
    token.page ??= this;
    this.cluster.#same = token.page.cluster;
  }
}

/** A host and its "www" are learned together. */
export const hostOf = ({ host }: Uri): string => (host?.startsWith("www.") ? host.slice(4) : (host as string));

/** The times at which a page's content is known: at each capture, and between two captures with the same digest. */
function spansOf({ contents }: Page): [start: number, end: number][] {
  return contents.map(({ token, time }, index) => [
    time,
    contents[index + 1]?.token === token ? (contents[index + 1]?.time as number) : time,
  ]);
}

/**
 * Whether two pages are known to be different. Pages change, so different digests count only if they are within a day.
 */
export function differ(a: Page, b: Page): boolean {
  if (a.cluster === b.cluster) return false;
  if (a.canonicals.length > 0 && b.canonicals.length > 0) return true;
  const left = spansOf(a);
  const right = spansOf(b);
  for (let i = 0, j = 0; ; ) {
    const one = left[i];
    const other = right[j];
    if (one === undefined || other === undefined) return false;
    if (one[1] + DAY < other[0]) i++;
    else if (other[1] + DAY < one[0]) j++;
    else return true;
  }
}

/** A capture as it is stored until its site is analysed. Its URLs are in normal form. */
type Held = [url: string, outcome: Capture["outcome"], target: string, time: string, digest: string];

/**
 * Gathers captures by site. A `Page` takes several times the memory of a capture, so pages are made one site at a time.
 */
export class Evidence {
  /** Each capture is one string with tabs, so that the text of its row can be freed. */
  readonly #sites = new Map<string, string[]>();
  readonly #byHost = new Map<string, string[]>();

  /** Returns whether the capture is evidence: it has a valid URL and a digest or a target, and is not an error. */
  add({ url, outcome, digest, target, time }: Capture): boolean {
    const uri = digest === "" && target === "" ? undefined : normalOf(url);
    if (uri === undefined) return false;
    const named = target === url ? uri : target === "" || outcome === "error" ? undefined : normalOf(target, url);
    const known = EMPTY_BODY.test(digest) ? "" : digest.replaceAll("\t", " ");
    this.#heldFor(uri).push([uri.href, outcome, named?.href ?? "", time, known].join("\t"));
    return outcome !== "error";
  }

  #heldFor(uri: Uri): string[] {
    const host = uri.host as string;
    let held = this.#byHost.get(host);
    if (held === undefined) {
      const site = siteOf(hostOf(uri));
      held = this.#sites.get(site) ?? [];
      this.#sites.set(site, held);
      this.#byHost.set(host, held);
    }
    return held;
  }

  /**
   * Yields each site with its pages, and can be run only once. Both are sorted, so that the order of the rows has no
   * effect.
   */
  *sites(): Generator<[site: string, pages: Page[]]> {
    for (const site of [...this.#sites.keys()].sort()) yield [site, this.#pagesOf(site)];
  }

  /** The pages of a site, without the pages on other sites that they redirect to or name as canonical. */
  #pagesOf(site: string): Page[] {
    const held = this.#sites.get(site) as string[];
    const pages = new Pages();
    for (const capture of held) pages.add(capture.split("\t") as Held);
    held.length = 0;
    const sites = new Map<string, string>();
    return pages.joined().filter(({ uri }) => {
      const host = hostOf(uri);
      if (!sites.has(host)) sites.set(host, siteOf(host));
      return sites.get(host) === site;
    });
  }
}

/** Works out which pages of a site are the same. */
class Pages {
  readonly #pages = new Map<string, Page>();
  /** The digests of each host. */
  readonly #digests = new Map<string, Map<string, Token>>();
  readonly #targets = new Map<string, Token>();

  add([url, outcome, target, time, digest]: Held): void {
    const page = this.#pages.get(url) ?? new Page(parsed(url));
    const host = hostOf(page.uri);
    const digests = this.#digests.get(host) ?? new Map<string, Token>();
    if (digests.size === 0) this.#digests.set(host, digests);
    const token = digest === "" ? undefined : tokenIn(digests, digest);
    // An error's digest is void everywhere, since a revisit record may have the same digest and no status.
    if (token && outcome !== "content") token.isVoid = true;
    if (outcome === "error") return;

    this.#pages.set(url, page);
    if (token && outcome === "content")
      page.contents = plus(page.contents, { token: shared(token, page), time: Number(time) });
    if (target === "") return;
    if (!this.#pages.has(target)) this.#pages.set(target, new Page(parsed(target)));
    const kind = outcome === "redirect" ? "redirects" : "canonicals";
    page[kind] = plus(page[kind], shared(tokenIn(this.#targets, target), page));
  }

  /** The pages, after equal pages have been joined into clusters. */
  joined(): Page[] {
    for (const [url, token] of this.#targets) token.page = this.#pages.get(url);
    const pages = [...this.#pages.keys()].sort().map((url) => this.#pages.get(url) as Page);
    for (const tokens of [this.#targets, ...this.#digests.values()])
      for (const token of tokens.values()) token.sharers = NONE;
    for (const page of pages) {
      if (page.contents.some(({ token }) => token.isVoid))
        page.contents = page.contents.filter(({ token }) => !token.isVoid);
      if (page.canonicals.some(({ isVoid }) => isVoid))
        page.canonicals = page.canonicals.filter(({ isVoid }) => !isVoid);
      page.contents.sort(byTime);
      for (const { token } of page.contents) page.joinBy(token);
      for (const token of page.canonicals) page.joinBy(token);
      for (const token of page.redirects) page.joinBy(token);
    }
    return pages;
  }
}

/**
 * Appends an item. Most of these arrays hold one item, and `push` on an empty array would allocate room for seventeen.
 */
function plus<T>(items: T[], item: T): T[] {
  if (items.length === 0) return [item];
  items.push(item);
  return items;
}

const parsed = (normal: string): Uri => tryParseIn(AUTO, normal, {}) as Uri;

function normalOf(url: string, base?: string): Uri | undefined {
  const uri = normalUriIn(AUTO, url, { rules: crawl, base: /^https?:\/\//.test(url) ? undefined : base });
  // Examples are written to the rule file, so a URL with a password is skipped. So is a host that a rule file cannot
  // name.
  return uri && isWeb(uri) && uri.userinfo === null && /^(?:[\w-][\w.-]*|\[.*)$/.test(uri.host as string)
    ? uri
    : undefined;
}

function tokenIn(tokens: Map<string, Token>, name: string): Token {
  let token = tokens.get(name);
  if (token === undefined) {
    token = { name, sharers: NONE, isVoid: false, page: undefined };
    tokens.set(name, token);
  }
  return token;
}

function shared(token: Token, page: Page): Token {
  const isRelated = (other: Page): boolean =>
    other === page || (other.stem === page.stem && hostOf(other.uri) === hostOf(page.uri));
  if (token.isVoid || token.sharers.some(isRelated)) return token;
  token.sharers = plus(token.sharers, page);
  token.isVoid = token.sharers.length > MAX_SHARERS;
  return token;
}
