import { HEXDIG, SUB_DELIMS, UNRESERVED } from "../core/char-set.js";
import { isIPv4Address } from "./ipv4.js";

// RFC 3986 §3.2.2: IPvFuture = "v" 1*HEXDIG "." 1*( unreserved / sub-delims / ":" )
const IPV_FUTURE = /* @__PURE__ */ new RegExp(`^[vV][${HEXDIG}]+\\.[${UNRESERVED}${SUB_DELIMS}:]+$`);
const LONGEST_IPV6 = 45;

/** RFC 3986 §3.2.2, IPv6address: eight pieces, or fewer around one "::". An IPv4 tail counts as two. */
export function isIPv6Address(text: string): boolean {
  if (text.length > LONGEST_IPV6) return false;
  const tail = text.lastIndexOf(":") + 1;
  const halves = (isIPv4Address(text.slice(tail)) ? `${text.slice(0, tail)}0:0` : text).split("::");
  const pieces = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  const isComplete = halves.length === 1 ? pieces.length === 8 : halves.length === 2 && pieces.length < 8;
  return isComplete && pieces.every((piece) => /^[\da-f]{1,4}$/i.test(piece));
}

/** RFC 3986 §3.2.2: what may stand between the brackets of an IP-literal. */
export function isIPLiteral(text: string): boolean {
  return isIPv6Address(text) || IPV_FUTURE.test(text);
}
