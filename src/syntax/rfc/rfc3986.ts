import { SCHEME, UNRESERVED, URI_LITERALS } from "../core/char-set.js";
import { isIPLiteral } from "../host/ip-literal.js";
import { type Profile, standardOf } from "./profile.js";
import { transformReference } from "./resolve.js";

/** RFC 3986 Appendix A, URI-reference. */
export const RFC_3986: Profile = {
  grammar: { scheme: SCHEME, literals: URI_LITERALS, ipLiteral: isIPLiteral },
  unreserved: UNRESERVED,
  resolve: transformReference,
};

export const rfc3986 = standardOf("rfc3986", RFC_3986);
