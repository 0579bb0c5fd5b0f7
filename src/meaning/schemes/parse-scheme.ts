import { errorIn } from "../../syntax/core/error.js";
import type { Components } from "../../syntax/uri/components.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { schemeOf, split } from "../../syntax/uri/split.js";
import { type CidFields, cidDefinition } from "./cid.js";
import { type DataFields, dataDefinition } from "./data.js";
import { fieldsBy, readStripped } from "./definition.js";
import { type DoiFields, doiDefinition } from "./doi.js";
import { type Ed2kFileFields, type Ed2kServerFields, type Ed2kServerListFields, ed2kDefinition } from "./ed2k.js";
import { type FileFields, fileDefinition } from "./file.js";
import { type FtpFields, ftpDefinition } from "./ftp.js";
import { type GeoFields, geoDefinition } from "./geo.js";
import { type GopherFields, gopherDefinition } from "./gopher.js";
import { type HttpFields, httpDefinition } from "./http.js";
import { type IrcFields, ircDefinition } from "./irc.js";
import { type LdapFields, ldapDefinition } from "./ldap.js";
import { type MagnetFields, magnetDefinition } from "./magnet.js";
import { type MailtoFields, mailtoDefinition } from "./mailto.js";
import { type MidFields, midDefinition } from "./mid.js";
import { type NewsFields, newsDefinition } from "./news.js";
import { type NntpFields, nntpDefinition } from "./nntp.js";
import { type PackFields, packDefinition } from "./pack.js";
import { type ProsperoFields, prosperoDefinition } from "./prospero.js";
import { grammarNameOf, type SchemeName } from "./readers.js";
import type { Definition } from "./scheme.js";
import { type TelFields, telDefinition } from "./tel.js";
import { type TelnetFields, telnetDefinition } from "./telnet.js";
import { type UrnFields, urnDefinition } from "./urn.js";
import { type WaisFields, waisDefinition } from "./wais.js";
import { type WsFields, wsDefinition } from "./ws.js";
import { type XmppFields, xmppDefinition } from "./xmpp.js";

// biome-ignore format: a list
type KnownFields =
  | CidFields | DataFields | DoiFields | Ed2kFileFields | Ed2kServerFields | Ed2kServerListFields | FileFields
  | FtpFields | GeoFields | GopherFields | HttpFields | IrcFields | LdapFields | MagnetFields | MailtoFields
  | MidFields | NewsFields | NntpFields | PackFields | ProsperoFields | TelFields | TelnetFields | UrnFields
  | WaisFields | WsFields | XmppFields;

const SCHEMES: Readonly<Record<SchemeName, Definition<KnownFields, never>>> = {
  http: httpDefinition,
  https: httpDefinition,
  ws: wsDefinition,
  wss: wsDefinition,
  ftp: ftpDefinition,
  gopher: gopherDefinition,
  nntp: nntpDefinition,
  news: newsDefinition,
  telnet: telnetDefinition,
  wais: waisDefinition,
  prospero: prosperoDefinition,
  mailto: mailtoDefinition,
  file: fileDefinition,
  irc: ircDefinition,
  ircs: ircDefinition,
  ed2k: ed2kDefinition,
  ldap: ldapDefinition,
  tel: telDefinition,
  urn: urnDefinition,
  doi: doiDefinition,
  xmpp: xmppDefinition,
  cid: cidDefinition,
  mid: midDefinition,
  pack: packDefinition,
  data: dataDefinition,
  magnet: magnetDefinition,
  geo: geoDefinition,
};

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

/** The grammar for an identifier, if there is one. Its `parse` gives even fields that are not safe to send. */
function definitionFor(input: string): Definition<KnownFields, never> | undefined {
  const name = grammarNameOf(input);
  return Object.hasOwn(SCHEMES, name) ? SCHEMES[name as SchemeName] : undefined;
}

/** The reader for an identifier, if there is one. */
export function schemeFor(input: string): { parse(input: string): KnownFields } | undefined {
  const definition = definitionFor(input);
  return definition && { parse: (text) => fieldsBy(definition, text) };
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
  return readStripped(identifier, (input) => {
    const scheme = schemeOf(input)?.toLowerCase();
    if (scheme === undefined) throw errorIn(input, "field-missing", 'the field "scheme" is missing');
    return schemeFor(input)?.parse(input) ?? { ...split(input), scheme: scheme as GenericFields["scheme"] };
  });
}
