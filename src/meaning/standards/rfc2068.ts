import { ALPHA, type CharSet, chars, DIGIT } from "../../syntax/core/char-set.js";
import { escapeByte } from "../../syntax/percent/escape.js";
import type { Profile } from "../../syntax/rfc/profile.js";
import { recompose } from "../../syntax/uri/components.js";
import { mapEscapable } from "../../syntax/uri/escape.js";
import { rfc1808 } from "./rfc1808.js";

// RFC 2068 §3.2.1: national, less "~", which later URIs allow
const NATIONAL: CharSet = `${chars("{}|\\^[]`")}\\x80-\\xFF`;
const NATIONAL_OCTET = new RegExp(`[${NATIONAL}]`, "g");
// unreserved = ALPHA / DIGIT / safe / extra / national
const URI_UNRESERVED: CharSet = `${ALPHA}${DIGIT}$\\-_.!*'(),~`;

/** §3.2.3 makes a national octet equal to its escape. */
function escapeNational(text: string): string {
  return text.replace(NATIONAL_OCTET, (octet) => escapeByte(octet.charCodeAt(0)));
}

/** HTTP/1.1 of 1997. It is defined over octets, so U+0080 to U+00FF stand for the bytes of those values. */
export const RFC_2068: Profile = {
  ...rfc1808(URI_UNRESERVED + NATIONAL),
  unreserved: URI_UNRESERVED,
  // Brackets are national here, so they do not make a host an IP literal.
  toUri: (uri) => recompose({ ...mapEscapable(uri, escapeNational), host: uri.host && escapeNational(uri.host) }),
};
