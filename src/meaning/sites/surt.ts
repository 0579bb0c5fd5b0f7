import { sortFew } from "../../syntax/core/sort.js";
import { cut, trimEnd } from "../../syntax/core/text.js";
import { removeDotSegments } from "../../syntax/path/dot-segments.js";
import { hexValue } from "../../syntax/percent/decode.js";
import { escapeByte } from "../../syntax/percent/escape.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import type { Options } from "../../syntax/uri/read.js";
import { readOrThrow } from "../../syntax/uri/read.js";
import { whatwg } from "../../syntax/whatwg/standard.js";

// The archives' own idea of a session id, which is not that of `dropSessionIds`. A key must match their indexes, quirks
// and all: a name counts by its ending, only the last of each kind goes, and the "&" before it stays.
const SESSIONS_IN_QUERY = [
  "jsessionid=[a-z\\d]{32}",
  "phpsessid=[a-z\\d]{32}",
  "sid=[a-z\\d]{32}",
  "aspsessionid[a-z]{8}=[a-z]{24}",
].map((pair) => new RegExp(`${pair}(?:&|$)`, "g"));
const SESSIONS_IN_PATH = [/(?<=\/)\((?:[a-z]\([a-z\d]{24}\)){1,26}\)\/(?=.)/g, /(?<=\/)\([a-z\d]{24}\)\/(?=.)/g];
const MAX_CFID_LENGTH = 256;

function withoutLast(text: string, pattern: RegExp): string {
  const match = [...text.matchAll(pattern)].at(-1);
  return match ? text.slice(0, match.index) + text.slice(match.index + match[0].length) : text;
}

/** ColdFusion's session is two pairs, `cfid=…&cftoken=…`. A regex for both would start again at each "cfid=". */
function withoutColdFusion(query: string): string {
  const pairs = query.split("&");
  let found: { index: number; kept: string } | undefined;
  for (let index = 0; index + 1 < pairs.length; index++) {
    const [pair = "", next = ""] = [pairs[index], pairs[index + 1]];
    const start = pair.indexOf("cfid=", pair.length - "cfid=".length - MAX_CFID_LENGTH);
    if (start < 0 || start + "cfid=".length === pair.length || !/^cftoken=./s.test(next)) continue;
    found = { index, kept: pair.slice(0, start) };
    index++; // The token's pair is taken.
  }
  if (found === undefined) return query;
  return [...pairs.slice(0, found.index), found.kept + pairs.slice(found.index + 2).join("&")].join("&");
}

/** Decodes ASCII text until no escape is left, in one pass, then escapes only what a key cannot hold. */
function escapeOnce(text: string): string {
  // The escape of a space, or of a byte that is not ASCII, would only be written again.
  if (!text.includes("%") || !/%(?!20|[89a-f][\da-f])/i.test(text)) return text.toLowerCase();
  const bytes: number[] = [];
  for (let index = 0; index < text.length; index++) {
    bytes.push(text.charCodeAt(index));
    while (bytes.at(-3) === 0x25) {
      const byte = (hexValue(bytes.at(-2) ?? 0) << 4) | hexValue(bytes.at(-1) ?? 0);
      if (byte < 0) break;
      bytes.splice(-3, 3, byte);
    }
  }
  const isPlain = (byte: number): boolean => byte > 0x20 && byte < 0x7f && byte !== 0x23 && byte !== 0x25;
  return bytes
    .map((byte) => (isPlain(byte) ? String.fromCharCode(byte) : escapeByte(byte)))
    .join("")
    .toLowerCase();
}

/** The "=" after a name sorts below all else that a key holds. */
function byNameThenValue(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  const rankIn = (pair: string): number =>
    index === pair.length ? -1 : pair.indexOf("=") === index ? 0 : pair.charCodeAt(index);
  return rankIn(a) - rankIn(b);
}

let last = { host: "", key: "" };

/** A crawl has many URLs of one host in a row. */
function hostKey(host: string): string {
  if (host !== last.host) last = { host, key: reversed(host) };
  return last.key;
}

function reversed(host: string): string {
  const labels = (host.startsWith("[") ? host.slice(1, -1) : host.toLowerCase()).split(".").filter(Boolean);
  if (labels.length > 1 && /^www\d*$/.test(labels[0] ?? "")) labels.shift();
  return labels.reverse().join(",");
}

function pathKey(path: string): string {
  const escaped = escapeOnce(path);
  const plain = /\/[/.]/.test(escaped) ? removeDotSegments(escaped).replace(/\/\/+/g, "/") : escaped;
  // A session segment counts only above an ASP.NET page.
  const page = plain.includes("(") ? plain.lastIndexOf(".aspx") : -1;
  const kept = page < 0 ? plain : SESSIONS_IN_PATH.reduce(withoutLast, plain.slice(0, page)) + plain.slice(page);
  return trimEnd(kept, "/") || "/";
}

function queryKey(query: string): string {
  const plain = escapeOnce(query);
  const kept = /sid=|cfid=|sessionid/.test(plain)
    ? withoutColdFusion(SESSIONS_IN_QUERY.reduce(withoutLast, plain))
    : plain;
  return kept && `?${kept.includes("&") ? sortFew(kept.split("&"), byNameThenValue).join("&") : kept}`;
}

/**
 * The sort key that web archives index by (SURT, as in CDX files). The format is far lossier than `normalize`: it drops
 * the scheme, `www`, a last slash and letter case, and decodes escapes. A URL without a host is its own key.
 *
 * @example
 * surt("https://www.Example.org:443/A/b?z=1&a=2"); // => "org,example)/a/b?a=2&z=1"
 */
export function surt(
  input: Identifier,
  { base, defaultScheme, maxLength }: Pick<Options, "base" | "defaultScheme" | "maxLength"> = {},
): string {
  const { href, scheme, host, port, path, query } = readOrThrow(whatwg, input, { base, defaultScheme, maxLength });
  // An ARC file's own name is no address.
  if (scheme === "filedesc") return href;
  if (!host) return cut(href, "#")[0];
  return `${hostKey(host)}${port === null || port === "0" ? "" : `:${port}`})${pathKey(path)}${query ? queryKey(query) : ""}`;
}
