import { UNRESERVED } from "../../syntax/core/char-set.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import type { Equivalence } from "./scheme.js";

/** Not in data.ts, which needs the WHATWG parser. Escapes are decoded in the payload, but not in the media type. */
export const dataEquivalence: Equivalence = {
  skips: ["decode-unreserved", "remove-dot-segments"],
  normalize: (href) => href.replace(/,.*/s, (payload) => decodeUnreserved(payload, UNRESERVED)),
  // RFC 2397 §2: the default media type may be left out, and so may "text/plain" before a charset.
  key: (href) =>
    href
      .replace(/^data:(?=;charset=)/i, "data:text/plain")
      .replace(/^data:text\/plain;charset=US-ASCII(?=(?:;base64)?,)/i, "data:"),
};
