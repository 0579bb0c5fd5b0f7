import { URI_LITERALS, widen } from "../core/char-set.js";
import { adviseOnIri } from "./iri-advice.js";
import { type Profile, standardOf } from "./profile.js";
import { RFC_3986 } from "./rfc3986.js";
import { IPRIVATE, UCSCHAR } from "./ucschar.js";

const literals = widen(URI_LITERALS, UCSCHAR);

/** RFC 3987 §2.2, IRI-reference. Resolution is that of URIs (§6.5). */
export const RFC_3987: Profile = {
  ...RFC_3986,
  grammar: { ...RFC_3986.grammar, literals: { ...literals, query: literals.query + IPRIVATE }, advice: [adviseOnIri] },
};

export const rfc3987 = standardOf("rfc3987", RFC_3987);
