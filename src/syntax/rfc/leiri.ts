import type { CharSet } from "../core/char-set.js";
import { escaping } from "./modifiers.js";
import { type Profile, standardOf } from "./profile.js";
import { RFC_3986 } from "./rfc3986.js";

/** The printable ASCII that RFC 2396 §2.4.3 excludes and RFC 3986 still does. */
export const EXCLUDED: CharSet = ' <>"{}|\\\\\\^`';
/** XML 1.0 §2.2, Char, from DEL up. */
export const XML_ABOVE_ASCII: CharSet = "\\x7F-\\uD7FF\\uE000-\\uFFFD\\u{10000}-\\u{10FFFF}";

/** Legacy extended IRIs: RFC 3987's ABNF with a wider ucschar, and none of its prose. */
export const LEIRI: Profile = escaping(`${EXCLUDED}\\0-\\x1F${XML_ABOVE_ASCII}`, RFC_3986);

export const leiri = /* @__PURE__ */ standardOf("leiri", LEIRI);
