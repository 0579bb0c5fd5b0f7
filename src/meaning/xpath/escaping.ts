import { PCHAR, PRINTABLE_ASCII, UNRESERVED } from "../../syntax/core/char-set.js";
import { escapeData } from "../../syntax/percent/escape.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";

/**
 * `fn:encode-for-uri` (Functions and Operators 3.1 §6.2). Null is the empty sequence.
 *
 * @example
 * encodeForUri("a b/é%"); // => "a%20b%2F%C3%A9%25"
 */
export function encodeForUri(uriPart: string | null | undefined): string {
  return escapeData(uriPart ?? "", UNRESERVED);
}

/**
 * `fn:iri-to-uri` (§6.3). It validates nothing.
 *
 * @example
 * iriToUri("a b/é%"); // => "a%20b/%C3%A9%"
 */
export function iriToUri(iri: Identifier | null | undefined): string {
  return escapeData(textOf(iri ?? ""), `${PCHAR}/?#%\\[\\]`);
}

/**
 * `fn:escape-html-uri` (§6.4).
 *
 * @example
 * escapeHtmlUri("a b/é%"); // => "a b/%C3%A9%"
 */
export function escapeHtmlUri(uri: Identifier | null | undefined): string {
  return escapeData(textOf(uri ?? ""), PRINTABLE_ASCII);
}
