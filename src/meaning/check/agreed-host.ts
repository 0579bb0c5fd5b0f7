import { PCHAR } from "../../syntax/core/char-set.js";
import { refuseUnknownOptions } from "../../syntax/core/known-options.js";
import { isAscii, lowerAscii } from "../../syntax/core/text.js";
import { endsInNumber } from "../../syntax/host/ipv4.js";
import { toAscii } from "../../syntax/idna/uts46.js";
import { escapeText } from "../../syntax/percent/escape.js";
import { rfc3987 } from "../../syntax/rfc/rfc3987.js";
import { withDefaultScheme } from "../../syntax/uri/default-scheme.js";
import { type Identifier, textOf, tryTextOf } from "../../syntax/uri/identifier.js";
import { type Options, read } from "../../syntax/uri/read.js";
import { split, startsOf } from "../../syntax/uri/split.js";
import { parseHost } from "../../syntax/whatwg/host.js";
import { isSpecial } from "../../syntax/whatwg/sets.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { strip } from "../../syntax/whatwg/strip.js";

/**
 * Options of `agreedHost`.
 *
 * @example
 * agreedHost("wss://example.com/chat", { schemes: ["wss"] }); // => "example.com"
 */
export interface AgreedHostOptions extends Pick<Options, "base" | "defaultScheme" | "maxLength"> {
  /** The default is http and https. */
  schemes?: readonly string[] | undefined;
}

/**
 * The host to test against an allow-list, in the URL Standard's spelling. It is null unless the scheme is allowed and
 * both the URL Standard and RFC 3987 accept the input up to the end of its authority and see the same host, letter case
 * and IDNA aside.
 *
 * @example
 * agreedHost("https://Bücher.example/a"); // => "xn--bcher-kva.example"
 * agreedHost("http://a.example\\@b.example/"); // => null
 */
export function agreedHost(input: Identifier, options: AgreedHostOptions = {}): string | null {
  refuseUnknownOptions(options, ["schemes", "base", "defaultScheme", "maxLength"], "agreedHost");
  const { base, defaultScheme, maxLength, schemes = ["http", "https"] } = options;
  const text = tryTextOf(input);
  if (text === null) return null;
  const url = read(whatwg, text, { base, defaultScheme, maxLength });
  if (!url?.host || !schemes.some((scheme) => lowerAscii(scheme) === url.scheme)) return null;
  const start = upToPath(withDefaultScheme(text, defaultScheme));
  // The first reading has checked the length of the input as it was given.
  const written = read(rfc3987, start, { base: base && upToPath(textOf(base)), maxLength: Infinity })?.host;
  if (!written) return null;
  return spell(written, isSpecial(url.scheme)) === lowerAscii(url.host) ? url.host : null;
}

/** A reference without what follows its authority in both readings, since no fault there puts the host in doubt. */
function upToPath(text: string): string {
  const components = split(text);
  if (components.host !== null) return text.slice(0, startsOf(components).path);
  // Where RFC 3987 sees only a path, a browser may see a scheme or a host.
  return /^(?:[/\\]{2}|[^/?#:]*:)/.test(strip(text)) ? text : "";
}

/** Changes only what cannot change which host is meant: case, IDNA, and the way an IPv6 address is shortened. */
function spell(host: string, isDomain: boolean): string | null {
  if (host.startsWith("[")) return parseHost(host, true);
  if (isAscii(host) || !isDomain) return lowerAscii(escapeText(host, PCHAR));
  // Full-width digits are an address to a browser, and a name to RFC 3987.
  const domain = toAscii(host);
  return domain === null || endsInNumber(domain) ? null : domain;
}
