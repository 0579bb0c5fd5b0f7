import { hasPunycodeLabel, isHostname } from "../syntax/host/domain.js";
import { isIPv6Address } from "../syntax/host/ip-literal.js";
import { isIPv4Address } from "../syntax/host/ipv4.js";
import { isIdnaName } from "../syntax/idna/idna2008.js";
import { rfc3986 } from "../syntax/rfc/rfc3986.js";
import { rfc3987 } from "../syntax/rfc/rfc3987.js";
import { parseTemplate } from "../syntax/template/grammar.js";
import { read } from "../syntax/uri/read.js";
import type { Standard } from "../syntax/uri/uri.js";
import { parse, resolve, serialize } from "./uri-js.js";
import type { URIComponents } from "./uri-js-types.js";

/**
 * For Ajv's option of this name.
 *
 * @example
 * uriResolver.resolve("#", "#/definitions/a b"); // => "#/definitions/a%20b"
 */
export const uriResolver: {
  parse(uri: string): URIComponents;
  serialize(components: URIComponents): string;
  resolve(base: string, reference: string): string;
} = { parse, serialize, resolve };

type FormatName =
  "uri" | "uri-reference" | "iri" | "iri-reference" | "uri-template" | "hostname" | "idn-hostname" | "ipv4" | "ipv6";

function validUnder(standard: Standard, absolute: boolean): (text: string) => boolean {
  const options = { absolute };
  return (text) => read(standard, text, options) !== null;
}

/**
 * JSON Schema's formats for identifiers and hosts (Validation §7.3.3 to §7.3.6), for Ajv's option of this name.
 *
 * - `uri` is RFC 3986 and `iri` is RFC 3987. Both need a scheme, unlike `uri-reference` and `iri-reference`.
 * - `uri-template` is RFC 6570 at level 4. Unlike its ABNF, it allows `'` in a literal and refuses the reserved operators.
 * - `hostname` is RFC 1123, and an `xn--` label must be valid under IDNA2008.
 * - `idn-hostname` is IDNA2008, after UTS #46 has mapped case and width.
 * - `ipv4` and `ipv6` are addresses as RFC 3986 writes them, without brackets or a zone.
 *
 * @example
 * [formats.iri("https://例え.テスト/"), formats.hostname("xn--X")]; // => [true, false]
 */
export const formats: Readonly<Record<FormatName, (text: string) => boolean>> = Object.freeze({
  uri: validUnder(rfc3986, true),
  "uri-reference": validUnder(rfc3986, false),
  iri: validUnder(rfc3987, true),
  "iri-reference": validUnder(rfc3987, false),
  "uri-template": (text) => parseTemplate(text).kind === "template",
  hostname: (text) => isHostname(text) && (!hasPunycodeLabel(text) || isIdnaName(text)),
  "idn-hostname": (text) => (isHostname(text) && !text.includes("--")) || isIdnaName(text),
  ipv4: isIPv4Address,
  ipv6: isIPv6Address,
});
