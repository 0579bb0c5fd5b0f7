import { isAscii } from "../core/text.js";
import { decodeLossily } from "../percent/decode.js";
import { toAscii } from "./uts46.js";

/** RFC 3987 §3.1: ToASCII on an ireg-name, with UseSTD3ASCIIRules. An ASCII host stays as it is. Null is failure. */
export function regNameToAscii(host: string): string | null {
  const name = decodeLossily(host);
  if (isAscii(name)) return host;
  const ascii = toAscii(name);
  return ascii !== null && /^[a-z\d.-]+$/.test(ascii) ? ascii : null;
}
