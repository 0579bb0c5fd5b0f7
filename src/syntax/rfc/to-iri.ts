import { UNRESERVED } from "../core/char-set.js";
import { matchEnd } from "../core/text.js";
import { decodeWhere } from "../percent/decode.js";
import { regexPerSet } from "../percent/runs.js";
import type { Components } from "../uri/components.js";
import { mapEscapable } from "../uri/escape.js";
import { IPRIVATE, UCSCHAR } from "./ucschar.js";

const decodable = /* @__PURE__ */ regexPerSet((set) => `(?!\\p{Bidi_Control})[${UNRESERVED}${set}]`);
const IN_QUERY = UCSCHAR + IPRIVATE;

/** RFC 3987 §3.2, on a URI. */
export function decodeToIri(uri: Components): Components {
  return mapEscapable(uri, (text, name) => {
    if (!text.includes("%")) return text;
    const allowed = decodable(name === "query" ? IN_QUERY : UCSCHAR);
    const decoded = decodeWhere(text, (character) => matchEnd(allowed, character, 0) > 0);
    // Steps 3 and 4 escape again what they cannot use, and §3.2.1 shows them doing so in upper case.
    return decoded.replace(/%[89a-f]./gi, (byte) => byte.toUpperCase());
  });
}
