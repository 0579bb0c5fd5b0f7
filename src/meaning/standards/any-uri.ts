import { type CharSet, SCHEME, widen } from "../../syntax/core/char-set.js";
import { EXCLUDED, LEIRI, XML_ABOVE_ASCII } from "../../syntax/rfc/leiri.js";
import { escaping } from "../../syntax/rfc/modifiers.js";
import { escapeToUri, type Profile } from "../../syntax/rfc/profile.js";
import { RFC_2396 } from "../../syntax/rfc/rfc2396.js";
import { RFC_3986 } from "../../syntax/rfc/rfc3986.js";
import { paddedStandardOf } from "./padded.js";
import { WIDE } from "./sets.js";

/** XML Schema 1.0 Part 2 §3.2.17. */
export const ANY_URI_1_0: Profile = { ...escaping(WIDE, RFC_2396), padded: true };

/** A grammar that only splits: any text of these characters is valid. */
export function anyText(extra: CharSet): Profile["grammar"] {
  const all = `${EXCLUDED}%\\[\\]${extra}`;
  const literals = widen(RFC_3986.grammar.literals, all);
  return { scheme: SCHEME, literals, registryName: literals.path, allowsColonInFirstSegment: true };
}

const leiri = paddedStandardOf("leiri", LEIRI);
const xmlText = anyText(`\\t\\n\\r${XML_ABOVE_ASCII}`);

/** XML Schema 1.1 Part 2 §3.3.17: every string of XML characters is valid, but only a LEIRI has a URI. */
export const ANY_URI_1_1: Profile = {
  ...RFC_3986,
  grammar: { ...xmlText, literals: { ...xmlText.literals, fragment: `${xmlText.literals.fragment}#` } },
  padded: true,
  comparison: "string",
  toUri(uri, report) {
    const value = leiri.parse(uri.href, null, report);
    return value && escapeToUri(value);
  },
};
