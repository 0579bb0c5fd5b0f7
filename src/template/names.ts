import type { CharSet } from "../syntax/core/char-set.js";

// XML 1.0 §2.3, without the colon. Turtle §6.5 takes over both sets, as PN_CHARS_U and, without the dot, PN_CHARS.
const NAME_START_CHAR: CharSet =
  "A-Z_a-z\\xC0-\\xD6\\xD8-\\xF6\\xF8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF\\u200C-\\u200D\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFFD\\u{10000}-\\u{EFFFF}";
const NAME_CHAR: CharSet = `\\u0300-\\u036F${NAME_START_CHAR}\\d.\\xB7\\u203F\\u2040\\-`;

const NC_NAME = new RegExp(`^[${NAME_START_CHAR}][${NAME_CHAR}]*$`, "u");
// PN_LOCAL, without PN_LOCAL_ESC, which many readers refuse. In an IRI, "%" always starts a PERCENT.
const BREAKS_PN_LOCAL = new RegExp(`^[^${NAME_START_CHAR}:\\d%]|[^${NAME_CHAR}:%]|\\.$`, "u");

/** Namespaces in XML §3. */
export function isNcName(name: string): boolean {
  return NC_NAME.test(name);
}

/** Whether an NCName or "", and the rest of an IRI, make a PrefixedName of Turtle §6.5. */
export function isTurtleName(prefix: string, local: string): boolean {
  return !prefix.startsWith("_") && !prefix.endsWith(".") && !BREAKS_PN_LOCAL.test(local);
}
