import { trimEnd } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { recompose } from "../../syntax/uri/components.js";
import { definitionOf, schemeBy } from "./definition.js";
import { type Field, open, type Shape } from "./field.js";
import { breakIn } from "./hazard.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { readPort, readServer, splitAuthority, writeOptionalServer, writePort } from "./server.js";
import { type Draft, escapeValue, optional, required, shaped } from "./write.js";

/**
 * RFC 4516 §2, with the defaults of §3 filled in.
 *
 * @example
 * ldap.parse("ldap:///o=Example??sub?(cn=A%20B)").filter; // => "(cn=A B)"
 */
export interface LdapFields extends Spelled {
  scheme: "ldap";
  /** Null means a server that the client knows. */
  host: string | null;
  port: number;
  dn: string;
  /** None means all user attributes. */
  attributes: string[];
  scope: "base" | "one" | "sub";
  filter: string;
  /** A client must refuse the URL if it lacks a critical one. */
  extensions: { type: string; value: string | null; critical: boolean }[];
}

const PORT = 389;
const SCOPE: Shape = { pattern: /^(?:base|one|sub)$/i, expected: "base, one or sub" };
const EVERYTHING = "(objectClass=*)";

/** §2: the host is that of RFC 3986, which may be empty even before a port. */
function readOptionalServer(authority: Field): Pick<LdapFields, "host" | "port"> {
  const [host, port] = authority.cut(":");
  return host.text === "" ? { host: null, port: port?.text ? readPort(port) : PORT } : readServer(authority, PORT);
}

function readExtension(field: Field): LdapFields["extensions"][number] {
  const critical = field.text.startsWith("!");
  const [type, value] = field.slice(critical ? 1 : 0).cut("=");
  return {
    type: type.required("extensions").decode("extensions"),
    value: value?.decode("extensions") ?? null,
    critical,
  };
}

export const ldapReader: Reader<LdapFields, Draft<LdapFields>> = {
  sent: ["dn", "attributes", "filter"],
  // §2.1: the extensions alone may hold a NUL.
  hazard: ({ extensions }) =>
    breakIn(
      "extensions",
      extensions?.map(({ type, value }) => [type, value?.replaceAll("\0", "")]),
    ),
  parse(input) {
    const [authority, path] = splitAuthority(open(input, "ldap").body);
    const [dn, attributes, scope, filter, extensions, surplus] = path?.split("?") ?? [];
    surplus?.refuse("extensions", 'must have its "?" escaped');
    return {
      scheme: "ldap",
      ...readOptionalServer(authority),
      dn: dn?.decode("dn") ?? "",
      attributes: attributes?.items(",").map((attribute) => attribute.decode("attributes")) ?? [],
      scope: (scope?.text ? scope.matching("scope", SCOPE).toLowerCase() : "base") as LdapFields["scope"],
      filter: filter?.decode("filter") || EVERYTHING,
      extensions: extensions?.items(",").map(readExtension) ?? [],
    };
  },
};

export const ldapDefinition = /* @__PURE__ */ definitionOf(ldapReader, {
  equivalence: () => ldapEquivalence,
  format(fields) {
    const { dn = "", attributes = [], scope = "base", filter = EVERYTHING, extensions = [] } = fields;
    const parts = [
      escapeValue(dn),
      attributes.map((attribute) => escapeValue(required("attributes", attribute), ",")).join(","),
      scope === "base" ? "" : shaped("scope", scope, SCOPE),
      filter === EVERYTHING ? "" : escapeValue(filter),
      extensions
        .map(
          ({ type, value, critical }) =>
            (critical ? "!" : "") + escapeValue(required("extensions", type), "!,=") + optional("=", value, ","),
        )
        .join(","),
    ];
    const { host, port } = fields;
    const server = !host && port != null && port !== PORT ? writePort(port) : writeOptionalServer(fields, PORT);
    return `ldap://${server}/${trimEnd(parts.join("?"), "?")}`;
  },
});

/**
 * LDAP URLs, in which each `?` is a delimiter.
 *
 * @example
 * ldap.format({ host: "example.com", dn: "c=GB", scope: "one" }); // => "ldap://example.com/c=GB??one"
 */
export const ldap: Scheme<LdapFields, Draft<LdapFields>> = /* @__PURE__ */ schemeBy(ldapDefinition);

export const ldapEquivalence: Equivalence = {
  defaultPort: PORT,
  skips: ["remove-dot-segments"],
  // §3: a default is the same written or not.
  normalize(href, components) {
    const { scope } = ldapReader.parse(href);
    const [attributes = "", , filter = "", extensions = ""] = (components.query ?? "").split("?");
    const isEverything = decodeReadable(filter).toLowerCase() === EVERYTHING.toLowerCase();
    const query = [attributes, scope === "base" ? "" : scope, isEverything ? "" : filter, extensions].join("?");
    return recompose({ ...components, query: trimEnd(query, "?") || null });
  },
};
