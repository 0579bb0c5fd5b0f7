import { escapeText } from "../percent/escape.js";
import { type Encoding, requireEncoding } from "../uri/encoding.js";
import { FRAGMENT, isSpecial, QUERY, SPECIAL_QUERY } from "./sets.js";

/** URL Standard §4.4, query state. */
export function encodeQuery(text: string, scheme: string | null, encoding?: Encoding): string {
  if (!isSpecial(scheme)) return escapeText(text, QUERY);
  if (encoding === undefined || scheme === "ws" || scheme === "wss") return escapeText(text, SPECIAL_QUERY);
  return requireEncoding(encoding).encodeQuery(text);
}

/** §4.4, fragment state. */
export function encodeFragment(text: string): string {
  return escapeText(text, FRAGMENT);
}
