import { errorIn } from "../../syntax/core/error.js";
import type { Components } from "../../syntax/uri/components.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { schemeOf, split } from "../../syntax/uri/split.js";
import { cid } from "./cid.js";
import { data } from "./data.js";
import { doi } from "./doi.js";
import { ed2k } from "./ed2k.js";
import { boundedText } from "./field.js";
import { file } from "./file.js";
import { ftp } from "./ftp.js";
import { geo } from "./geo.js";
import { gopher } from "./gopher.js";
import { http, https } from "./http.js";
import { irc, ircs } from "./irc.js";
import { ldap } from "./ldap.js";
import { magnet } from "./magnet.js";
import { mailto } from "./mailto.js";
import { mid } from "./mid.js";
import { news } from "./news.js";
import { nntp } from "./nntp.js";
import { pack } from "./pack.js";
import { prospero } from "./prospero.js";
import { tel } from "./tel.js";
import { telnet } from "./telnet.js";
import { urn } from "./urn.js";
import { wais } from "./wais.js";
import { ws, wss } from "./ws.js";
import { xmpp } from "./xmpp.js";

// biome-ignore format: a list
const SCHEMES = {
  http, https, ws, wss, ftp, gopher, nntp, news, telnet, wais, prospero, mailto, file, irc,
  ircs, ed2k, ldap, tel, urn, doi, xmpp, cid, mid, pack, data, magnet, geo,
};

type KnownFields = ReturnType<(typeof SCHEMES)[keyof typeof SCHEMES]["parse"]>;

// TypeScript has no type for "any other string", and `string` here would stop the union from narrowing.
declare enum UnlistedScheme {
  Any = "unlisted",
}

/**
 * The generic components, still escaped, of a scheme that has no reader here.
 *
 * @example
 * parseScheme("Git+SSH://example.com/a").scheme; // => "git+ssh"
 */
export interface GenericFields extends Components {
  /** In lower case. To compare it with a name that is not listed, widen it: `String(fields.scheme)`. */
  scheme: UnlistedScheme;
}

/**
 * What `parseScheme` gives: a union that narrows on `scheme`.
 *
 * @example
 * const fields: SchemeFields = parseScheme("tel:+1-816-555-1212");
 * fields.scheme === "tel" && fields.number; // => "+18165551212"
 */
export type SchemeFields = KnownFields | GenericFields;

/** The reader of a scheme, by its name in lower case. */
export function schemeNamed(name: string): { parse(input: string): KnownFields } | undefined {
  return Object.hasOwn(SCHEMES, name) ? SCHEMES[name as keyof typeof SCHEMES] : undefined;
}

/** The reader for an identifier, if there is one. */
export function schemeFor(input: string): ReturnType<typeof schemeNamed> {
  return /^info:doi\//i.test(input) ? doi : schemeNamed(schemeOf(input)?.toLowerCase() ?? "");
}

/**
 * Reads an identifier by its own scheme's rules. A DOI spelled as `urn:doi:` or as a URL is read as that scheme; use
 * `doi.parse` for the name.
 *
 * @example
 * const fields = parseScheme("mailto:a@example.com?cc=b@example.com");
 * fields.scheme === "mailto" && fields.cc; // => ["b@example.com"]
 */
export function parseScheme(identifier: Identifier): SchemeFields {
  const input = boundedText(identifier);
  const scheme = schemeOf(input)?.toLowerCase();
  if (scheme === undefined) throw errorIn(input, "field-missing", 'the field "scheme" is missing');
  return schemeFor(input)?.parse(input) ?? { ...split(input), scheme: scheme as GenericFields["scheme"] };
}
