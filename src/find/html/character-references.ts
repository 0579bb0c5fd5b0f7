import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import type { Escaping } from "../values/decoded.js";

// No name in the table of HTML §13.5 has more than 31 characters.
const pattern = /&(?:#\d+|#[Xx][\dA-Fa-f]+|[A-Za-z][A-Za-z\d]{0,31});?|\0/g;

/** HTML §13.2.5.73: in an attribute, a name without its ";" stays as it is before "=", as in `?a&copy=1`. */
export const IN_ATTRIBUTE: Escaping = {
  pattern,
  decode(match, index, raw) {
    if (match === "&amp;") return "&";
    if (match === "\0") return "\uFFFD";
    const isParameter = raw[index + match.length] === "=" && match[1] !== "#" && !match.endsWith(";");
    return isParameter ? match : decodeHTMLAttribute(match);
  },
};

/** HTML §13.2.6.4.7: the body's text drops NUL. */
export const IN_TEXT: Escaping = { pattern, decode: (match) => (match === "\0" ? "" : decodeHTML(match)) };

export const IN_RAW_TEXT: Escaping = { pattern: /\0/g, decode: () => "\uFFFD" };
