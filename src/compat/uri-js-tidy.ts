import { asciiOf, type Literals, UNRESERVED, URI_LITERALS, widen } from "../syntax/core/char-set.js";
import { cut, isAscii, lowerAscii } from "../syntax/core/text.js";
import { parseIPv6, serializeIPv6 } from "../syntax/host/ipv6.js";
import { regNameToUnicode } from "../syntax/idna/reg-name.js";
import { decodeLossily } from "../syntax/percent/decode.js";
import { escapeText } from "../syntax/percent/escape.js";
import { decodeUnreserved, uppercaseEscapes } from "../syntax/percent/normalize.js";
import { decodeToIri } from "../syntax/rfc/to-iri.js";
import { IPRIVATE, UCSCHAR } from "../syntax/rfc/ucschar.js";
import type { Components } from "../syntax/uri/components.js";
import { mapEscapable } from "../syntax/uri/escape.js";
import { parseHost } from "../syntax/whatwg/host.js";
import type { URIOptions, URISchemeHandler } from "./uri-js-types.js";

// Neither package decodes "%2E" in a path short of normalising, since that can make a dot segment.
const UNRESERVED_BUT_DOT = asciiOf(UNRESERVED, ".");

// RFC 3987 §2.2
const IRI_LITERALS: Literals = { ...widen(URI_LITERALS, UCSCHAR), query: URI_LITERALS.query + UCSCHAR + IPRIVATE };

export function literalsFor({ iri, unicodeSupport }: URIOptions): Literals {
  return iri || unicodeSupport ? IRI_LITERALS : URI_LITERALS;
}

/** Punycode, or null. Like both packages and browsers it allows a label such as "a_b", which the DNS's rules do not. */
export function domainToAscii(host: string): string | null {
  return isAscii(decodeLossily(host)) ? host : parseHost(host, false);
}

// RFC 6874 §2: ZoneID = 1*( unreserved / pct-encoded )
const BREAKS_ZONE = /^$|[^\w.~%-]|%(?![\da-f]{2})/i;

/** Reads the "%25" before a zone as "%" (RFC 6874 §2). */
export function unescapeZone(address: string): string {
  return address.replace(/^([^%]*)%25/, "$1%");
}

/** An IPv6 address in its shortest form, in brackets, with its zone if it has one; or null. */
export function ipv6Literal(address: string): string | null {
  const [bare, zone] = cut(address, "%");
  const pieces = parseIPv6(bare, 0);
  if (pieces === null || (zone !== null && BREAKS_ZONE.test(zone))) return null;
  // An IPv4 tail stays dotted (RFC 5952 §5). Ones stand in for it, so that "::" cannot swallow it.
  const shortest = bare.includes(".")
    ? serializeIPv6([...pieces.slice(0, 6), 1, 1]).replace(/1:1$/, bare.slice(bare.lastIndexOf(":") + 1))
    : serializeIPv6(pieces);
  return `[${shortest}${zone === null ? "" : `%25${zone}`}]`;
}

function tidyText(text: string, name: keyof Literals, literals: Literals): string {
  const decoded = decodeUnreserved(escapeText(text, literals[name]), name === "path" ? UNRESERVED_BUT_DOT : UNRESERVED);
  return uppercaseEscapes(name === "host" ? lowerAscii(decoded) : decoded);
}

/** What both packages do to every component: lower case, normal escapes, and an escape for what may not stand there. */
export function tidy(source: Components, options: URIOptions, handler?: URISchemeHandler): Components {
  const scheme = source.scheme?.toLowerCase() ?? null;
  let { host } = source;
  if (host?.startsWith("[")) {
    const literal = host.endsWith("]") ? ipv6Literal(unescapeZone(host.slice(1, -1))) : null;
    host = literal ?? (/^\[v[\da-f]+\.[\w.:~-]+\]$/i.test(host) ? host.toLowerCase() : `%5B${host.slice(1)}`);
  } else if (
    host &&
    (options.domainHost || handler?.domainHost) &&
    !options.unicodeSupport &&
    !handler?.unicodeSupport
  ) {
    host = options.iri ? regNameToUnicode(host) : (domainToAscii(host) ?? host);
  }
  const port = source.port && escapeText(source.port.replace(/^0+(?=\d)/, ""), UNRESERVED);
  const literals = literalsFor(options);
  const tidied = mapEscapable({ ...source, scheme, host, port }, (text, name) => tidyText(text, name, literals));
  const decoded = options.iri ? decodeToIri(tidied) : tidied;
  if (handler?.skipNormalize) decoded.path = uppercaseEscapes(escapeText(source.path, URI_LITERALS.path));
  return decoded;
}
