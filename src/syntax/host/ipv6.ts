import type { Report } from "../core/problem.js";
import { matchEnd } from "../core/text.js";

const FAILURES = {
  "IPv6-invalid-compression": "the IPv6 address starts with a single colon",
  "IPv6-too-many-pieces": "the IPv6 address has more than eight pieces",
  "IPv6-multiple-compression": 'the IPv6 address has "::" more than once',
  "IPv6-invalid-code-point": "the IPv6 address needs up to four hex digits between its colons",
  "IPv6-too-few-pieces": 'the IPv6 address has fewer than eight pieces and no "::"',
  "IPv4-in-IPv6-too-many-pieces": "the IPv6 address has more than six pieces before its IPv4 address",
  "IPv4-in-IPv6-invalid-code-point": "the IPv4 address inside needs four decimal numbers without leading zeros",
  "IPv4-in-IPv6-out-of-range-part": "a part of the IPv4 address inside is above 255",
  "IPv4-in-IPv6-too-few-parts": "the IPv4 address inside has fewer than four parts",
};

type Fail = (code: keyof typeof FAILURES, start: number, end?: number) => null;

const PIECE = /[\da-f]{1,4}/iy;
const DECIMAL = /0|[1-9]\d{0,3}/y;

/** URL Standard §3.5, IPv6 parser. `text` is what stands between the brackets, at `offset` in the input. */
export function parseIPv6(text: string, offset: number, report?: Report): number[] | null {
  const fail: Fail = (code, start, end = start + 1) => {
    report?.error(code, offset + start, offset + end, FAILURES[code]);
    return null;
  };
  const pieces: number[] = [];
  let compress = -1;
  let index = 0;
  if (text.startsWith(":")) {
    if (!text.startsWith("::")) return fail("IPv6-invalid-compression", 0);
    index = 1;
  }
  while (index < text.length) {
    if (pieces.length === 8) return fail("IPv6-too-many-pieces", index, text.length);
    if (text[index] === ":") {
      if (compress >= 0) return fail("IPv6-multiple-compression", index - 1, index + 1);
      // "::" stands for at least one zero.
      compress = pieces.push(0);
      index++;
      continue;
    }
    const end = matchEnd(PIECE, text, index);
    if (text[end] === ".") {
      if (end === index) return fail("IPv4-in-IPv6-invalid-code-point", index);
      if (pieces.length > 6) return fail("IPv4-in-IPv6-too-many-pieces", 0, text.length);
      const tail = parseIPv4Tail(text, index, fail);
      if (tail === null) return null;
      pieces.push(tail >>> 16, tail & 0xffff);
      break;
    }
    if (end < text.length && (text[end] !== ":" || end + 1 === text.length))
      return fail("IPv6-invalid-code-point", end);
    const piece = Number.parseInt(text.slice(index, end), 16);
    if (end - index > 1 && text[index] === "0") {
      const message = "a piece of the IPv6 address has a leading zero";
      report?.warning("IPv6-piece-leading-zero", offset + index, offset + end, message, piece.toString(16));
    }
    pieces.push(piece);
    index = end + 1;
  }
  if (compress < 0) return pieces.length === 8 ? pieces : fail("IPv6-too-few-pieces", -1, text.length + 1);
  return pieces.toSpliced(compress, 0, ...Array<number>(8 - pieces.length).fill(0));
}

function parseIPv4Tail(text: string, start: number, fail: Fail): number | null {
  let address = 0;
  let count = 0;
  for (let index = start; index < text.length; count++) {
    if (count > 0 && (count === 4 || text[index++] !== "."))
      return fail("IPv4-in-IPv6-invalid-code-point", start, text.length);
    const end = matchEnd(DECIMAL, text, index);
    if (end === index) return fail("IPv4-in-IPv6-invalid-code-point", index);
    const part = Number(text.slice(index, end));
    if (part > 255) return fail("IPv4-in-IPv6-out-of-range-part", index, end);
    address = address * 256 + part;
    index = end;
  }
  return count === 4 ? address : fail("IPv4-in-IPv6-too-few-parts", start, text.length);
}

/** URL Standard §3.6 (RFC 5952): the first longest run of two or more zeros becomes "::". */
export function serializeIPv6(pieces: readonly number[]): string {
  let longestStart = 0;
  let longestSize = 1;
  let size = 0;
  for (const [index, piece] of pieces.entries()) {
    size = piece === 0 ? size + 1 : 0;
    if (size > longestSize) [longestStart, longestSize] = [index + 1 - size, size];
  }
  const hex = pieces.map((piece) => piece.toString(16));
  if (longestSize === 1) return hex.join(":");
  return `${hex.slice(0, longestStart).join(":")}::${hex.slice(longestStart + longestSize).join(":")}`;
}
