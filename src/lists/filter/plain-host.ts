import { trimEnd } from "../../syntax/core/text.js";
import { parseHost } from "../../syntax/whatwg/host.js";

/** A host in the URL Standard's spelling and without a last dot, or "" if it has no such spelling. */
export function plainHost(host: string): string {
  // A plain host whose last letter cannot end a hexadecimal number is not an IPv4 address, and needs no parsing.
  return /^[a-z\d.-]*[g-wyz]$/.test(host) ? host : trimEnd((host && parseHost(host, false)) ?? "", ".");
}
