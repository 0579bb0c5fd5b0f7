import { type CharSet, HEXDIG } from "../core/char-set.js";
import { matchEnd } from "../core/text.js";
import { regexPerSet } from "./runs.js";

const LOWER_CASE_ESCAPE = /%(?:[a-f][\dA-Fa-f]|[\dA-F][a-f])/g;
// The second branch is a stray "%" before two hex digits, either of them escaped, as in "%%34%31".
const ASCII_ESCAPE_OR_TRAP = /* @__PURE__ */ new RegExp(
  `%[2-7][${HEXDIG}]|%(?![${HEXDIG}]{2})(?:[${HEXDIG}]|%3\\d|%[46][1-6]){2}`,
  "g",
);
const memberOf = /* @__PURE__ */ regexPerSet((set) => `[${set}]`);

/** RFC 3986 §6.2.2.1. */
export function uppercaseEscapes(text: string): string {
  return text.includes("%") ? text.replace(LOWER_CASE_ESCAPE, (escaped) => escaped.toUpperCase()) : text;
}

/** RFC 3986 §6.2.2.2, except where decoding would form a new escape. */
export function decodeUnreserved(text: string, unreserved: CharSet): string {
  if (!text.includes("%")) return text;
  const member = memberOf(unreserved);
  return text.replace(ASCII_ESCAPE_OR_TRAP, (match) => {
    if (match.length > 3) return match;
    const character = String.fromCharCode(Number.parseInt(match.slice(1), 16));
    return matchEnd(member, character, 0) > 0 ? character : match;
  });
}
