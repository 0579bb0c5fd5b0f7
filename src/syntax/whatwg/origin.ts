import type { Uri } from "../uri/uri.js";
import { defaultPort } from "./sets.js";
import { whatwg } from "./standard.js";

/** URL Standard §4.7: the URL whose scheme, host and port are the origin. Null is an opaque origin. */
export function originOf(url: Uri): Uri | null {
  if (url.scheme !== "blob") return defaultPort(url.scheme) === null ? null : url;
  const inner = whatwg.parse(url.path, null);
  return inner?.scheme === "http" || inner?.scheme === "https" ? inner : null;
}

/** HTML §7.1.1, the serialization of an origin. */
export function serializeOrigin(origin: Uri | null): string {
  return origin === null ? "null" : `${origin.scheme}://${origin.host}${origin.port === null ? "" : `:${origin.port}`}`;
}
