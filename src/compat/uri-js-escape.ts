import { SUB_DELIMS, UNRESERVED } from "../syntax/core/char-set.js";
import { decodeWhere } from "../syntax/percent/decode.js";
import { escapeData } from "../syntax/percent/escape.js";
import { UCSCHAR } from "../syntax/rfc/ucschar.js";
import type { URIOptions } from "./uri-js-types.js";

/**
 * Escapes all but the unreserved characters and sub-delimiters (RFC 3986 §2.2, §2.3). Unlike `encodeURIComponent` it
 * leaves `$&+,;=`, and writes a lone surrogate as U+FFFD.
 *
 * @example
 * escapeComponent("a/b=é"); // => "a%2Fb=%C3%A9"
 */
export function escapeComponent(text: string, options?: URIOptions): string {
  // Like uri-js, this takes a number from a caller without types, and hands back undefined or null.
  return text && escapeData(String(text).toWellFormed(), UNRESERVED + SUB_DELIMS + (options?.iri ? UCSCHAR : ""));
}

/**
 * Decodes escapes as UTF-8, once. Those that are not UTF-8 stay, and the options change nothing.
 *
 * @example
 * unescapeComponent("a%2Fb%C3%A9%E9"); // => "a/bé%E9"
 */
export function unescapeComponent(text: string, _options?: URIOptions): string {
  return text && decodeWhere(String(text), () => true);
}
