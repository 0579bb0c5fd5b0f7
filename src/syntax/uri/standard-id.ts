/**
 * A definition of "URL", "URI" or "IRI", or the alias of a specification that uses one (docs/standards.md).
 * `auto` is the URL Standard, except for the schemes that it would damage.
 *
 * @example
 * const standard: StandardId = "rfc3986";
 * isValid("/a?b[1]", { standard }); // => false
 */
export type StandardId = ProfileId | AliasId | "auto";

// biome-ignore format: one name to a line would run to pages
type ProfileId =
  | "whatwg" | "rfc3986" | "rfc3987" | "rfc1738" | "rfc2396" | "http-rfc2068" | "leiri" | "xml-system-id"
  | "xlink" | "anyuri-1.0" | "anyuri-1.1" | "rdf-2004" | "xml-names-1.1" | "xinclude" | "xpointer" | "webcgm-1"
  | "webcgm-2" | "html4" | "xtm-2.0" | "opc" | "x509" | "html5-2008" | "xmpp-rfc4622";

// biome-ignore format: as above
type AliasId =
  | "html5" | "iodef-2" | "xpath" | "xquery" | "xdm" | "atompub" | "svg-1.1-2e" | "svg-tiny-1.2"
  | "xml-names-1.1-2e" | "smil" | "ccxml" | "grddl" | "json-ld" | "xhtml2" | "xframes" | "xbl2" | "html5-draft"
  | "charmod" | "odf-anyiri" | "web-annotation" | "rdfa" | "its-2.0" | "widgets" | "akoma-ntoso" | "rif"
  | "sparql" | "rdb-direct-mapping" | "iodef-1" | "xhtml-m12n-1.0" | "xml-events" | "cellml" | "http-rfc2616"
  | "xml-names-1.0" | "p3p" | "xop" | "xml-base-2e" | "xlink-1.1" | "mathml" | "xscd" | "xml-1.0-4e"
  | "xml-1.0-5e" | "xml-1.1-2e" | "xinclude-2e" | "xml-base-1e" | "xml-signature" | "xml-encryption"
  | "xml-catalogs" | "svg-1.0" | "svg-1.1" | "xml-1.0-2e" | "xml-1.0-3e" | "xml-1.1-1e" | "xslt-3.0"
  | "xpath-functions" | "relax-ng" | "uddi" | "wsdl-2.0" | "xslt-2.0" | "xpl" | "xhtml-m12n-1.1"
  | "sparql-results" | "emma" | "inkml" | "pls" | "ssml-1.1" | "media-ontology" | "dom-3" | "rdf-xml" | "r2rml"
  | "xml-1.0-1e" | "xml-1.0-1e-e66" | "rdf-1999";

/** Whether the shortcuts for plain http(s) URLs speak for a standard. The older ones differ on what is allowed. */
export function hasShortcut({ id }: { id: StandardId }): boolean {
  return id === "whatwg" || id === "auto" || id === "rfc3987" || id === "rfc3986";
}
