import { AUTO } from "../../api/full-edition.js";
import { normalUriIn } from "../../api/normalizing.js";
import { crawl } from "../../meaning/rules/safe-rules.js";
import { isWeb } from "../../meaning/rules/web-rule.js";
import { trimEnd } from "../../syntax/core/text.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { Capture } from "./captures.js";

/** A digest or a target that so many unrelated paths share is an error page, a login or the like. */
const MAX_SHARERS = 9;
const DAY = 24 * 60 * 60 * 1000;
/** The digests of no bytes: MD5, SHA-1 and SHA-256 in hexadecimal and in base 32, and Git's. Their starts will do. */
const EMPTY_BODY = /^(?:d41d8cd98f00|2QOYZWMPACZA|da39a3ee5e6b|3I42H3S6NNFQ|e3b0c44298fc|4OYMIQUY7QOB|e69de29bb2d1)/i;

/** What some pages have in common: a digest, or a URL that they name as theirs. */
interface Token {
  readonly name: string;
  /** The stems of those pages, up to one more than may share it. */
  readonly stems: string[];
  isVoid?: boolean;
  page?: Page | undefined;
}

interface Content {
  readonly token: Token;
  readonly time: number;
}

const byTime = (a: Content, b: Content): number => a.time - b.time || (a.token.name < b.token.name ? -1 : 1);

/** A URL in normal form under `crawl`, and what is known of it. */
export class Page {
  readonly uri: Uri;
  contents: Content[] = [];
  canonicals: Token[] = [];
  redirects: Token[] = [];
  #same: Page = this;

  constructor(uri: Uri) {
    this.uri = uri;
  }

  /** One page stands for all that a chain of digests, canonical URLs and redirects joins. */
  get cluster(): Page {
    let page: Page = this;
    while (page.#same !== page) page = page.#same = page.#same.#same;
    return page;
  }

  join(other: Page): void {
    other.cluster.#same = this.cluster;
  }
}

/** A host and its "www" are learned together. */
export const hostOf = ({ host }: Uri): string => (host as string).replace(/^www\./, "");

/** A path without all that may not matter. URLs with one stem are related. */
export function stemOf({ path }: Uri): string {
  const name = trimEnd(path.toLowerCase(), "/").replace(/\/\/+/g, "/");
  return name.replace(/\/(?:index|default)\.\w{1,5}$|\.(?:s?html?|php|aspx?|jsp|cfm)$/, "");
}

/** The times at which a page's content is known: each capture, and between two equal ones. */
function spansOf({ contents }: Page): [start: number, end: number][] {
  return contents.map(({ token, time }, index) => [
    time,
    contents[index + 1]?.token === token ? (contents[index + 1]?.time as number) : time,
  ]);
}

/** Whether two pages are known not to be the same. A page changes, so digests count only if they are of one day. */
export function differ(a: Page, b: Page): boolean {
  if (a.cluster === b.cluster) return false;
  if (a.canonicals.length > 0 && b.canonicals.length > 0) return true;
  const [left, right] = [spansOf(a), spansOf(b)];
  for (let [i, j] = [0, 0]; ; ) {
    const [one, other] = [left[i], right[j]];
    if (one === undefined || other === undefined) return false;
    if (one[1] + DAY < other[0]) i++;
    else if (other[1] + DAY < one[0]) j++;
    else return true;
  }
}

/** Gathers captures, and works out which pages are the same. */
export class Evidence {
  readonly #pages = new Map<string, Page>();
  readonly #digests = new Map<string, Token>();
  readonly #targets = new Map<string, Token>();

  /** Says whether the capture has a valid URL, and a digest or a target, and is no error. */
  add(capture: Capture): boolean {
    const uri = capture.digest === "" && capture.target === "" ? undefined : normalOf(capture.url);
    if (uri !== undefined) this.#add(uri, capture);
    return uri !== undefined && capture.outcome !== "error";
  }

  #add(uri: Uri, { url, outcome, digest, target, time }: Capture): void {
    const token =
      digest === "" || EMPTY_BODY.test(digest) ? undefined : tokenIn(this.#digests, `${hostOf(uri)} ${digest}`);
    // A revisit record has no status, but its digest may be that of an error page.
    if (token && outcome !== "content") token.isVoid = true;
    if (outcome === "error") return;

    const [page, stem] = [this.#pageOf(uri), hostOf(uri) + stemOf(uri)];
    if (token && outcome === "content") page.contents.push({ token: shared(token, stem), time });
    const named = target === "" ? undefined : normalOf(target, url);
    if (named === undefined) return;
    const { href } = this.#pageOf(named).uri;
    page[outcome === "redirect" ? "redirects" : "canonicals"].push(shared(tokenIn(this.#targets, href), stem));
  }

  /** The pages, each joined to those that it is the same as. They are sorted, so that the order of the rows does not count. */
  pages(): Page[] {
    for (const [url, token] of this.#targets) token.page = this.#pages.get(url);
    const pages = [...this.#pages.keys()].sort().map((url) => this.#pages.get(url) as Page);
    for (const page of pages) {
      page.contents = page.contents.filter(({ token }) => !token.isVoid).sort(byTime);
      page.canonicals = page.canonicals.filter(({ isVoid }) => !isVoid);
      for (const token of [...page.contents.map((content) => content.token), ...page.canonicals, ...page.redirects]) {
        if (token.isVoid) continue;
        token.page ??= page;
        token.page.join(page);
      }
    }
    return pages;
  }

  #pageOf(uri: Uri): Page {
    const page = this.#pages.get(uri.href) ?? new Page(uri);
    this.#pages.set(uri.href, page);
    return page;
  }
}

function normalOf(url: string, base?: string): Uri | undefined {
  const uri = normalUriIn(AUTO, url, { rules: crawl, base: /^https?:\/\//.test(url) ? undefined : base });
  // Examples are written out, so none may have a password. And a rule file can name no other hosts.
  return uri && isWeb(uri) && uri.userinfo === null && /^(?:[\w-][\w.-]*|\[.*)$/.test(uri.host as string)
    ? uri
    : undefined;
}

function tokenIn(tokens: Map<string, Token>, name: string): Token {
  const token = tokens.get(name) ?? { name, stems: [] };
  tokens.set(name, token);
  return token;
}

function shared(token: Token, stem: string): Token {
  if (!token.isVoid && !token.stems.includes(stem)) token.isVoid = token.stems.push(stem) > MAX_SHARERS;
  return token;
}
