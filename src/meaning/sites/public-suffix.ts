import { getDomain, parse } from "tldts";

const HOST_ONLY = { extractHostname: false, validateHostname: false, detectIp: false };
const WITH_PRIVATE = { ...HOST_ONLY, allowPrivateDomains: true };

/** URL Standard §3.2, registrable domain, of a lower-case domain. The list's private section counts. */
export function registrableDomainOf(domain: string): string | null {
  const dot = domain.endsWith(".") ? "." : "";
  const name = dot ? domain.slice(0, -1) : domain;
  const registrable = /^\.|\.\.|\.$|^$/.test(name) ? null : getDomain(name, WITH_PRIVATE);
  return registrable && registrable + dot;
}

/** Whether a lower-case label, in Unicode or Punycode, is delegated in the DNS root. */
export function isTopLevelDomain(label: string): boolean {
  // Two labels go before it for the likes of "*.ck". The list has no rule for ".za" itself, only for those below it.
  return label === "za" || parse(`a.a.${label}`, HOST_ONLY).isIcann === true;
}
