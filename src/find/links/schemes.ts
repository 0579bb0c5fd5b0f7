import { grammarNameOf, linkReaderNamed } from "../../meaning/schemes/readers.js";
import { needsOwnSyntax } from "../../meaning/standards/own-syntax.js";
import { errorIn, orUndefined } from "../../syntax/core/error.js";
import { cut, lowerAscii, matchEnd } from "../../syntax/core/text.js";
import { type Candidate, isAt, passOver, type Search } from "./candidate.js";
import { mailtoUrl } from "./email.js";
import { cutsHost, symbolNameEnd } from "./symbols.js";
import { linkEnd } from "./termination.js";
import { endOf, webHref, webUrlAt } from "./web.js";

/** The longest `<…>` that is read as one link. */
export const MAX_DELIMITED_LENGTH = 2048;

const NEVER = ["javascript", "vbscript", "data"];
/** Schemes that we do not link, whose names hold a host or an address that would be taken for a link of its own. */
const WITH_HOSTS = [
  "acct",
  "did",
  "dns",
  "im",
  "jabber",
  "matrix",
  "pres",
  "sip",
  "sips",
  "stun",
  "stuns",
  "turn",
  "turns",
];
// These grammars would accept a word of prose after the colon, so more is asked of them.
const TELLING = new Map([
  ["news", /[.@]/],
  ["cid", /@/],
  ["mid", /@/],
  ["xmpp", /\./],
  ["file", /:\/{1,5}[^/]/],
]);
// Letters only, since a list's "1." or a dash may touch the scheme.
const SCHEME_BEFORE = /(?<=(ed2k|[a-z]{0,16}))/iy;
const WITHIN_NAME = /(?<=[a-z\d]|[a-z][+-])/iy;
const OPENING = /(?<=<(URL:\s{0,8})?)/iy;
const UNTIL_CLOSING = new RegExp(`[^<>]{1,${MAX_DELIMITED_LENGTH}}(?=>)`, "y");
const SLACK_LABEL = /\|[^<>\n]{0,256}>/y;
const UNTIL_BAR = new RegExp(`[^\\s<>|]{1,${MAX_DELIMITED_LENGTH}}`, "y");
const WEB_USERINFO = /^https?:\/\/[^/?#]*@/i;
const WEB_START = /https?:\/\//iy;
const ED2K = /\/\/\|(?:[^\s|]{1,1024}\|){3,64}?\/(?:\|sources,[^\s|]{1,1024}\|\/)?/y;
const ASCII_AUTHORITY = /\/\/[!-.0-~]{0,256}[a-z\d](?=[^\0-\x7F])/iy;

/** The names in the option `schemes`, as `Search` has them. They may come with their colon and slashes. */
export function ownSchemes(names: readonly string[] = []): string[] {
  if (!Array.isArray(names)) throw new TypeError('schemes must be an array, such as ["ssh"]');
  const schemes = names.map((name) => cut(name, ":")[0].toLowerCase());
  const wrong = schemes.find((name) => !/^[a-z][a-z\d+.-]{0,63}$/.test(name) || NEVER.includes(name));
  if (wrong !== undefined)
    throw errorIn(wrong, "unknown-choice", `${JSON.stringify(wrong)} cannot be the scheme of a link`);
  return schemes.filter((name) => linkReaderNamed(name) === undefined).sort((a, b) => b.length - a.length);
}

/** The link's target, if its scheme's own reader accepts it. */
function hrefOf(scheme: string, written: string): string | undefined {
  const reader = linkReaderNamed(grammarNameOf(written));
  const isRefused = reader !== undefined && orUndefined(() => reader.parse(written)) === undefined;
  if (isRefused || TELLING.get(scheme)?.test(written) === false) return undefined;
  return needsOwnSyntax(written) ? written : webHref(written);
}

/** RFC 3986 Appendix C: between angle brackets nothing is punctuation, and a line may be wrapped. Slack adds `|label`. */
function delimitedAt(text: string, start: number, scheme: string): Candidate | undefined {
  OPENING.lastIndex = start;
  const opening = OPENING.exec(text);
  if (opening === null) return undefined;
  const bar = matchEnd(UNTIL_BAR, text, start);
  const labelEnd = scheme === "ed2k" ? bar : matchEnd(SLACK_LABEL, text, bar);
  const written = text.slice(start, labelEnd > bar ? bar : matchEnd(UNTIL_CLOSING, text, start)).trimEnd();
  const gaps = written.match(/\s+/g) ?? [];
  // Without "URL:", white space must be a line break; any other shows that the bracket is something else.
  const isWrapped = (gap: string): boolean => !/\n.*\n/s.test(gap) && (opening[1] !== undefined || /[\r\n]/.test(gap));
  const joined = written.replace(/\s+/g, "");
  if (written === "" || !gaps.every(isWrapped) || WEB_USERINFO.test(joined)) return undefined;
  const href = hrefOf(scheme, joined);
  const end = start + written.length;
  return href === undefined ? undefined : { kind: "urls", start, end, href, labelEnd: labelEnd > bar ? labelEnd : end };
}

/** A URL of one of the caller's schemes. It may have a user, as ssh's do. */
function ownUrlAt(search: Search, colon: number): Candidate | undefined {
  const { text, schemes, floor } = search;
  const endsAtColon = (name: string): boolean =>
    colon - name.length >= floor && lowerAscii(text.slice(colon - name.length, colon)) === name;
  const scheme = schemes.find((name) => endsAtColon(name) && !isAt(WITHIN_NAME, text, colon - name.length));
  if (scheme === undefined) return undefined;
  const start = colon - scheme.length;
  // As in "arn:aws:s3:::bucket".
  if (text[start - 1] === ":" && !text.startsWith("//", colon + 1)) return undefined;
  const delimited = delimitedAt(text, start, scheme);
  if (delimited !== undefined) return { ...delimited, kind: "schemes" };
  const end = otherSchemeEnd(search, start, colon, scheme);
  if (cutsHost(text, colon, end)) return passOver(symbolNameEnd(text, end));
  const hasRest = /[^/]/.test(text.slice(colon + 1, end));
  return { kind: "schemes", start, end, href: hasRest ? webHref(text.slice(start, end)) : undefined };
}

/** A URL whose scheme ends at `colon`. */
export function urlAt(search: Search, colon: number): Candidate | undefined {
  const { text, isTailored, floor } = search;
  // As in "News:https://…", where the word is a label.
  if (matchEnd(WEB_START, text, colon + 1) > colon + 1) return undefined;
  const own = search.schemes.length > 0 ? ownUrlAt(search, colon) : undefined;
  if (own !== undefined) return own;
  SCHEME_BEFORE.lastIndex = colon;
  const start = Math.max(floor, colon - (SCHEME_BEFORE.exec(text)?.[1]?.length ?? 0));
  const scheme = text.slice(start, colon).toLowerCase();
  const hasSlashes = text.startsWith("//", colon + 1);
  const isKnown = linkReaderNamed(scheme) !== undefined || (scheme === "info" && text.startsWith("doi/", colon + 1));
  if (NEVER.includes(scheme) || WITH_HOSTS.includes(text.slice(start, colon)) || (hasSlashes && !isKnown))
    return passOver(linkEnd(text, colon + 1, isTailored ? { textRanIn: true } : undefined));
  if (!isKnown) return undefined;

  const delimited = /[<:\s]/.test(text.charAt(start - 1)) ? delimitedAt(text, start, scheme) : undefined;
  if (delimited !== undefined) return delimited;
  if (scheme === "http" || scheme === "https") return hasSlashes ? webUrlAt(search, start, colon + 3) : undefined;
  if (scheme === "mailto") return text[colon + 1] === "?" ? mailtoUrl(search, start, colon + 1) : undefined;

  const end = otherSchemeEnd(search, start, colon, scheme);
  if (cutsHost(text, colon, end)) return passOver(symbolNameEnd(text, end));
  const href = hrefOf(scheme, text.slice(start, end));
  // A short miss may be a word and a colon before a real link. A long one is not read twice.
  return href !== undefined || hasSlashes || end - start > 256 ? { kind: "urls", start, end, href } : undefined;
}

function otherSchemeEnd(search: Search, start: number, colon: number, scheme: string): number {
  const { text, isTailored } = search;
  const ed2kEnd = scheme === "ed2k" ? matchEnd(ED2K, text, colon + 1) : 0;
  if (ed2kEnd > colon + 1) return ed2kEnd;
  // Where no title can follow, the next character of an unspaced script is prose again.
  const isAsciiAlone = !text.startsWith("//", colon + 1) || matchEnd(ASCII_AUTHORITY, text, colon + 1) > colon + 1;
  return isTailored && isAsciiAlone
    ? endOf(search, start, colon + 1, { textRanIn: true })
    : endOf(search, start, colon + 1);
}
