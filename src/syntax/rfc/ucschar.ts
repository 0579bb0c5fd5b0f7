// RFC 3987's character sets, apart from its parser so that a bundle may hold them alone.
import type { CharSet } from "../core/char-set.js";

const PLANES_1_TO_13: CharSet = [..."123456789ABCD"].map((plane) => `\\u{${plane}0000}-\\u{${plane}FFFD}`).join("");

// §2.2: ucschar = %xA0-D7FF / %xF900-FDCF / %xFDF0-FFEF / %x10000-1FFFD / … / %xD0000-DFFFD / %xE1000-EFFFD
// less U+200E, U+200F and U+202A to U+202E, which §4.1 bans.
export const UCSCHAR: CharSet = `\\xA0-\\u200D\\u2010-\\u2029\\u202F-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFEF${PLANES_1_TO_13}\\u{E1000}-\\u{EFFFD}`;
// §2.2: iprivate = %xE000-F8FF / %xF0000-FFFFD / %x100000-10FFFD
export const IPRIVATE: CharSet = "\\uE000-\\uF8FF\\u{F0000}-\\u{FFFFD}\\u{100000}-\\u{10FFFD}";
