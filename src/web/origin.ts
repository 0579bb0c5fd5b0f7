import { siteOf } from "../meaning/sites/site.js";
import { type Identifier, tryTextOf } from "../syntax/uri/identifier.js";
import { read, readOrThrow } from "../syntax/uri/read.js";
import type { Uri } from "../syntax/uri/uri.js";
import { originOf, serializeOrigin } from "../syntax/whatwg/origin.js";
import { whatwg } from "../syntax/whatwg/standard.js";

/** Null for an opaque origin, and for what is no URL. */
function tupleOf(input: Identifier): Uri | null {
  const url = read(whatwg, tryTextOf(input) ?? "", {});
  return url && originOf(url);
}

/**
 * A URL's origin, serialized as the URL Standard does. An opaque one is `"null"`, so compare with `sameOrigin`.
 *
 * @example
 * origin("HTTPS://Example.com:443/a"); // => "https://example.com"
 */
export function origin(url: Identifier): string {
  return serializeOrigin(originOf(readOrThrow(whatwg, url, {})));
}

/**
 * Whether two URLs have the same scheme, host and port (HTML §7.1.1). False if either is invalid or has an opaque origin.
 *
 * @example
 * sameOrigin("https://example.com/a", "https://example.com:443/b"); // => true
 * sameOrigin("data:,a", "data:,a"); // => false
 */
export function sameOrigin(a: Identifier, b: Identifier): boolean {
  const first = tupleOf(a);
  return first !== null && serializeOrigin(first) === serializeOrigin(tupleOf(b));
}

/**
 * Whether two URLs have the same scheme and registrable domain, or the same host if it has none (HTML §7.1.1.1). False if
 * either is invalid or has an opaque origin.
 *
 * @example
 * sameSite("https://a.example.co.uk/", "https://b.example.co.uk:8443/"); // => true
 * sameSite("https://a.github.io/", "https://b.github.io/"); // => false
 */
export function sameSite(a: Identifier, b: Identifier): boolean {
  const [first, second] = [tupleOf(a), tupleOf(b)];
  if (first === null || second === null || first.scheme !== second.scheme) return false;
  return siteOf(first.host as string) === siteOf(second.host as string);
}
