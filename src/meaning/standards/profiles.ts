import { NON_ASCII } from "../../syntax/core/char-set.js";
import { EXCLUDED, LEIRI } from "../../syntax/rfc/leiri.js";
import { constrained, escaping, withGrammar, withoutFragment } from "../../syntax/rfc/modifiers.js";
import { escapeToUri, type Profile } from "../../syntax/rfc/profile.js";
import { BARE_2396, RFC_2396 } from "../../syntax/rfc/rfc2396.js";
import { RFC_3986 } from "../../syntax/rfc/rfc3986.js";
import { IPRIVATE, RFC_3987 } from "../../syntax/rfc/rfc3987.js";
import type { StandardId } from "../../syntax/uri/standard-id.js";
import { ANY_URI_1_0, ANY_URI_1_1 } from "./any-uri.js";
import { hostToAscii } from "./host-to-ascii.js";
import { OPC } from "./opc.js";
import { RFC_1738 } from "./rfc1738.js";
import { RFC_2068 } from "./rfc2068.js";
import { UCS, WIDE, XML_WIDE } from "./sets.js";
import { X509 } from "./x509.js";
import { XTM } from "./xtm.js";

const WIDE_2396 = escaping(WIDE, RFC_2396);
const { literals } = WIDE_2396.grammar;
const ABSOLUTE_IRI: Profile = { ...RFC_3987, absolute: true };

/** Every standard that the scanner reads besides RFC 3986 and RFC 3987. docs/standards.md has the sources. */
export const PROFILES: Partial<Record<StandardId, Profile>> = {
  rfc1738: RFC_1738,
  rfc2396: RFC_2396,
  "http-rfc2068": RFC_2068,
  leiri: LEIRI,
  "xml-system-id": withoutFragment(escaping(XML_WIDE, RFC_3986)),
  xlink: escaping(XML_WIDE, BARE_2396),
  "anyuri-1.0": ANY_URI_1_0,
  "anyuri-1.1": ANY_URI_1_1,
  "rdf-2004": {
    ...escaping(`${EXCLUDED}\\xA0-\\uD7FF\\uE000-\\u{10FFFF}`, BARE_2396),
    absolute: true,
    comparison: "string",
  },
  "xml-names-1.1": {
    ...constrained(escaping(UCS, RFC_2396), (uri, report) => hostToAscii(uri, uri.href, report) !== null),
    comparison: "string",
    toUri: (uri) => escapeToUri(hostToAscii(uri, uri.href) ?? uri),
  },
  xinclude: withoutFragment(escaping(EXCLUDED + UCS, RFC_2396)),
  xpointer: withGrammar(WIDE_2396, { literals: { ...literals, fragment: `${literals.fragment}#` } }),
  "webcgm-1": escaping(NON_ASCII, BARE_2396),
  "webcgm-2": escaping(`${EXCLUDED}${UCS}${IPRIVATE}%`, RFC_3986),
  html4: { ...BARE_2396, recover: (input, encoding) => encoding.escapeNonAscii(input) },
  "xtm-2.0": XTM,
  opc: OPC,
  x509: X509,

  // The aliases that differ from the profile that they are listed under.
  "xml-1.0-1e-e66": escaping(NON_ASCII, RFC_2396),
  "xml-1.0-2e": withoutFragment(WIDE_2396),
  "xml-1.0-3e": withoutFragment(WIDE_2396),
  "xml-1.1-1e": withoutFragment(WIDE_2396),
  rif: ABSOLUTE_IRI,
  sparql: ABSOLUTE_IRI,
  "rdb-direct-mapping": ABSOLUTE_IRI,
};
