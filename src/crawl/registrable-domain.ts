import { parse } from "../api/full.js";
import { isAscii } from "../core/text.js";
import { endsInNumber } from "../host/ipv4.js";
import { toUnicode } from "../idna/uts46.js";
import { registrableDomainOf } from "../suffix/public-suffix.js";
import { parseHost } from "../whatwg/host.js";

/**
 * The public suffix and one more label, by the Public Suffix List with its private section; or null if there is none,
 * as for an IP address. It takes a URL, whose domain comes in Punycode, or a bare host, which keeps its script.
 *
 * @example
 * registrableDomain("https://a.b.example.co.uk/x"); // => "example.co.uk"
 * registrableDomain("github.io"); // => null
 */
export function registrableDomain(input: string): string | null {
  const isUrl = typeof input !== "string" || /^[^[]*:/.test(input);
  const written = isUrl ? parse(input).host : input;
  const host = written ? parseHost(written, false) : null;
  if (host === null || host.startsWith("[") || endsInNumber(host)) return null;
  const domain = registrableDomainOf(host);
  return domain === null || isUrl || isAscii(input) ? domain : toUnicode(domain);
}
