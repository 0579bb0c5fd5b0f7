import { type CharSet, NON_ASCII } from "../../syntax/core/char-set.js";
import { EXCLUDED, XML_ABOVE_ASCII } from "../../syntax/rfc/leiri.js";
import { UCSCHAR } from "../../syntax/rfc/ucschar.js";

/** Everything that XLink 1.0 §5.4, and the standards that copied it, escape. */
export const WIDE: CharSet = `${EXCLUDED}\\0-\\x1F\\x7F${NON_ASCII}`;
/** Those of them that an XML document can hold. */
export const XML_WIDE: CharSet = `${EXCLUDED}\\t\\n\\r${XML_ABOVE_ASCII}`;
/** RFC 3987's ucschar as its ABNF has it, bidi formatting characters included. */
export const UCS: CharSet = `${UCSCHAR}\\u200E\\u200F\\u202A-\\u202E`;
