import { UNRESERVED } from "../core/char-set.js";
import { decodeWhere } from "../percent/decode.js";
import type { Components } from "../uri/components.js";
import { mapEscapable } from "../uri/escape.js";
import { IPRIVATE, UCSCHAR } from "./ucschar.js";

/** RFC 3987 §3.2, on a URI. */
export function decodeToIri(uri: Components): Components {
  return mapEscapable(uri, (text, name) => {
    const allowed = new RegExp(
      `(?!\\p{Bidi_Control})[${UNRESERVED}${UCSCHAR}${name === "query" ? IPRIVATE : ""}]`,
      "u",
    );
    // Steps 3 and 4 escape again what they cannot use, and §3.2.1 shows them doing so in upper case.
    return decodeWhere(text, (character) => allowed.test(character)).replace(/%[89a-f]./gi, (byte) =>
      byte.toUpperCase(),
    );
  });
}
