import { asciiDomainOf, unicodeLabelsOf } from "#idna";
import { MAX_IDN_LENGTH } from "../core/limits.js";
import type { Report } from "../core/problem.js";

/** UTS #46 §4.1 with CheckHyphens, for one label. */
const MISPLACED_HYPHEN = /^-|-$|^..--/u;
/** UseSTD3ASCIIRules and VerifyDnsLength, for one label. */
const DNS_LABEL = /^[a-z\d-]{1,63}$/;

/** Whether a host is short enough for IDNA. The problem spans `[start, end)`. */
export function fitsIdna(domain: string, start: number, end: number, report?: Report): boolean {
  if (domain.length <= MAX_IDN_LENGTH) return true;
  report?.error("host-too-long", start, end, `a host that needs IDNA may have at most ${MAX_IDN_LENGTH} characters`);
  return false;
}

/** UTS #46 §4.2, ToASCII, without transitional processing. Null is failure. */
export function toAscii(domain: string, beStrict = false): string | null {
  const ascii = domain.length > MAX_IDN_LENGTH ? null : asciiDomainOf(domain);
  if (ascii === null || !beStrict) return ascii;
  const fitsDns = ascii.length <= 253 && ascii.split(".").every((label) => DNS_LABEL.test(label));
  return fitsDns && unicodeLabelsOf(ascii)?.every((label) => !MISPLACED_HYPHEN.test(label)) ? ascii : null;
}

/** URL Standard §3.3, domain to Unicode: a domain that is in error comes back as it is. */
export function toUnicode(domain: string): string {
  if (domain.length > MAX_IDN_LENGTH) return domain;
  return unicodeLabelsOf(domain)?.join(".") ?? domain;
}
