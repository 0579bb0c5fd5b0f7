import { isAscii } from "../../syntax/core/text.js";
import { endsInNumber } from "../../syntax/host/ipv4.js";
import { toUnicode } from "../../syntax/idna/uts46.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { readOrThrow } from "../../syntax/uri/read.js";
import { parseHost } from "../../syntax/whatwg/host.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { registrableDomainOf } from "./public-suffix.js";

/**
 * The public suffix and one more label, by the Public Suffix List with its private section; or null if there is none,
 * as for an IP address. It takes a URL, whose domain comes in Punycode, or a bare host, which keeps its script.
 *
 * @example
 * registrableDomain("https://a.b.example.co.uk/x"); // => "example.co.uk"
 * registrableDomain("github.io"); // => null
 */
export function registrableDomain(identifier: Identifier): string | null {
  const input = textOf(identifier);
  const isUrl = /^[^[]*:/.test(input);
  const written = isUrl ? readOrThrow(whatwg, input, {}).host : input;
  const host = written ? parseHost(written, false) : null;
  if (host === null || host.startsWith("[") || endsInNumber(host)) return null;
  const domain = registrableDomainOf(host);
  return domain === null || isUrl || isAscii(input) ? domain : toUnicode(domain);
}
