import { classOfParsedHost, type HostClass } from "../meaning/sites/classify-host.js";
import { errorIn, fail, requireString } from "../syntax/core/error.js";
import { cut } from "../syntax/core/text.js";
import { parseHost } from "../syntax/whatwg/host.js";

/**
 * What kind of host this is, in any spelling that a browser takes, or as a socket gives an IPv6 address. It throws for what
 * is no host. Nothing is looked up, so a `"domain"` may still resolve to a private address.
 *
 * IPv4 inside IPv6 (mapped, NAT64 or 6to4) has the class of the IPv4 address. `100.64.0.0/10` is private, and
 * `localhost` and the names under it are loopback.
 *
 * @example
 * classifyHost("0x7f.1"); // => "loopback"
 * classifyHost("[::ffff:10.0.0.1]"); // => "private"
 */
export function classifyHost(host: string): HostClass {
  requireString(host);
  if (host === "") throw errorIn(host, "host-missing", "the host is missing");
  const isBare = !host.startsWith("[") && host.indexOf(":") !== host.lastIndexOf(":");
  // RFC 4007 §11: a zone follows "%".
  const [text, start] = isBare ? [`[${cut(host, "%")[0]}]`, -1] : [host, 0];
  const parsed = parseHost(text, false) ?? fail(host, (report) => parseHost(text, false, start, report));
  return classOfParsedHost(parsed);
}
