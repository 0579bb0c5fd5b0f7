import { asciiOf, type CharSet, PCHAR } from "../syntax/core/char-set.js";
import { cut, lowerAscii } from "../syntax/core/text.js";
import { decodeLossily, decodeOctets } from "../syntax/percent/decode.js";
import { escapeData } from "../syntax/percent/escape.js";
import { UCSCHAR } from "../syntax/rfc/ucschar.js";
import { domainToAscii } from "./uri-js-tidy.js";
import type { URIComponents, URIOptions } from "./uri-js-types.js";

export const MALFORMED_HEADERS = "URI mailto has malformed header fields.";
const MALFORMED_ADDRESS = "Email address or header is malformed.";

// RFC 6068 §2 reserves "&", ";" and "=". In an address, "," and "@" delimit too.
const IN_HEADER: CharSet = asciiOf(PCHAR, "&;=");
const IN_ADDRESS: CharSet = asciiOf(PCHAR, "&;=,@");
// §2: "[" *dtext-no-obs "]", or a name that holds no delimiter.
const DOMAIN = /^(?:\[[!-Z^-~]*\]|[^\0- #%/:<>?[-^|\x7F]+)$/;

type Header = [name: string, value: string];

function isUtf8(escaped: string): boolean {
  return decodeOctets(escaped).isWellFormed();
}

/** A quoted local part may hold "@", so the domain follows the last one. */
function splitAddress(address: string): [local: string, domain: string | null] {
  const at = address.lastIndexOf("@");
  return at < 0 ? [address, null] : [address.slice(0, at), address.slice(at + 1)];
}

function normalizeDomain(domain: string, { iri, unicodeSupport }: URIOptions): string {
  const lower = domain.toLowerCase();
  return iri || unicodeSupport || !DOMAIN.test(lower) ? lower : (domainToAscii(lower) ?? lower);
}

function readAddress(escaped: string, components: URIComponents, options: URIOptions): string {
  const [local, domain] = splitAddress(decodeLossily(escaped));
  const hasOneDomain = domain !== null && (!local.includes("@") || /^".*"$/.test(local));
  if (!hasOneDomain || !DOMAIN.test(domain) || domainToAscii(domain) === null)
    components.error ??= "URI mailto has an invalid recipient domain.";
  else if (!/^[^\0-\x1F]+$/.test(local) || !isUtf8(escaped)) components.error ??= MALFORMED_ADDRESS;
  return domain === null ? local : `${local}@${normalizeDomain(domain, options)}`;
}

/** The headers by their names in lower case, with their values still escaped. Null if an object would lose something. */
function readHeaders(query: string): Map<string, Header> | null {
  const headers = new Map<string, Header>();
  for (const hfield of query.split("&").filter(Boolean)) {
    const [hfname, value] = cut(hfield, "=");
    const name = decodeLossily(hfname);
    const key = lowerAscii(name);
    if (name === "" || value === null || !isUtf8(hfield)) return null;
    // §5: only the body may hold a line break.
    if (key !== "body" && /%0[AD]/.test(hfield)) return null;
    const earlier = headers.get(key);
    if (earlier === undefined) headers.set(key, [name, value]);
    else if (key === "to" || key === "cc" || key === "bcc") earlier[1] += `,${value}`;
    else return null;
  }
  return headers;
}

/** The slip of "?" for "&", as in "cc=a@b?body=c". */
function joinsTwoHeaders(hfield: string): boolean {
  return cut(hfield, "?")[1]?.includes("=") ?? false;
}

/** RFC 6068 §2. A query that cannot be read into fields stays in `query`. */
export function parseMailto(components: URIComponents, options: URIOptions): void {
  const { path = "", query = "" } = components;
  const headers = readHeaders(query);
  const addresses = `${path},${headers?.get("to")?.[1] ?? ""}`.split(",").filter(Boolean);
  // In the slip "mailto://host/path" the path is no list of addresses.
  if (components.host !== undefined && path !== "") components.error ??= MALFORMED_ADDRESS;
  components.path = undefined;
  components.to = addresses.map((address) => readAddress(address, components, options));
  if (headers === null || query.split("&").some(joinsTwoHeaders)) components.error ??= MALFORMED_HEADERS;
  if (headers === null) return;
  components.query = undefined;
  const others: Header[] = [];
  for (const [key, [name, value]] of headers) {
    if (key === "subject" || key === "body") components[key] = decodeLossily(value);
    else if (key !== "to") others.push([name, decodeLossily(value)]);
  }
  if (others.length > 0) components.headers = Object.fromEntries(others);
}

function escapeField(value: string, literals: CharSet): string {
  return escapeData(String(value).toWellFormed(), literals);
}

function writeAddress(address: string, options: URIOptions): string {
  const [local, domain] = splitAddress(address);
  const written = escapeField(local, IN_ADDRESS);
  if (domain === null) return written;
  const literals = options.unicodeSupport ? IN_ADDRESS + UCSCHAR : IN_ADDRESS;
  return `${written}@${escapeField(normalizeDomain(domain, options), literals)}`;
}

/** Departure from both packages: even an address is data, as `parseMailto` gives it, so its "%41" becomes "%2541". */
export function serializeMailto(components: URIComponents, options: URIOptions): void {
  const { to, subject, body } = components;
  // uri-js also takes one address in place of a list.
  if (to != null) components.path = Array.from([to].flat(), (address) => writeAddress(address, options)).join(",");
  const headers: Record<string, string | undefined> = { ...components.headers };
  if (subject != null) headers.subject = subject;
  if (body != null) headers.body = body;
  const hfields = Object.entries(headers).flatMap(([name, value]) =>
    value == null ? [] : `${escapeField(name, IN_HEADER)}=${escapeField(value, IN_HEADER)}`,
  );
  if (hfields.length > 0) components.query = hfields.join("&");
}
