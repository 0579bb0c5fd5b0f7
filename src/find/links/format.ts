import { AUTO } from "../../api/full-edition.js";
import { parseIn } from "../../api/parsing.js";
import { UNRESERVED } from "../../syntax/core/char-set.js";
import { decodeWhere } from "../../syntax/percent/decode.js";
import { escapeUnit } from "../../syntax/percent/escape.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { split, startsOf } from "../../syntax/uri/split.js";
import { linkTerm } from "./properties.js";
import { endsInLabel } from "./remarks.js";
import { hostAt } from "./symbols.js";
import { Termination } from "./termination.js";

const BIDI_CONTROL = /\p{Bidi_Control}/u;
const MAX_LOOK_AHEAD = 256;

/**
 * Writes a URL as readably as it can be while `findLinks` still finds all of it (UTS #58, minimal escaping).
 * Escaped delimiters stay escaped, and so do bidi controls.
 *
 * Final punctuation and unpaired brackets are escaped even where they are reserved. The decoded segments and parameters
 * stay the same, but `equivalent` may then call the result different from the input (RFC 3986 §2.2). No escaping helps
 * a URL that ends in an empty query, or one that `findLinks` does not take at all.
 *
 * @example
 * formatLink("https://example.com/%CE%B1%20b."); // => "https://example.com/α%20b%2E"
 */
export function formatLink(input: Identifier): string {
  const url = textOf(input);
  const { href, scheme, host } = parseIn(AUTO, url, {});
  if (scheme === "ed2k") return href;
  // The URL as written keeps a Unicode host, and adds no slash; but only if a reader would take the same host from it.
  const text = host !== null && isPlainlyWritten(url) ? url : href;
  const start = startsOf(split(text)).path;
  const rest = text.slice(start);
  // Without a host, as in a URN, a scheme may allow ASCII alone, and tell an escape from its character.
  return text.slice(0, start) + escapeEndings(host === null ? rest : decodeLinkable(rest));
}

function decodeLinkable(text: string): string {
  return decodeWhere(
    decodeUnreserved(text, `${UNRESERVED}"`),
    (character) => character > "\x7F" && linkTerm(character) !== "hard" && !BIDI_CONTROL.test(character),
  );
}

function isPlainlyWritten(url: string): boolean {
  const { scheme, host, port } = split(url);
  if (scheme === null || !host || host !== hostAt(host, 0, true)) return false;
  return (port === null || /^\d{1,5}$/.test(port)) && !/[\0-\x1F\\]| $/.test(url);
}

/** Escapes each character at which the link would end too soon. */
function escapeEndings(text: string): string {
  const termination = new Termination({ textRanIn: false });
  let escaped = "";
  let index = 0;
  let wasEscaped = false;
  for (const character of text) {
    // To a reader, what follows an escape follows a digit.
    const [seen, at] = wasEscaped ? [`0${text.slice(index, index + MAX_LOOK_AHEAD)}`, 1] : [text, index];
    const verdict = termination.next(character, seen, at);
    // A "?" that starts an empty query cannot be escaped, since it is syntax.
    const isLeftOut = verdict === "soft" && index + character.length === text.length && text.search(/[?#]/) !== index;
    wasEscaped = verdict === "stop" || isLeftOut;
    escaped += wasEscaped ? escapeUnit(character) : character;
    index += character.length;
  }
  return endsInLabel(escaped) ? `${escaped.slice(0, -1)}%5D` : escaped;
}
