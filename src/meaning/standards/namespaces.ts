import type { Report } from "../../syntax/core/problem.js";
import { regNameToAscii } from "../../syntax/idna/reg-name.js";
import { decodeLossily } from "../../syntax/percent/decode.js";
import { constrained, escaping, withGrammar } from "../../syntax/rfc/modifiers.js";
import { escapeToUri, type Profile } from "../../syntax/rfc/profile.js";
import { opaquePartStartsWell, RFC_2396 } from "../../syntax/rfc/rfc2396.js";
import { RFC_3986, rfc3986 } from "../../syntax/rfc/rfc3986.js";
import { startsOf } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { hostToAscii } from "./host-to-ascii.js";
import { UCS } from "./sets.js";

function warnOfEarlierEdition({ href }: Uri, report: Report): void {
  if (rfc3986.parse(href, null) === null)
    report.warning("earlier-edition", 0, href.length, "the first edition allows this, but the third cites RFC 3986");
}

/** Namespaces in XML 1.0 §2.1 and §2.3. The alias names no edition, so it accepts what the first or the third does. */
export const XML_NAMES_1_0: Profile = {
  ...withGrammar(RFC_3986, {
    ...RFC_2396.grammar,
    ipLiteral: RFC_3986.grammar.ipLiteral,
    constraints: [opaquePartStartsWell],
    advice: [...(RFC_2396.grammar.advice ?? []), warnOfEarlierEdition],
  }),
  comparison: "string",
};

/** RFC 3490 §4.1, steps 3 and 8. */
const STD3_LABEL = /^(?!-)[a-z\d-]{1,63}(?<!-)$/i;

function passesToAscii(uri: Uri, report?: Report): boolean {
  const { host } = uri;
  if (!host || host.startsWith("[")) return true;
  if (hostToAscii(uri, uri.href, report) === null) return false;
  // Punycode hides a hyphen at either end of a label.
  const hasOuterHyphen = /^-|-$|[.。．｡]-|-[.。．｡]/.test(decodeLossily(host));
  const labels = decodeLossily(regNameToAscii(host) ?? "")
    .replace(/\.$/, "")
    .split(".");
  if (!hasOuterHyphen && labels.every((label) => STD3_LABEL.test(label))) return true;
  const start = startsOf(uri).host;
  const message = "a label must come to 1 to 63 letters, digits and inner hyphens (RFC 3490 §4.1)";
  report?.error("domain-to-ASCII", start, start + host.length, message);
  return false;
}

/** Namespaces in XML 1.1, first edition, §9: the host goes through ToASCII, with UseSTD3ASCIIRules. */
export const XML_NAMES_1_1: Profile = {
  ...constrained(escaping(UCS, RFC_2396), passesToAscii),
  comparison: "string",
  toUri: (uri) => escapeToUri(hostToAscii(uri, uri.href) ?? uri),
};
