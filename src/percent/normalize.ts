import { type CharSet, HEXDIG, PCT_ENCODED } from "../core/char-set.js";

const ESCAPE = /* @__PURE__ */ new RegExp(PCT_ENCODED, "g");
// The second branch is a stray "%" before two hex digits, either of them escaped, as in "%%34%31".
const ESCAPE_OR_TRAP = /* @__PURE__ */ new RegExp(`${PCT_ENCODED}|%(?:[${HEXDIG}]|%3\\d|%[46][1-6]){2}`, "g");

/** RFC 3986 §6.2.2.1. */
export function uppercaseEscapes(text: string): string {
  return text.includes("%") ? text.replace(ESCAPE, (escaped) => escaped.toUpperCase()) : text;
}

/** RFC 3986 §6.2.2.2, except where decoding would form a new escape. */
export function decodeUnreserved(text: string, unreserved: CharSet): string {
  if (!text.includes("%")) return text;
  const isUnreserved = new RegExp(`[${unreserved}]`);
  return text.replace(ESCAPE_OR_TRAP, (match) => {
    if (match.length > 3) return match;
    const character = String.fromCharCode(Number.parseInt(match.slice(1), 16));
    return isUnreserved.test(character) ? character : match;
  });
}
