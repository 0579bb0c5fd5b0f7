import { MAX_IDN_LENGTH } from "../core/limits.js";
import type { Report } from "../core/problem.js";
import loadTr46 from "./load-tr46.cjs";

interface Flags {
  checkBidi: boolean;
  checkJoiners: boolean;
  checkHyphens?: boolean;
  useSTD3ASCIIRules?: boolean;
  verifyDNSLength?: boolean;
}

interface Tr46 {
  toASCII(domain: string, flags: Flags): string | null;
  toUnicode(domain: string, flags: Flags): { domain: string; error: boolean };
}

// URL Standard §3.3, with beStrict false and true.
const RELAXED: Flags = { checkBidi: true, checkJoiners: true };
const STRICT: Flags = { ...RELAXED, checkHyphens: true, useSTD3ASCIIRules: true, verifyDNSLength: true };

let loaded: Tr46 | undefined;

function tr46(): Tr46 {
  loaded ??= loadTr46() as Tr46;
  return loaded;
}

/** Whether a host is short enough for IDNA. The problem spans `[start, end)`. */
export function fitsIdna(domain: string, start: number, end: number, report?: Report): boolean {
  if (domain.length <= MAX_IDN_LENGTH) return true;
  report?.error("host-too-long", start, end, `a host that needs IDNA may have at most ${MAX_IDN_LENGTH} characters`);
  return false;
}

/** UTS #46 §4.2, ToASCII, without transitional processing. Null is failure. */
export function toAscii(domain: string, beStrict = false): string | null {
  return domain.length > MAX_IDN_LENGTH ? null : tr46().toASCII(domain, beStrict ? STRICT : RELAXED);
}

/** URL Standard §3.3, domain to Unicode: a domain that is in error comes back as it is. */
export function toUnicode(domain: string): string {
  if (domain.length > MAX_IDN_LENGTH) return domain;
  const result = tr46().toUnicode(domain, RELAXED);
  return result.error ? domain : result.domain;
}
