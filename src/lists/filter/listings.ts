// What a line of a blocklist stands for: one of a hosts file, of a list of domains or URLs, or in Adblock's syntax.
import { AUTO } from "../../api/full-edition.js";
import { normalAsUriIn } from "../../api/normalizing.js";
import { isTopLevelDomain } from "../../meaning/sites/top-level-domain.js";
import { cut, trimEnd } from "../../syntax/core/text.js";
import { split } from "../../syntax/uri/split.js";
import { plainHost } from "./plain-host.js";
import { entryIn } from "./texts.js";

/** One entry of a blocklist. */
export interface Listing {
  readonly name: string;
  /** What must follow the host: perhaps a port, and the start of the path. Without it, the whole host is meant. */
  readonly prefix?: string;
  /**
   * Where a prefix applies: on that `host` only; also on the hosts `below` it; or `caseless`, which is `below` in any
   * letter case.
   */
  readonly reach?: "host" | "below" | "caseless";
  /** As in Adblock, an `exception` overrules other entries, unless they are `important`. */
  readonly force?: "exception" | "important" | undefined;
}

/** The entries of a line, or why it is left out. */
export type BlockLine = readonly Listing[] | string;

const LEFT_OUT = {
  cosmetic: "an Adblock rule that changes a page, and blocks no URL, is left out",
  options: "an Adblock rule with an option that a URL alone cannot meet, such as $third-party, is left out",
  pattern: "an Adblock pattern other than ||host^ and ||host/path is left out",
  wildcard: "an entry with a * inside it is left out",
  range: "a range of addresses is left out",
  mapping: "a line that gives its names a real address, and so does not block them, is left out",
  word: "a name without a dot is left out; for a top-level domain, write it as *.zip",
  charset: "a line that is not UTF-8 is left out",
  unknown: "a line that is not a host, URL, line of a hosts file or Adblock rule is left out",
};

const NOTHING: BlockLine = [];
/** Names from a system's own hosts file. Blocklists copy these lines, but do not mean to block them. */
const LOCAL_NAME =
  /^(?:localhost(?:\.localdomain)?|localhost[46](?:\.localdomain[46])?|local|broadcasthost|ip6-[a-z]+|0\.0\.0\.0)$/i;
const ADDRESS = /^(?:\d{1,3}(?:\.\d{1,3}){3}|0|[\da-f]{0,4}:[\da-f]{0,4}:[\da-f:.]{0,40}(?:%\w{1,16})?)$/i;
/** Addresses that lead nowhere. */
const SINK = /^(?:0|0\.0\.0\.0|127\.[\d.]+|255\.255\.255\.255|[0:]+1?)$/;
/** The separators of element hiding, scriptlets and HTML filters, in Adblock Plus, uBlock Origin and AdGuard. */
const COSMETIC = /#[@$?%]{0,3}#|\$@?\$/;
/**
 * The Adblock options that a URL alone can be tested against. Other options depend on the page that makes the request.
 */
const PAGE_OPTIONS = ["all", "doc", "document", "important"];

