import { type CharSet, chars, UNRESERVED, URI_LITERALS } from "../../syntax/core/char-set.js";
import type { Report } from "../../syntax/core/problem.js";
import { indexBefore } from "../../syntax/core/text.js";
import { isIPLiteral } from "../../syntax/host/ip-literal.js";
import { escapeText } from "../../syntax/percent/escape.js";
import { scanCharacters } from "../../syntax/rfc/characters.js";
import { withGrammar } from "../../syntax/rfc/modifiers.js";
import { escapeToUri, standardOf } from "../../syntax/rfc/profile.js";
import { RFC_3987 } from "../../syntax/rfc/rfc3987.js";
import { UCSCHAR } from "../../syntax/rfc/ucschar.js";
import { recompose } from "../../syntax/uri/components.js";
import { escapeComponents } from "../../syntax/uri/escape.js";
import { startsOf } from "../../syntax/uri/split.js";
import type { Standard, Uri } from "../../syntax/uri/uri.js";

const XMPP = /^xmpp:/i;
const { literals } = RFC_3987.grammar;
const ANY: CharSet = "\\0-\\u{10FFFF}";
const IUNRESERVED: CharSet = UNRESERVED + UCSCHAR;
// RFC 4622 §2.2: inodeid = *( iunreserved / pct-encoded / nodeallow )
const NODE: CharSet = IUNRESERVED + chars("!$()*+,;=[\\]^`{|}");
// §2.2: iresid = *( iunreserved / pct-encoded / resallow )
const RESOURCE: CharSet = `${NODE}"&':<>`;

/** Where the parts of a path lie. §2.2: ipathxmpp = [ inodeid "@" ] ihost [ "/" iresid ] */
function addressOf({ href, host, pathStart, pathEnd }: Uri): Record<"start" | "hostStart" | "hostEnd", number> {
  const start = host === null ? pathStart : Math.min(pathStart + 1, pathEnd);
  const hostEnd = indexBefore(href, "/", start, pathEnd);
  return { start, hostStart: Math.max(start, href.lastIndexOf("@", hostEnd - 1) + 1), hostEnd };
}

/** §2.2: iauthxmpp = inodeid "@" ihost */
function hasValidAccount(uri: Uri, report?: Report): boolean {
  if (uri.host === null) return true;
  const starts = startsOf(uri);
  if (uri.userinfo !== null && !uri.userinfo.includes(":") && uri.port === null)
    return scanCharacters(uri.href, starts.userinfo, starts.host - 1, NODE, "userinfo", report);
  const message = 'RFC 4622 wants node@domain after "//", with no password or port';
  report?.error("scheme-grammar", starts.userinfo, starts.path, message);
  return false;
}

function hasValidHost(href: string, start: number, end: number, report?: Report): boolean {
  if (href[start] !== "[") return scanCharacters(href, start, end, literals.host, "host", report);
  if (href[end - 1] === "]" && isIPLiteral(href.slice(start + 1, end - 1))) return true;
  report?.error("invalid-ip-literal", start, end, "the host is not a valid IPv6 address");
  return false;
}

function hasValidAddress(uri: Uri, report?: Report): boolean {
  const { href, pathEnd } = uri;
  const { start, hostStart, hostEnd } = addressOf(uri);
  return [
    scanCharacters(href, start, hostStart - 1, NODE, "node", report),
    hasValidHost(href, hostStart, hostEnd, report),
    scanCharacters(href, hostEnd + 1, pathEnd, RESOURCE, "resource", report),
  ].every(Boolean);
}

/** §2.2: iquerytype *( ";" ikey "=" ivalue ). §3.3 allows escapes in all three. */
function hasValidQuery({ href, query, pathEnd }: Uri, report?: Report): boolean {
  const [type = "", ...pairs] = query?.split(";") ?? [];
  const scan = (from: number, to: number): boolean => scanCharacters(href, from, to, IUNRESERVED, "query", report);
  let end = pathEnd + 1 + type.length;
  let isValid = scan(pathEnd + 1, end);
  for (const pair of pairs) {
    const start = end + 1;
    const equals = start + pair.indexOf("=");
    end = start + pair.length;
    if (equals < start) report?.error("scheme-grammar", start - 1, end, 'RFC 4622 wants key=value after ";"');
    isValid = equals >= start && [scan(start, equals), scan(equals + 1, end), isValid].every(Boolean);
  }
  return isValid;
}

/** RFC 5122 Appendix A: what RFC 4622 allowed beyond RFC 3986 is escaped. An IP literal keeps its brackets. */
function toUri(uri: Uri): string {
  const { href, pathStart, pathEnd } = uri;
  if (!XMPP.test(href)) return escapeToUri(uri);
  const { hostStart, hostEnd } = addressOf(uri);
  const path =
    escapeText(href.slice(pathStart, hostStart), URI_LITERALS.path) +
    escapeText(href.slice(hostStart, hostEnd), `${URI_LITERALS.path}\\[\\]`) +
    escapeText(href.slice(hostEnd, pathEnd), URI_LITERALS.path);
  return recompose({ ...escapeComponents(uri, URI_LITERALS), path });
}

// The scanner only finds the three components whose parts the constraints then test.
const xmpp = standardOf("xmpp-rfc4622", {
  ...withGrammar(RFC_3987, {
    literals: { ...literals, userinfo: ANY, path: ANY, query: ANY },
    constraints: [hasValidAccount, hasValidAddress, hasValidQuery],
  }),
  toUri,
});
const generic = standardOf("xmpp-rfc4622", { ...RFC_3987, toUri });
const parseXmpp = xmpp.parse;
const parseGeneric = generic.parse;

function parse(input: string, base: Uri | null, report?: Report): Uri | null {
  // A base has nothing to add, and resolving would take the resource ".." for a dot segment.
  if (XMPP.test(input)) return parseXmpp(input, null, report);
  const uri = parseGeneric(input, base, report);
  if (uri === null || !XMPP.test(uri.href)) return uri;
  const target = parseXmpp(uri.href, null);
  if (target === null) report?.error("scheme-grammar", 0, input.length, "this resolves to no xmpp IRI of RFC 4622");
  return target;
}

// An edit escapes all but what every part may hold, and the delimiters. "&" stays, so that a form's query is refused.
Object.assign(xmpp, {
  parse,
  literals: { ...literals, userinfo: NODE, path: `${NODE}@/:`, query: `${IUNRESERVED};=&` },
});

/** RFC 4622's grammar for the scheme xmpp, and RFC 3987 for any other reference. Stringprep is not applied. */
export const xmppRfc4622: Standard = Object.assign(generic, { parse });
