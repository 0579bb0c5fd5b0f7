import { PCT_ENCODED } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import { isAscii, nameOf } from "../core/text.js";
import { hasPunycodeLabel, isHostname } from "../host/domain.js";
import { endsInNumber, parseIPv4 } from "../host/ipv4.js";
import { parseIPv6, serializeIPv6 } from "../host/ipv6.js";
import { fitsIdna, toAscii } from "../idna/uts46.js";
import { decodeLossily } from "../percent/decode.js";
import { escapeText } from "../percent/escape.js";
import { FORBIDDEN_DOMAIN, FORBIDDEN_HOST, OPAQUE } from "./sets.js";
import { checkUnits } from "./units.js";

const FORBIDDEN_IN_HOST = new RegExp(`[${FORBIDDEN_HOST}]`);
const FORBIDDEN_IN_DOMAIN = new RegExp(`[${FORBIDDEN_DOMAIN}]`);
const ESCAPE = new RegExp(PCT_ENCODED);

/** URL Standard §3.5, host parser, with the result serialized. `text` stands at `start` in the input. */
export function parseHost(text: string, isOpaque: boolean, start = 0, report?: Report): string | null {
  const end = start + text.length;
  if (text.startsWith("[")) {
    if (!text.endsWith("]")) {
      report?.error("IPv6-unclosed", start, end, 'the IPv6 address lacks its closing "]"');
      return null;
    }
    const pieces = parseIPv6(text.slice(1, -1), start + 1, report);
    return pieces && `[${serializeIPv6(pieces)}]`;
  }
  if (isOpaque) return parseOpaqueHost(text, start, report);

  const domain = parseDomain(decodeLossily(text), text, start, report);
  const host = domain !== null && endsInNumber(domain) ? parseIPv4(domain, start, end, report) : domain;
  if (report !== undefined && ESCAPE.test(text)) {
    report.warning("domain-percent-encoded", start, end, "the domain holds an escape", host ?? undefined);
  }
  return host;
}

/** §3.3, domain parser, with beStrict false. `domain` is the decoded form of `text`. */
function parseDomain(domain: string, text: string, start: number, report?: Report): string | null {
  const end = start + text.length;
  const needsIdna = !isAscii(domain);
  if (needsIdna && !fitsIdna(domain, start, end, report)) return null;
  const result = needsIdna ? toAscii(domain) : domain.toLowerCase();

  if (!result || FORBIDDEN_IN_DOMAIN.test(result)) {
    if (report === undefined) return null;
    const index = text === domain ? text.search(FORBIDDEN_IN_DOMAIN) : -1;
    if (index < 0) report.error("domain-to-ASCII", start, end, "the host is not a domain name (UTS #46)");
    else report.error("domain-to-ASCII", start + index, start + index + 1, forbidden(text, index));
    return null;
  }
  if (report !== undefined && !isStrictDomain(result)) {
    const message = "DNS does not allow this name: it wants labels of 1 to 63 letters, digits and inner hyphens";
    report.warning("domain-to-ASCII", start, end, message);
  }
  return result;
}

/** Whether ToASCII succeeds with beStrict true. Only Punycode needs the tables to tell. */
function isStrictDomain(domain: string): boolean {
  if (hasPunycodeLabel(domain)) return toAscii(domain, true) !== null;
  return isHostname(domain) && !/(?:^|\.)[^.]{2}--/.test(domain);
}

/** §3.5, opaque-host parser. */
function parseOpaqueHost(text: string, start: number, report?: Report): string | null {
  const index = text.search(FORBIDDEN_IN_HOST);
  if (index >= 0) {
    report?.error("host-invalid-code-point", start + index, start + index + 1, forbidden(text, index));
    return null;
  }
  if (report !== undefined) checkUnits(text, start, report);
  return escapeText(text, OPAQUE);
}

function forbidden(text: string, index: number): string {
  return `${nameOf(text.charAt(index))} is not allowed in a host`;
}
