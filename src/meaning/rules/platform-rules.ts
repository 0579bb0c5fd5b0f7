import { cut } from "../../syntax/core/text.js";
import { componentsOf } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { Probe } from "../normalize/built-in.js";
import type { Rule } from "../normalize/options.js";
import { PLATFORMS } from "./platform-forms.js";
import { wholeHost } from "./platform-hosts.js";
import { SHARING_HOSTS, withoutShareParams } from "./share-params.js";
import { builtInRule, componentIn, isWeb, nameIn, withComponent } from "./web-rule.js";

interface Link {
  readonly host: string;
  readonly path: string;
  readonly query: string | null;
  readonly fragment: string | null;
}

/** Files that each host has for itself. */
const HOST_FILE = /^\/(?:\.well-known\/|[^/]*\.(?:txt|xml|ico|js|json)$)/;

const FORMS = /* @__PURE__ */ PLATFORMS.map((platform) => ({ ...platform, hosts: wholeHost(platform.hosts) }));
const UNIFIED_HOSTS = /* @__PURE__ */ /* @__PURE__ */ PLATFORMS.map(({ hosts }) => hosts).join("|");
const IS_UNIFIED = /* @__PURE__ */ wholeHost(UNIFIED_HOSTS);
const IS_SHARING = /* @__PURE__ */ wholeHost(SHARING_HOSTS);

const withoutDot = (host: string): string => (host.endsWith(".") ? host.slice(0, -1) : host);

/** Undefined on other hosts, and on another port, where another service answers. */
function linkOf(uri: Uri, hosts: RegExp): Link | undefined {
  const host = withoutDot(uri.host ?? "");
  if (!hosts.test(host) || !isWeb(uri) || uri.port !== null) return undefined;
  return { host, path: uri.path, query: uri.query, fragment: uri.fragment };
}

/** One regex turns other hosts away, so that most URLs cost no string. */
function probeOn(hosts: string, changes: (link: Link, url: string) => boolean): Probe {
  const start = new RegExp(`^https?://(?:${hosts})\\.?/`);
  return (url) => {
    if (!start.test(url)) return false;
    const [host, path] = [withoutDot(componentIn(url, "host") as string), componentIn(url, "path") as string];
    return changes({ host, path, query: componentIn(url, "query"), fragment: componentIn(url, "fragment") }, url);
  };
}

/**
 * Drops the parameters with which YouTube, X, Instagram and other platforms mark a shared link, on their hosts alone.
 *
 * @example
 * normalize("https://youtu.be/AAAAAAAAAAA?si=x&t=9", { rules: [dropShareParams] }); // => "https://youtu.be/AAAAAAAAAAA?t=9"
 */
export const dropShareParams: Rule = /* @__PURE__ */ builtInRule(
  "drop-share-params",
  (uri) => {
    const link = uri.query === null ? undefined : linkOf(uri, IS_SHARING);
    return link ? withComponent(uri, "query", (query) => withoutShareParams(link.host, link.path, query)) : uri;
  },
  {
    probe: /* @__PURE__ */ probeOn(
      SHARING_HOSTS,
      ({ host, path, query }) => query !== null && withoutShareParams(host, path, query) !== query,
    ),
    trigger: { onHost: (host) => IS_SHARING.test(host) },
  },
);

/** A video's start as `t=90`, also for `t=90s`, and for `#t=90`, which would go with the fragment. */
function withStart(link: Link): Link {
  const pairs = link.query ? link.query.split("&") : [];
  const moves = /^t=[\dhms]+$/.test(link.fragment ?? "") && !pairs.some((pair) => nameIn(pair) === "t");
  if (moves) pairs.push(link.fragment as string);
  const query = pairs.map((pair) => pair.replace(/^(t=\d+)s$/, "$1")).join("&");
  return { ...link, query: query || link.query, fragment: moves ? null : link.fragment };
}

/** Undefined for a link of no known form. */
function unified({ host, path, query, fragment }: Link): Link | undefined {
  const platform = FORMS.find(({ hosts }) => hosts.test(host));
  if (platform === undefined || HOST_FILE.test(path)) return undefined;
  for (const [form, write] of platform.forms) {
    const groups = form.exec(path)?.slice(1);
    if (groups === undefined) continue;
    const [written, pair] = cut(write(...groups.map((group) => group ?? "")), "?");
    // With the id in both places, only the platform knows which one counts.
    if (pair && query?.split("&").some((each) => nameIn(each) === nameIn(pair))) return undefined;
    const link = {
      host: typeof platform.home === "string" ? platform.home : platform.home(host),
      path: written,
      query: pair ? pair + (query ? `&${query}` : "") : query,
      fragment,
    };
    return link.host === "www.youtube.com" && written === "/watch" ? withStart(link) : link;
  }
  return undefined;
}

function hrefOf({ host, path, query, fragment }: Link): string {
  return `https://${host}${path}${query === null ? "" : `?${query}`}${fragment === null ? "" : `#${fragment}`}`;
}

/**
 * Gives one address to a video, a post or a product that a platform serves under several, such as a mobile or a short one.
 *
 * - YouTube: `youtu.be/ID`, `/shorts/ID` and `/live/ID` become `www.youtube.com/watch?v=ID`, and `t=90s` and `#t=90`
 *   become `t=90`. Embeds and YouTube Music stay apart.
 * - X: `twitter.com` becomes `x.com`, with the account in lower case.
 * - Instagram: `/reel/CODE`, `/tv/CODE` and `/USER/p/CODE` become `/p/CODE/`. A profile is put in lower case.
 * - Facebook and TikTok: mobile hosts become `www.`.
 * - Reddit: a post loses its title, also from `old.` and `np.`. `redd.it/ID` becomes `/comments/ID/`.
 * - LinkedIn: a country's host becomes `www.`, and a job loses its title.
 * - Telegram: `telegram.me` and `telegram.dog` become `t.me`, with the name in lower case.
 * - Spotify: a language such as `/intl-de/` is dropped.
 * - Amazon: a product becomes `/dp/ASIN` in its own country's shop.
 *
 * Other subdomains and ports are left alone, and so are URLs with userinfo and files such as `/robots.txt`. A link that
 * does not hold the id, such as `amzn.to` or `fb.watch`, stays apart. So does a post's form without its account or
 * community, such as `x.com/i/status/1`.
 *
 * Where another rule undoes a part of this one, as `dropWww` and `dropTrailingSlash` do, the later of the two decides.
 *
 * @example
 * normalize("https://mobile.twitter.com/Example/status/1", { rules: [unifyPlatformLinks] }); // => "https://x.com/example/status/1"
 */
export const unifyPlatformLinks: Rule = /* @__PURE__ */ builtInRule(
  "unify-platform-links",
  (uri) => {
    // Credentials are not for another host.
    const link = uri.userinfo === null ? linkOf(uri, IS_UNIFIED) : undefined;
    const result = link && unified(link);
    if (result === undefined || hrefOf(result) === uri.href) return uri;
    return compose(uri.definition, { ...componentsOf(uri), scheme: "https", ...result });
  },
  {
    probe: /* @__PURE__ */ probeOn(UNIFIED_HOSTS, (link, url) => {
      const result = unified(link);
      return result !== undefined && hrefOf(result) !== url;
    }),
    trigger: { onHost: (host) => IS_UNIFIED.test(host) },
    mayBeUndone: true,
  },
);
