import { requireString } from "../../syntax/core/error.js";
import type { Candidate, Search } from "./candidate.js";
import { emailAt } from "./email.js";
import { urlAt } from "./schemes.js";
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
 * What `findLinks` looks for. All are on by default.
 *
 * @example
 * findLinks("README.md and https://example.com", { domains: false }).length; // => 1
 */
export interface FindOptions {
  /** URLs with a scheme. */
  urls?: boolean | undefined;
  /** Bare domains under a real top-level domain. */
  domains?: boolean | undefined;
  /** Bare e-mail addresses. */
  emails?: boolean | undefined;
  /** The tailoring for text written without spaces, such as Japanese and Chinese (docs/links.md). */
  tailoring?: boolean | undefined;
}

// Every link has one of these, and most text has few: a scheme's colon, an "@", or a dot before two letters.
const ANCHOR = /:(?<=[A-Za-z]:)(?=\S)|@|[.。．｡](?=[A-Za-z\xC0-\uFFFF]{2})/g;

/**
 * Finds links in plain text or Markdown, by UTS #58. They come in order and never overlap.
 * `javascript:`, `vbscript:` and `data:` are never links.
 *
 * @example
 * findLinks("詳細はhttps://example.com/aを見て").map(({ text }) => text); // => ["https://example.com/a"]
 */
export function findLinks(text: string, options: FindOptions = {}): Link[] {
  requireString(text);
  const search: Search = { text, isTailored: options.tailoring !== false, floor: 0 };
  const links: Link[] = [];
  for (ANCHOR.lastIndex = 0; ANCHOR.test(text); ) {
    const candidate = candidateAt(search, ANCHOR.lastIndex - 1);
    if (candidate === undefined) continue;
    const { kind, start, end, href } = candidate;
    if (href !== undefined) {
      // A kind that is turned off still takes its text, so that no part of it is found as another kind.
      search.floor = end;
      if (options[kind] !== false) links.push({ text: text.slice(start, end), start, end, href });
    }
    ANCHOR.lastIndex = Math.max(ANCHOR.lastIndex, end);
  }
  return links;
}

function candidateAt(search: Search, anchor: number): Candidate | undefined {
  if (search.text[anchor] === ":") return urlAt(search, anchor);
  return search.text[anchor] === "@" ? emailAt(search, anchor) : bareDomainAt(search, anchor);
}
