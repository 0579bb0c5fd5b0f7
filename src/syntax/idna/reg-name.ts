import { isAscii } from "../core/text.js";
import { hasPunycodeLabel } from "../host/domain.js";
import { decodeLossily } from "../percent/decode.js";
import { toAscii, toUnicode } from "./uts46.js";

/** RFC 3987 §3.1: ToASCII on an ireg-name, with UseSTD3ASCIIRules. An ASCII host stays as it is. Null is failure. */
export function regNameToAscii(host: string): string | null {
  const name = decodeLossily(host);
  if (isAscii(name)) return host;
  const ascii = toAscii(name);
  return ascii !== null && /^[a-z\d.-]+$/.test(ascii) ? ascii : null;
}

/** ToUnicode on a host that has Punycode. Any other stays as it is. */
export function regNameToUnicode(host: string): string {
  return hasPunycodeLabel(host) && !host.includes("%") ? toUnicode(host) : host;
}
