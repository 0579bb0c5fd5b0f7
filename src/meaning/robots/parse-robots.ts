import { errorIn, requireString } from "../../syntax/core/error.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { readOrThrow } from "../../syntax/uri/read.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { AGENT_ADVICE, crawlerNameOf } from "./agent.js";
import { MARKUP_FAULT, readRobots, rulesFor } from "./groups.js";
import { type Judge, judgeBy, targetOf } from "./judge.js";

/**
 * A robots.txt that has been read.
 *
 * @example
 * const robots: Robots = parseRobots("Sitemap: https://example.com/sitemap.xml");
 * robots.sitemaps; // => ["https://example.com/sitemap.xml"]
 */
export interface Robots {
  /**
   * Whether a crawler may fetch a URL, or a path that starts with "/". The host is not looked at. `agent` is the crawler's
   * product token, and by default only the groups for `*` apply. An invalid URL throws a `UriError`.
   */
  allows(url: Identifier, agent?: string): boolean;
  /** The values of its Sitemap lines, as written. */
  readonly sitemaps: readonly string[];
}

/**
 * Reads a robots.txt by RFC 9309, up to 500 KiB. Give it the bytes if they may not be UTF-8. It throws a `UriError` for an
 * HTML page, which would otherwise allow everything.
 *
 * The file may be UTF-8, or UTF-16 with a byte order mark. Other bytes match themselves, so Latin-1's "é" matches "%E9".
 * In a pattern, "é" equals "%C3%A9" and "%61" equals "a", while "%2A" and "%24" match a literal "*" and "$". "%2F" and
 * "%3A" equal "/" and ":" only after a "?". The path /robots.txt is always allowed.
 *
 * A crawler's name matches in any letter case. Beyond the RFC, it may have digits, dots and spaces, and a version such as
 * "/2.1" is ignored. A user-agent line with several words also names its first word.
 *
 * @example
 * const robots = parseRobots("User-agent: *\nDisallow: /*.pdf$\nAllow: /public/");
 * robots.allows("https://example.com/a.pdf", "ExampleBot"); // => false
 * robots.allows("https://example.com/public/a.pdf", "ExampleBot"); // => true
 */
export function parseRobots(text: string | Uint8Array): Robots {
  if (!ArrayBuffer.isView(text)) requireString(text);
  const file = readRobots(text);
  if (file.kind === "markup") throw errorIn("", "not-robots-txt", MARKUP_FAULT);
  const judges = new Map<string, Judge>();

  function judgeFor(agent: string): Judge {
    requireString(agent);
    const name = crawlerNameOf(agent);
    if (name === undefined) throw new RangeError(`${JSON.stringify(agent.slice(0, 200))} ${AGENT_ADVICE}`);
    const group = file.groups.has(name) ? name : "*";
    const judge = judges.get(group) ?? judgeBy(rulesFor(file, group));
    judges.set(group, judge);
    return judge;
  }

  function allows(url: Identifier, agent = "*"): boolean {
    const judge = judgeFor(agent);
    const input = textOf(url);
    // A base would not do, since a path may start with "//".
    const target = targetOf(readOrThrow(whatwg, input.startsWith("/") ? `http://host${input}` : input, {}));
    return target === undefined || judge(target)?.allows !== false;
  }

  return { allows, sitemaps: file.sitemaps };
}
