import { getDomain } from "tldts";

const WITH_PRIVATE = { extractHostname: false, validateHostname: false, detectIp: false, allowPrivateDomains: true };

/** URL Standard §3.2, registrable domain, of a lower-case domain. The list's private section counts. */
export function registrableDomainOf(domain: string): string | null {
  const dot = domain.endsWith(".") ? "." : "";
  const name = dot ? domain.slice(0, -1) : domain;
  const registrable = /^\.|\.\.|\.$|^$/.test(name) ? null : getDomain(name, WITH_PRIVATE);
  return registrable && registrable + dot;
}