/** Whether a list is in Adblock's syntax, where a line without anchors is found anywhere in a URL. */
export function isAdblockList(text: string): boolean {
  return /^\uFEFF?(?:!|\[Adblock)/im.test(text);
}

/** The host in its plain spelling, or "" if the text is not a host. */
function hostIn(text: string): string {
  const host = plainHost(text);
  return /^(?:[\w-][\w.-]*|\[.*)$/.test(host) && !host.includes("..") ? host : "";
}

/** Whether a host has a dot, and was not a short number that the URL Standard takes for an address. */
function isFullName(text: string, host: string): boolean {
  if (host.startsWith("[") || host === "localhost") return true;
  return host.includes(".") && (!/^[\d.]+$/.test(host) || ADDRESS.test(text));
}

function prefixEntry(url: string, reach: Listing["reach"] & string, force?: Listing["force"]): BlockLine {
  const uri = normalAsUriIn(AUTO, url, {}) ?? "";
  const { host, port } = split(uri);
  const name = hostIn(host ?? "");
  if (name === "") return LEFT_OUT.unknown;
  const prefix = (port ? `:${port}` : "") + (pathOnIn(uri) || "/");
  return [{ name, prefix: reach === "caseless" ? prefix.toLowerCase() : prefix, reach, force }];
}

/** All that follows the authority of a URI. */
export function pathOnIn(uri: string): string {
  const start = uri.indexOf("//") + 2;
  const length = uri.slice(start).search(/[/?#]/);
  return length < 0 ? "" : uri.slice(start + length);
}

function hostsLine(address: string, names: readonly string[]): BlockLine {
  const blocked = names.filter((name) => !LOCAL_NAME.test(name));
  if (blocked.length === 0) return NOTHING;
  if (!SINK.test(address)) return LEFT_OUT.mapping;
  const hosts = blocked.map(hostIn);
  // A machine's own short name often stands beside its full one.
  const entries = hosts.filter((name) => name.includes(".")).map((name) => ({ name }));
  if (entries.length > 0) return entries;
  return hosts.includes("") ? LEFT_OUT.unknown : LEFT_OUT.word;
}

function adblockRule(line: string): BlockLine {
  const isException = line.startsWith("@@");
  const [pattern, optionList] = cut(isException ? line.slice(2) : line, "$");
  const options = optionList?.split(",") ?? [];
  const anchored = /^\|\|([^|^*\s]+)(\^\|?|\*?)$/.exec(pattern);
  if (anchored === null) return LEFT_OUT.pattern;
  if (!options.every((option) => PAGE_OPTIONS.includes(option))) return LEFT_OUT.options;
  const force = isException ? "exception" : options.includes("important") ? "important" : undefined;
  const body = anchored[1] as string;
  const hasSeparator = anchored[2]?.startsWith("^");
  if (body.includes("/") && !hasSeparator) {
    const entries = prefixEntry(`http://${body}`, "caseless", force);
    return typeof entries === "string" ? LEFT_OUT.pattern : entries;
  }
  // Without the separator, ||example.com also matches example.community.
  const name = hasSeparator && !body.endsWith(".") ? hostIn(body) : "";
  return name === "" || (/^[\d.]+$/.test(name) && name !== body) ? LEFT_OUT.pattern : [{ name, force }];
}

/**
 * Ad blockers read a line that is only a host as that host. Any other line, such as `-ads.js`, is a pattern and is left
 * out.
 */
function bareAdblockRule(line: string): BlockLine {
  const name = /^[a-z\d][\w.-]*$/i.test(line) && !line.endsWith(".") ? hostIn(line) : "";
  const isHost = name.includes(".") && (ADDRESS.test(line) || isTopLevelDomain(name.slice(name.lastIndexOf(".") + 1)));
  return isHost ? [{ name }] : LEFT_OUT.pattern;
}

function listedUrl(entry: string): BlockLine {
  const url = trimEnd(entry, "*");
  if (url.includes("*")) return LEFT_OUT.wildcard;
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(url)) return prefixEntry(url, "host");
  const [start, path] = cut(url, "/");
  if (ADDRESS.test(start) && /^\d{1,3}$/.test(path ?? "")) return LEFT_OUT.range;
  const written = cut(start, "?")[0].replace(/:\d{1,5}$/, "");
  if (!isFullName(written, hostIn(written))) return LEFT_OUT.unknown;
  // Port 443 is read with https and any other with http, so that a default port is dropped as it is from the rows.
  return prefixEntry(`${start.endsWith(":443") ? "https" : "http"}://${url}`, "below");
}

/** Squid writes `.example.com`, and lists for DNS servers `*.example.com`. Both mean the domain itself too. */
function listedDomain(entry: string): BlockLine {
  const written = entry.replace(/^\*?\./, "");
  if (written.includes("*")) return LEFT_OUT.wildcard;
  const name = hostIn(written.includes(":") && ADDRESS.test(written) ? `[${written}]` : written);
  if (name === "") return LEFT_OUT.unknown;
  return isFullName(written, name) || (written !== entry && !name.includes(".")) ? [{ name }] : LEFT_OUT.word;
}

export function blockLineOf(line: string, isAdblock: boolean): BlockLine {
  const start = line.trimStart();
  // A page's `##.advert` looks like a comment, but in an Adblock list it is a rule.
  if (isAdblock && /^#[@$?%]{0,3}#[^#\s]/.test(start)) return LEFT_OUT.cosmetic;
  const entry = entryIn(start);
  if (entry === "" || /^(?:!|;|\[Adblock)/i.test(entry)) return NOTHING;
  if (entry.includes("\uFFFD")) return LEFT_OUT.charset;
  if (/\s/.test(entry)) {
    const [address = "", ...names] = cut(entry, "#")[0].trim().split(/\s+/);
    if (names.length > 0 && ADDRESS.test(address)) return hostsLine(address, names);
  }
  if (entry.startsWith("|") || entry.startsWith("@@")) return adblockRule(entry);
  // A URL may hold these characters too, but the domains before a separator have no slash.
  if (COSMETIC.test(isAdblock ? entry : cut(entry, "/")[0])) return LEFT_OUT.cosmetic;
  if (isAdblock) return bareAdblockRule(entry);
  if (/\^|\$~?[a-z\d-]{2,20}(?:[,=]|$)|\|$/.test(entry)) return LEFT_OUT.pattern;
  // A second column would become a part of the prefix, which then matches nothing.
  if (/\s/.test(entry)) return LEFT_OUT.unknown;
  const isUrl = /[/?]/.test(cut(entry, "#")[0]) || /^[^:]*:\d{1,5}$/.test(entry);
  return isUrl ? listedUrl(entry) : listedDomain(cut(entry, "#")[0]);
}
