import { endsInNumber } from "../../syntax/host/ipv4.js";
import { registrableDomainOf } from "./public-suffix.js";

/** The registrable domain of a lower-case host, or the host itself if it has none, as an address has not. */
export function siteOf(host: string): string {
  const mayBeAddress = host.startsWith("[") || (!/[g-wyz]$/.test(host) && endsInNumber(host));
  return (mayBeAddress ? null : registrableDomainOf(host)) ?? host;
}
