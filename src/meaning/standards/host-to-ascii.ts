import type { Report } from "../../syntax/core/problem.js";
import { regNameToAscii } from "../../syntax/idna/reg-name.js";
import { fitsIdna } from "../../syntax/idna/uts46.js";
import { componentsOf } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import type { Uri } from "../../syntax/uri/uri.js";

/** RFC 3987 §3.1: the same identifier with its host in Punycode, or null if the host is no domain name. */
export function hostToAscii(uri: Uri, input: string, report?: Report): Uri | null {
  const { host } = uri;
  if (!host) return uri;
  const ascii = regNameToAscii(host);
  if (ascii !== null) return ascii === host ? uri : compose(uri.definition, { ...componentsOf(uri), host: ascii });

  // The host may have come from a base, or been rewritten.
  const index = input.indexOf(host);
  const [start, end] = index < 0 ? [0, input.length] : [index, index + host.length];
  if (fitsIdna(host, start, end, report))
    report?.error("domain-to-ASCII", start, end, "the host is not a domain name (UTS #46)");
  return null;
}
