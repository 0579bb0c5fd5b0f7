import { agreedHost } from "../meaning/check/agreed-host.js";
import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import { type Identifier, tryTextOf } from "../syntax/uri/identifier.js";
import { read, readOrThrow } from "../syntax/uri/read.js";
import { serializeOrigin } from "../syntax/whatwg/origin.js";
import { whatwg } from "../syntax/whatwg/standard.js";
import { hostList } from "./host-list.js";

/**
 * Where a redirect may lead.
 *
 * @example
 * const options: RedirectOptions = { base: "https://example.com/", hosts: ["*.example.org"] };
 * safeRedirect("https://id.example.org/", options); // => "https://id.example.org/"
 */
export interface RedirectOptions {
  /** Your own address. Its origin is allowed, and a relative target is resolved against it. */
  base: Identifier;
  /** Other hosts, such as `"example.org"`, `"*.example.org"` or `"localhost:3000"`. */
  hosts?: readonly string[] | undefined;
}

/**
 * The absolute http(s) URL to redirect to, or null. It stays on the base's origin or goes to a listed host, browsers and
 * RFC parsers agree on that host, and it has no credentials. Send the result, never the target.
 *
 * A target that is empty or has a control character gives null. An invalid `base`, an invalid entry of `hosts` or an
 * unknown option throws.
 *
 * @example
 * safeRedirect("/account?tab=1", { base: "https://example.com/login" }); // => "https://example.com/account?tab=1"
 * safeRedirect("/\\example.org", { base: "https://example.com/login" }); // => null
 */
export function safeRedirect(target: unknown, options: RedirectOptions): string | null {
  refuseUnknownOptions(options, ["base", "hosts"], "safeRedirect");
  if (options?.base === undefined)
    throw new TypeError('safeRedirect needs the option base, your own address, such as "https://example.com/"');
  const { base, hosts = [] } = options;
  const own = readOrThrow(whatwg, base, {});
  const isListed = hostList(hosts);
  const text = tryTextOf(target as Identifier);
  // A blank target, as of `?next=`, names no page. Resolved, it would lead back to the base.
  if (text === null || text.trim() === "") return null;
  // Browsers drop some controls and other readers do not, and no honest target has one.
  if (/[\0-\x1F\x7F]/.test(text)) return null;
  const url = read(whatwg, text, { base: own });
  if (url === null || url.userinfo !== null || agreedHost(text, { base: own }) === null) return null;
  return serializeOrigin(url) === serializeOrigin(own) || isListed(url) ? url.href : null;
}
