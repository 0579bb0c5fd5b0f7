import { cut } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { SEALED_LINKS } from "../normalize/sealed.js";
import { fromBase64, valueIn } from "./redirect.js";
import { filterPairs } from "./web-rule.js";

/** Gives the text of the address that a URL wraps, if it is of the wrapping kind. */
type Opener = (uri: Uri) => string | undefined;

/** At one of some paths, the target is the first of these parameters that is there. */
function param(paths: string, ...names: string[]): Opener {
  return ({ path, query }) =>
    paths.split(" ").includes(path) ? names.map((name) => valueIn(query, name)).find(Boolean) : undefined;
}

const withQuery = (text: string, query: string | null): string => (query === null ? text : `${text}?${query}`);

/** AMP's "URL format": after the kind of content comes "s/" for https, and then the host and path. */
function amp(start: RegExp, decode = (text: string): string => text): Opener {
  return ({ path, query }) => {
    const [prefix, secure] = start.exec(path) ?? [];
    if (prefix === undefined || !cut(path.slice(prefix.length), "/")[0].includes(".")) return undefined;
    const own = query && filterPairs(query, (pair) => !/^(?:amp_(?:js_v|gsa|r|ct|tf)|usqp)=/.test(pair));
    const target = `${secure ? "https" : "http"}://${decode(path.slice(prefix.length))}`;
    return withQuery(target, target.includes("?") ? null : own);
  };
}

/**
 * A capture: a timestamp, perhaps a mode such as "id_", and the URL; or the URL alone, for the latest. With a "*" it
 * would be a list of captures.
 */
const wayback: Opener = ({ path, query }) => {
  const [prefix, scheme] =
    /^\/(?:web|all|\d{1,9})\/(?:\d{1,14}(?:[a-z]{2}_)?\/|(?=https?:))(?:(https?)(?::|%3A)\/\/?)?/i.exec(path) ?? [];
  const rest = path.slice(prefix?.length);
  if (prefix === undefined || rest.endsWith("*") || !/^[^/:]*\./.test(rest.slice(0, 256))) return undefined;
  return withQuery(`${scheme ?? "http"}://${rest}`, query);
};

const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** Proofpoint's third version writes "*" for a character and "**" with a count for a run, and puts them last. */
function proofpointV3({ href }: Uri): string | undefined {
  // The target may be such a link itself, so its end is the last one.
  const end = href.lastIndexOf("__;");
  const characters = end < 0 ? undefined : fromBase64(cut(href.slice(end + "__;".length), "!")[0]);
  if (characters === undefined) return undefined;
  // A count is of bytes.
  const bytes = new TextEncoder().encode(characters);
  // A long run is split after 65 bytes, even within a character, whose start the decoder then holds back.
  const decoder = new TextDecoder();
  let at = 0;
  const url = href.slice(href.indexOf("/v3/__") + "/v3/__".length, end);
  const target = url.replace(/\*\*([\w-])|\*/g, (_, count?: string) => {
    const start = at;
    at += count === undefined ? 1 : BASE64_DIGITS.indexOf(count) + 2;
    while (count === undefined && ((bytes[at] ?? 0) & 0xc0) === 0x80) at++;
    return decoder.decode(bytes.subarray(start, at), { stream: true });
  });
  // Some mail programs make one slash of the two after the scheme.
  return at === bytes.length ? target.replace(/^(https?:\/)\/?/i, "$1/") : undefined;
}

const proofpoint: Opener = (uri) => {
  if (uri.path.startsWith("/v3/__")) return proofpointV3(uri);
  const second = param("/v2/url", "u")(uri)?.replaceAll("-", "%").replaceAll("_", "/");
  return second === undefined ? param("/v1/url", "u")(uri) : decodeReadable(second);
};

const google: Opener = (uri) => {
  // In a link from a page of results, "q" is what was searched for.
  const target = param("/url", "url", "q")(uri);
  // Google's viewer escapes the target once more, and so has its query in the path.
  return target ?? amp(/^\/amp\/(s\/)?/, decodeReadable)(uri);
};

const bing: Opener = (uri) => {
  const target = param("/ck/a", "u")(uri);
  return target?.startsWith("a1") ? fromBase64(target.slice("a1".length)) : undefined;
};

const yahoo: Opener = ({ path }) => {
  const segment = path.split("/").find((each) => each.startsWith("RU="));
  return segment && decodeReadable(segment.slice("RU=".length));
};

/** Hosts, in which "*" stands for any text, and how their wrappers are opened. */
export const WRAPPERS: readonly [hosts: string, open: Opener][] = [
  // Search engines. Google has a domain in most countries: see GOOGLE.
  ["google.com", google],
  ["bing.com www.bing.com cn.bing.com", bing],
  ["duckduckgo.com html.duckduckgo.com", param("/l/", "uddg")],
  ["r.search.yahoo.com", yahoo],
  // Social sites
  ["facebook.com *.facebook.com l.messenger.com", param("/l.php", "u")],
  ["l.instagram.com l.threads.net l.threads.com", param("/", "u")],
  ["youtube.com www.youtube.com m.youtube.com", param("/redirect", "q")],
  ["linkedin.com www.linkedin.com", param("/redir/redirect /redir/redirect/ /safety/go /safety/go/", "url")],
  ["out.reddit.com", ({ query }) => valueIn(query, "url")],
  ["t.umblr.com", param("/redirect", "z")],
  ["vk.com m.vk.com away.vk.com", param("/away.php /away", "to")],
  ["steamcommunity.com", param("/linkfilter/", "url", "u")],
  ["www.tiktok.com", param("/link/v2", "target")],
  ["medium.com", param("/r/ /r", "url")],
  ["slack-redir.net", param("/link", "url")],
  ["link.zhihu.com", param("/", "target")],
  ["href.li", ({ path, query }) => (path === "/" ? (query ?? undefined) : undefined)],
  // Mail filters
  [
    "safelinks.protection.outlook.com *.safelinks.protection.outlook.com *.safelinks.protection.office365.us",
    ({ query }) => valueIn(query, "url"),
  ],
  [SEALED_LINKS.hosts.join(" "), proofpoint],
  ["linkprotect.cudasvc.com", param("/url", "a")],
  // Copies
  ["cdn.ampproject.org *.cdn.ampproject.org *.bing-amp.com", amp(/^\/[cvir]\/(s\/)?/)],
  ["web.archive.org wayback.archive.org wayback.archive-it.org", wayback],
];

export const GOOGLE = /^(?:[a-z]{1,12}\.)?google\.(?:com|cat|(?:com?\.)?[a-z]{2})$/;
