import { requireString } from "../../syntax/core/error.js";
import { ADDRESS, addressAt } from "./addresses.js";
import type { Candidate, Search } from "./candidate.js";
import { emailAt } from "./email.js";
import { unescaped } from "./escapes.js";
import { ownSchemes, urlAt } from "./schemes.js";
import { plainUrlAt } from "./shortcut.js";
import { bareDomainAt } from "./web.js";

/**
 * A link found in text. `text` is always `input.slice(start, end)`.
 *
 * @example
 * findLinks("See example.com/é."); // => [{ text: "example.com/é", start: 4, end: 17, href: "https://example.com/%C3%A9" }]
 */
export interface Link {
  text: string;
  start: number;
  end: number;
  /** The absolute URL. A bare domain gets https, and an address gets mailto. */
  href: string;
}

/**
 * What `findLinks` looks for. All but `ips` and `schemes` are on by default.
 *
 * @example
 * findLinks("example.org and https://example.com", { domains: false }).length; // => 1
 */
export interface FindOptions {
  /** URLs with a scheme. */
  urls?: boolean | undefined;
  /** Bare domains under a real top-level domain; with `"www"`, only those that start with `www.`. */
  domains?: boolean | "www" | undefined;
  /** Bare e-mail addresses. */
  emails?: boolean | undefined;
  /** Bare IPv4 addresses, and IPv6 addresses in brackets. They get http. */
  ips?: boolean | undefined;
  /** More schemes, such as `["ssh", "s3", "myapp"]`. Their URLs are found even without `urls`. */
  schemes?: readonly string[] | undefined;
  /** The tailoring for text written without spaces, such as Japanese and Chinese, and for names of files (docs/find-links.md). */
  tailoring?: boolean | undefined;
}

// Every link has one of these, and most text has few: a scheme's colon, an "@", or a dot before two letters.
const ANCHOR = /:(?:(?<=[A-Za-z]:)(?=\S)|(?=\/\/))|@|[.。．｡](?=[A-Za-z\xC0-\uFFFF]{2})/g;
// With more options: an address too, and the colon of a scheme that ends in a digit.
const WIDE_ANCHOR = new RegExp(`${ADDRESS}|:(?<=\\d:)(?=\\S)|${ANCHOR.source}`, "g");

/**
 * Finds links in plain text or Markdown, by UTS #58. They come in order and never overlap.
 * `javascript:`, `vbscript:` and `data:` are never links.
 *
 * Final punctuation is left out, and with it an empty query. `//example.com` is no link, and nor is an http(s) URL with
 * userinfo. A name with an emoji or another symbol inside it is a link only after `http://` or `https://`. A URL
 * written as `<URL:…>` (RFC 3986 Appendix C) may wrap over lines, up to 2,048 characters.
 *
 * Backslash escapes and terminal colours stay in `text`, and are undone in `href`. A quote or a mark that opens before
 * a link ends the link where it closes, if that is within 256 characters on the line.
 *
 * @example
 * findLinks("詳細はhttps://example.com/aを見て").map(({ text }) => text); // => ["https://example.com/a"]
 */
export function findLinks(text: string, options: FindOptions = {}): Link[] {
  requireString(text);
  const shown = unescaped(text);
  if (shown === undefined) return linksIn(text, options);
  return linksIn(shown.text, options).map((link) => {
    const [start, end] = shown.sourceOf(link.start, link.end);
    return { text: text.slice(start, end), start, end, href: link.href };
  });
}

function linksIn(text: string, options: FindOptions): Link[] {
  const schemes = options.schemes === undefined ? [] : ownSchemes(options.schemes);
  const search: Search = { text, isTailored: options.tailoring !== false, schemes, floor: 0 };
  const anchor = options.ips || schemes.length > 0 ? WIDE_ANCHOR : ANCHOR;
  const links: Link[] = [];
  anchor.lastIndex = 0;
  for (let match = anchor.exec(text); match !== null; match = anchor.exec(text)) {
    const candidate = candidateAt(search, match.index, anchor.lastIndex, options);
    if (candidate === undefined) continue;
    const { start, end, href, labelEnd = end } = candidate;
    if (href !== undefined) {
      // A kind that is turned off still takes its text, so that no part of it is found as another kind.
      search.floor = labelEnd;
      if (isWanted(candidate, text, options)) links.push({ text: text.slice(start, end), start, end, href });
    }
    anchor.lastIndex = Math.max(anchor.lastIndex, labelEnd);
  }
  return links;
}

function candidateAt(search: Search, start: number, end: number, { ips }: FindOptions): Candidate | undefined {
  if (end - start > 1) return ips ? addressAt(search, start, end) : undefined;
  if (search.text[start] === ":") return plainUrlAt(search, start) ?? urlAt(search, start);
  return search.text[start] === "@" ? emailAt(search, start) : bareDomainAt(search, start);
}

function isWanted({ kind, start }: Candidate, text: string, options: FindOptions): boolean {
  if (kind === "files") return false;
  return options[kind] === "www" ? /^www\./i.test(text.slice(start, start + 4)) : options[kind] !== false;
}
