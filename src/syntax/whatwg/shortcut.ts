import { asciiOf, type CharSet } from "../core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { matchEnd } from "../core/text.js";
import { NORMAL_DOMAIN, NORMAL_HOST } from "../host/domain.js";
import { PLAIN_DOT } from "../path/dot-segments.js";
import { type Standard, Uri } from "../uri/uri.js";
import { parseHost } from "./host.js";
import { FRAGMENT, PATH, SPECIAL_QUERY } from "./sets.js";

// The run stops at dots rather than at slashes, since a path has fewer of them: a sixth faster.
function pathRun(plain: CharSet, special: string): string {
  return `[${plain}]*(?:(?:${special})[${plain}]*)*`;
}

// A file URL must have neither of the parser's quirks: "localhost", or a drive written "C|".
const ORIGIN = new RegExp(`https?://${NORMAL_DOMAIN}|file://(?!localhost)(?:${NORMAL_DOMAIN})?(?=/(?!.\\|))`, "y");
const INTERNATIONAL_ORIGIN = new RegExp(
  `https?://[${NORMAL_HOST}]*[^\\0-\\x7F][${NORMAL_HOST}\\x80-\\uFFFF]*(?![^/?#])`,
  "y",
);
const SEGMENTS = new RegExp(pathRun(asciiOf(PATH, ".%\\"), `${PLAIN_DOT}|%(?!2[eE])`), "y");
const QUERY = new RegExp(`\\?[${SPECIAL_QUERY}]*`, "y");
const FRAGMENT_TO_END = new RegExp(`#[${FRAGMENT}]*$`, "y");
// A path on which encodeURI and the path percent-encode set agree.
const ENCODABLE = new RegExp(pathRun(`${asciiOf(PATH, ".%\\[]|")}\\x80-\\uD7FF\\uE000-\\uFFFF`, PLAIN_DOT), "y");

/**
 * Reads an http(s) or file URL whose host is in normal form and whose remainder needs little or nothing done, and
 * declines any other with null. Over 99% of web URLs qualify, and take a tenth of the general parser's time.
 */
export function parseWebUrl(standard: Standard, input: string): Uri | null {
  if (input.length > MAX_SHORTCUT_LENGTH || (input.charCodeAt(4) !== 0x3a && input.charCodeAt(5) !== 0x3a)) return null;
  const hostEnd = matchEnd(ORIGIN, input, 0);
  return hostEnd === 0
    ? parseInternationalUrl(standard, input)
    : readRemainder(standard, "", input, hostEnd, input.charCodeAt(4) === 0x3a ? 4 : 5, hostEnd);
}

/** The URL `head + text`, which is in normal form up to `text[start]`, somewhere in its path. Null declines. */
export function readRemainder(
  standard: Standard,
  head: string,
  text: string,
  start: number,
  schemeEnd: number,
  hostEnd: number,
): Uri | null {
  let tail = text;
  let pathEnd = start === text.length ? start : matchEnd(SEGMENTS, text, start);
  let queryEnd = pathEnd;
  if (pathEnd < text.length) {
    if (text.charCodeAt(pathEnd) < 0x80) {
      if (text[pathEnd] === "?") queryEnd = matchEnd(QUERY, text, pathEnd);
      if (queryEnd < text.length && matchEnd(FRAGMENT_TO_END, text, queryEnd) === queryEnd) return null;
    } else {
      if (matchEnd(ENCODABLE, text, start) < text.length) return null;
      // All of it, since joining two pieces costs more than passing over the ASCII: a sixth faster.
      tail = encodeURI(text);
      pathEnd = queryEnd = tail.length;
    }
  }
  let shift = head.length;
  if (shift + pathEnd === hostEnd) {
    tail = `${text.slice(0, pathEnd)}/${text.slice(pathEnd)}`;
    shift++;
  }
  return new Uri(head + tail, standard, schemeEnd, schemeEnd + 3, hostEnd, hostEnd, shift + pathEnd, shift + queryEnd);
}

/** `parseWebUrl` for a host that needs IDNA. */
function parseInternationalUrl(standard: Standard, input: string): Uri | null {
  const hostEnd = matchEnd(INTERNATIONAL_ORIGIN, input, 0);
  const isSecure = input.charCodeAt(4) !== 0x3a;
  const host = hostEnd === 0 ? null : parseHost(input.slice(isSecure ? 8 : 7, hostEnd), false);
  if (host === null) return null;
  const head = (isSecure ? "https://" : "http://") + host;
  return readRemainder(standard, head, input.slice(hostEnd), 0, isSecure ? 5 : 4, head.length);
}

/** `uri.with({ query })` for an http(s) URL of this standard, without reading it again up to its query. Null declines. */
export function withWebQuery(uri: Uri, query: string | null): Uri | null {
  const { scheme, href } = uri;
  const isPlain = (scheme === "https" || scheme === "http") && uri.userinfo === null && uri.port === null;
  if (!isPlain || query === null || query.includes("#")) return null;
  const rest = `?${query}${href.slice(uri.queryEnd)}`;
  return readRemainder(uri.definition, href.slice(0, uri.pathEnd), rest, 0, scheme.length, uri.pathStart);
}
