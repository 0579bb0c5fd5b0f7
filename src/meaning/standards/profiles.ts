import { NON_ASCII } from "../../syntax/core/char-set.js";
import { EXCLUDED, LEIRI } from "../../syntax/rfc/leiri.js";
import { escaping, withGrammar, withoutFragment } from "../../syntax/rfc/modifiers.js";
import type { Profile } from "../../syntax/rfc/profile.js";
import { BARE_2396, RFC_2396 } from "../../syntax/rfc/rfc2396.js";
import { RFC_3986 } from "../../syntax/rfc/rfc3986.js";
import { RFC_3987 } from "../../syntax/rfc/rfc3987.js";
import { IPRIVATE } from "../../syntax/rfc/ucschar.js";
import type { StandardId } from "../../syntax/uri/standard-id.js";
import { ANY_URI_1_0, ANY_URI_1_1 } from "./any-uri.js";
import { XML_NAMES_1_0, XML_NAMES_1_1 } from "./namespaces.js";
import { OPC } from "./opc.js";
import { RFC_1738 } from "./rfc1738.js";
import { RFC_2068 } from "./rfc2068.js";
import { UCS, WIDE, XML_WIDE } from "./sets.js";
import { X509 } from "./x509.js";
import { XTM } from "./xtm.js";

const WIDE_2396 = escaping(WIDE, RFC_2396);
const { literals } = WIDE_2396.grammar;
/** RDF 1.1 Concepts §3.2, Namespaces in XML §2.3, and XPath's `eq`: equal only as strings. */
const NAME: Profile = { ...RFC_3987, comparison: "string" };
const ABSOLUTE_NAME: Profile = { ...NAME, absolute: true };
/** XML Schema 1.0 resolves nothing, and what was built on it after RFC 3986 resolves by that. */
const LATER_ANY_URI: Profile = { ...ANY_URI_1_0, resolve: RFC_3986.resolve };
/** RFC 3275 §4.3.3.1: the brackets of RFC 2732 are permitted. */
const XML_SIGNATURE = escaping(XML_WIDE, RFC_2396);

/** The standards that are built from their data when first named. docs/standards.md has the sources. */
export const PROFILES: Partial<Record<StandardId, Profile>> = {
  rfc1738: RFC_1738,
  rfc2396: RFC_2396,
  "http-rfc2068": RFC_2068,
  leiri: LEIRI,
  "xml-system-id": withoutFragment(escaping(XML_WIDE, RFC_3986)),
  // XLink 1.0 and RDF 2004 leave brackets unescaped for RFC 2732's sake, but take their grammar from RFC 2396 alone.
  // urikit follows the grammar, so http://[::1]/ is invalid under both.
  xlink: escaping(XML_WIDE, BARE_2396),
  "anyuri-1.0": ANY_URI_1_0,
  "anyuri-1.1": ANY_URI_1_1,
  "rdf-2004": {
    ...escaping(`${EXCLUDED}\\xA0-\\uD7FF\\uE000-\\u{10FFFF}`, BARE_2396),
    absolute: true,
    comparison: "string",
  },
  "xml-names-1.1": XML_NAMES_1_1,
  xinclude: withoutFragment(escaping(EXCLUDED + UCS, RFC_2396)),
  xpointer: withGrammar(WIDE_2396, { literals: { ...literals, fragment: `${literals.fragment}#` } }),
  "webcgm-1": escaping(NON_ASCII, BARE_2396),
  "webcgm-2": escaping(`${EXCLUDED}${UCS}${IPRIVATE}%`, RFC_3986),
  html4: { ...BARE_2396, recover: (input, encoding) => encoding.escapeNonAscii(input) },
  "xtm-2.0": XTM,
  opc: OPC,
  x509: X509,

  // The aliases that accept other text than the profile that they are listed under.
  "xml-names-1.0": XML_NAMES_1_0,
  "xml-signature": XML_SIGNATURE,
  "xml-encryption": XML_SIGNATURE,
  // Its own example of a range has "->".
  "akoma-ntoso": escaping(">", RFC_3987),
  "xml-1.0-1e-e66": escaping(NON_ASCII, RFC_2396),
  "xml-1.0-2e": withoutFragment(WIDE_2396),
  "xml-1.0-3e": withoutFragment(WIDE_2396),
  "xml-1.1-1e": withoutFragment(WIDE_2396),
  rif: ABSOLUTE_NAME,
  sparql: ABSOLUTE_NAME,
  "rdb-direct-mapping": ABSOLUTE_NAME,
};

const each = (ids: readonly StandardId[], profile: Profile): [StandardId, Profile][] => ids.map((id) => [id, profile]);

/** The aliases that accept what their profile does, and so go by its id, but resolve or compare in another way. */
export const VARIANTS: ReadonlyMap<StandardId, Profile> = new Map([
  ...each(["xpath", "xquery", "xdm", "xml-names-1.1-2e", "json-ld", "rdfa", "grddl", "web-annotation"], NAME),
  ...each(["xslt-2.0", "xslt-3.0", "xpath-functions", "sparql-results"], { ...LATER_ANY_URI, comparison: "string" }),
  ...each(["wsdl-2.0", "xpl", "xhtml-m12n-1.1", "emma", "inkml", "pls", "ssml-1.1"], LATER_ANY_URI),
]);
