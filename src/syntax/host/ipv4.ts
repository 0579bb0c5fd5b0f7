import type { ProblemCode } from "../core/codes.js";
import type { Report } from "../core/problem.js";

// RFC 3986 §3.2.2: a dec-octet is 0 to 255 without leading zeros. As a literal, it stays out of bundles that do not use it.
const IPV4_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

/** RFC 3986 §3.2.2: four decimal octets, and none of the other spellings that browsers take. */
export function isIPv4Address(text: string): boolean {
  return IPV4_ADDRESS.test(text);
}

/** URL Standard §3.5, ends in a number checker, for a lower-case domain. */
export function endsInNumber(domain: string): boolean {
  // Nearly every domain ends in a letter that no number has.
  const last = domain.charCodeAt(domain.length - 1);
  if (last > 0x66 && last !== 0x78) return false;
  const lastLabel = domain.slice(domain.lastIndexOf(".", domain.length - 2) + 1);
  return /^(?:\d+|0x[\da-f]*)\.?$/.test(lastLabel);
}

/** URL Standard §3.5, IPv4 number parser. NaN is failure. */
function parseIPv4Number(part: string): number {
  if (/^[1-9]\d*$/.test(part)) return Number(part);
  if (/^0[0-7]*$/.test(part)) return Number.parseInt(part, 8);
  return /^0x[\da-f]*$/.test(part) ? Number.parseInt(`0${part.slice(2)}`, 16) : Number.NaN;
}

/** URL Standard §3.5, IPv4 parser, and its serializer. Problems span the whole host, `[start, end)`. */
export function parseIPv4(domain: string, start: number, end: number, report?: Report): string | null {
  const hasEmptyPart = domain.endsWith(".");
  const parts = (hasEmptyPart ? domain.slice(0, -1) : domain).split(".", 5);
  const numbers = parts.map(parseIPv4Number);
  const address = addressOf(numbers);
  if (report === undefined) return address;

  const warn = (code: ProblemCode, message: string): void =>
    report.warning(code, start, end, message, address ?? undefined);
  if (hasEmptyPart) warn("IPv4-empty-part", "the IPv4 address ends with a dot");
  if (parts.length < 4) warn("IPv4-too-few-parts", "the IPv4 address has fewer than four parts");
  if (parts.length > 4) {
    report.error("IPv4-too-many-parts", start, end, "the IPv4 address has more than four parts");
    return null;
  }
  const nonNumeric = numbers.findIndex(Number.isNaN);
  if ((nonNumeric < 0 ? parts : parts.slice(0, nonNumeric)).some((part) => /^0./.test(part))) {
    warn("IPv4-non-decimal-part", "the IPv4 address has an octal or hexadecimal part");
  }
  if (nonNumeric >= 0) {
    report.error("IPv4-non-numeric-part", start, end, "the host ends in a number but is not an IPv4 address");
  } else if (numbers.some((number) => number > 255)) {
    const message = "a part of the IPv4 address is above 255";
    if (address === null) report.error("IPv4-out-of-range-part", start, end, message);
    else warn("IPv4-out-of-range-part", message);
  }
  return address;
}

function addressOf(numbers: number[]): string | null {
  if (numbers.length > 4) return null;
  let address = 0;
  for (let index = 0, weight = 2 ** 24; index < numbers.length; index++, weight /= 256) {
    const number = numbers[index] as number;
    // The last part fills all the bytes that are left.
    const isLast = index === numbers.length - 1;
    if (!(number < (isLast ? 256 * weight : 256))) return null;
    address += isLast ? number : number * weight;
  }
  return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
}
