import { componentsOf } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { Probe } from "../normalize/built-in.js";
import { normalForm } from "../normalize/normal-form.js";
import type { Rule } from "../normalize/options.js";
import { asciiHost, HostIndex } from "./host-index.js";
import { dropShareParams, unifyPlatformLinks } from "./platform-rules.js";
import { redirected } from "./redirect.js";
import { crawl } from "./safe-rules.js";
import { builtInRule, editOf, filterPairs, isWeb, ruleOfEdits, ruleOn, withComponent } from "./web-rule.js";
import { GOOGLE, WRAPPERS } from "./wrappers.js";

const MAX_DEPTH = 8;

let wrappers: HostIndex | undefined;

function openerOf(host: string): (typeof WRAPPERS)[number][1] | undefined {
  if (wrappers === undefined) {
    wrappers = new HostIndex();
    for (const [position, [hosts]] of WRAPPERS.entries())
      for (const each of hosts.split(" ")) wrappers.add(each, position);
  }
  return WRAPPERS[wrappers.positionsOf(GOOGLE.test(host) ? "google.com" : host)[0] ?? -1]?.[1];
}

/** Whether a URL's host ends as that of a wrapper does. One regex tells sooner than the index. */
function probeOfWrappers(): Probe {
  const ends = WRAPPERS.flatMap(([hosts]) => hosts.replaceAll("*", "").replaceAll(".", "\\.").split(" "));
  const pattern = new RegExp(`^https?://[^/]*/(?<=(?:google\\.[a-z.]{2,6}|${ends.join("|")})/)`);
  return (url) => pattern.test(url);
}

function unwrapped(uri: Uri): Uri {
  let current = uri;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const open = isWeb(current) ? openerOf(asciiHost(current.host as string) ?? "") : undefined;
    const target = redirected(current, open?.(current));
    if (target === undefined) return current;
    current = normalForm(target, {});
  }
  // Opened in part, it would not be its own normal form.
  return uri;
}

/**
 * The http(s) target of a known redirect wrapper, AMP cache or Wayback address, through up to eight of them. A URL
 * with more stays unopened. Only these sites count as wrappers, so `/login?next=…` on another stays its own page:
 *
 * - Search engines: Google in any country, Bing, DuckDuckGo and Yahoo.
 * - Social sites: Facebook, Messenger, Instagram, Threads, YouTube, LinkedIn, Reddit, Tumblr, VK, Steam, TikTok,
 *   Medium, Slack, Zhihu and href.li.
 * - Mail filters: Outlook's Safe Links, Proofpoint's URL Defense in versions 1 to 3, and Barracuda.
 * - AMP: `cdn.ampproject.org`, `bing-amp.com` and Google's `/amp/`. The target is the publisher's AMP page, not its
 *   canonical one.
 * - Archives: captures of the Wayback Machine and Archive-It, but not lists of captures.
 *
 * @example
 * normalize("https://www.google.com/url?q=https%3A%2F%2Fexample.com%2Fa&sa=D", { rules: [unwrap] }); // => "https://example.com/a"
 */
export const unwrap: Rule = /* @__PURE__ */ builtInRule("unwrap", unwrapped, {
  probe: /* @__PURE__ */ probeOfWrappers(),
  trigger: { onHost: (host) => openerOf(host) !== undefined },
});

function withoutEntities(uri: Uri): Uri {
  const { query, fragment } = uri;
  if (!query?.endsWith("&") || fragment === null || !isWeb(uri))
    return withComponent(uri, "query", (text) => text.replace(/(?<![^&])(?:amp(?:;|%3B))+/gi, ""));
  // The "#" of "&#38;" has started a fragment. A second "#" is valid only to the URL Standard.
  const [first = "", ...rest] = `&#${fragment}`.replace(/&#(?:0{0,8}38|x0{0,8}26);/gi, "&").split("#");
  if (first === "&" && rest.join("#") === fragment) return uri;
  const joined = query + first.slice(1).replaceAll("'", "%27");
  return compose(uri.definition, {
    ...componentsOf(uri),
    query: joined,
    fragment: rest.length > 0 ? rest.join("#") : null,
  });
}

/**
 * Turns `&amp;` and `&#38;` in a query, which came with a link that was copied from HTML, into `&`.
 *
 * @example
 * normalize("https://example.com/?z=1&amp;b=2", { rules: [decodeEntities] }); // => "https://example.com/?z=1&b=2"
 */
export const decodeEntities: Rule = /* @__PURE__ */ builtInRule("decode-entities", withoutEntities, {
  probe: (url) => /[?&]amp|&#/i.test(url),
  trigger: { params: ["amp"], emptyQuery: true },
});

/**
 * Drops the empty parameters that a stray `&` makes. One with a name and no value stays.
 *
 * @example
 * normalize("https://example.com/?a=&&b&", { rules: [dropEmptyParams] }); // => "https://example.com/?a=&b"
 */
export const dropEmptyParams: Rule = /* @__PURE__ */ ruleOn(
  "query",
  "drop-empty-params",
  (query) => (/^&|&&|&$/.test(query) ? filterPairs(query, Boolean) : query),
  { trigger: { emptyQuery: true } },
);

/**
 * Gives one spelling to what servers read alike: `+` for a space in the query, and no escape for `!$()*,`, nor in the
 * path for `':@`.
 *
 * @example
 * normalize("https://example.com/%28b%29?q=b%20c%2B", { rules: [unifyEscapes] }); // => "https://example.com/(b)?q=b+c%2B"
 */
export const unifyEscapes: Rule = /* @__PURE__ */ ruleOfEdits(
  "unify-escapes",
  [
    /* @__PURE__ */ editOf("path", (path) =>
      path.includes("%") ? path.replace(/%(?:2[14789AC]|3A|40)/g, decodeURIComponent) : path,
    ),
    // The URL Standard escapes an apostrophe in the query, so that spelling is the one.
    /* @__PURE__ */ editOf("query", (query) =>
      /%2[01489AC]|'/.test(query)
        ? query
            .replace(/%2[1489AC]/g, decodeURIComponent)
            .replaceAll("%20", "+")
            .replaceAll("'", "%27")
        : query,
    ),
  ],
  {
    trigger: { escaped: { inPath: "!$'()*,:@", inQuery: " !$()*," } },
  },
);

/**
 * `crawl`, and the rules for links that people shared. It follows the web, so its results may change between releases.
 *
 * @example
 * normalize("https://example.com/?z=1&amp;utm_source=x&amp;b=2", { rules: clean }); // => "https://example.com/?b=2&z=1"
 */
export const clean: readonly Rule[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ [decodeEntities, unwrap, dropEmptyParams, unifyEscapes, dropShareParams, unifyPlatformLinks].concat(
    crawl,
  ),
);
