import type { StandardId } from "../../syntax/uri/standard-id.js";

/**
 * One definition of "URL", "URI" or "IRI".
 *
 * @example
 * standards.find(({ aliases }) => aliases.includes("json-ld"))?.id; // => "rfc3987"
 */
export interface StandardInfo {
  readonly id: StandardId;
  readonly title: string;
  /** Specifications that use this definition, a few with a small change. Each is a value of `standard` too. */
  readonly aliases: readonly StandardId[];
  readonly link: string;
}

function describe(id: StandardId, title: string, link: string, aliases: StandardId[] = []): StandardInfo {
  return Object.freeze({ id, title, aliases: Object.freeze(aliases), link });
}

/**
 * The definitions that `standard` can name.
 *
 * @example
 * standards.length; // => 23
 */
// biome-ignore format: a table
export const standards: readonly StandardInfo[] = Object.freeze([
  describe("whatwg", "URL Standard", "https://url.spec.whatwg.org/", ["html5"]),
  describe("rfc3986", "RFC 3986 URI reference", "https://www.rfc-editor.org/rfc/rfc3986", ["iodef-2"]),
  describe("rfc3987", "RFC 3987 IRI reference", "https://www.rfc-editor.org/rfc/rfc3987", [
    "xpath", "xquery", "xdm", "atompub", "svg-1.1-2e", "svg-tiny-1.2", "xml-names-1.1-2e", "smil", "ccxml", "grddl",
    "json-ld", "xhtml2", "xframes", "xbl2", "html5-draft", "charmod", "odf-anyiri", "web-annotation", "rdfa",
    "its-2.0", "widgets", "akoma-ntoso", "rif", "sparql", "rdb-direct-mapping",
  ]),
  describe("rfc1738", "RFC 1738 URL, with RFC 1808", "https://www.rfc-editor.org/rfc/rfc1738"),
  describe("rfc2396", "RFC 2396 URI reference, with RFC 2732", "https://www.rfc-editor.org/rfc/rfc2396", [
    "iodef-1", "xhtml-m12n-1.0", "xml-events", "cellml", "http-rfc2616", "xml-names-1.0", "p3p", "xop",
  ]),
  describe("http-rfc2068", "HTTP/1.1 URI of RFC 2068", "https://www.rfc-editor.org/rfc/rfc2068"),
  describe("leiri", "Legacy extended IRI", "https://www.w3.org/TR/leiri/", ["xml-base-2e", "xlink-1.1", "mathml", "xscd"]),
  describe("xml-system-id", "XML 1.0 system identifier", "https://www.w3.org/TR/xml/", [
    "xml-1.0-4e", "xml-1.0-5e", "xml-1.1-2e", "xinclude-2e",
  ]),
  describe("xlink", "XLink 1.0 href", "https://www.w3.org/TR/2001/REC-xlink-20010627/", [
    "xml-base-1e", "xml-signature", "xml-encryption", "xml-catalogs", "svg-1.0", "svg-1.1",
  ]),
  describe("anyuri-1.0", "XML Schema 1.0 anyURI", "https://www.w3.org/TR/xmlschema-2/", [
    "xml-1.0-2e", "xml-1.0-3e", "xml-1.1-1e", "xslt-3.0", "xpath-functions", "relax-ng", "uddi", "wsdl-2.0",
    "xslt-2.0", "xpl", "xhtml-m12n-1.1", "sparql-results", "emma", "inkml", "pls", "ssml-1.1",
  ]),
  describe("anyuri-1.1", "XML Schema 1.1 anyURI", "https://www.w3.org/TR/xmlschema11-2/", ["media-ontology", "dom-3"]),
  describe("rdf-2004", "RDF URI reference of 2004", "https://www.w3.org/TR/2004/REC-rdf-concepts-20040210/", ["rdf-xml", "r2rml"]),
  describe("xml-names-1.1", "Namespaces in XML 1.1, first edition", "https://www.w3.org/TR/2004/REC-xml-names11-20040204/"),
  describe("xinclude", "XInclude 1.0 href, first edition", "https://www.w3.org/TR/xinclude/"),
  describe("xpointer", "XPointer Framework", "https://www.w3.org/TR/xptr-framework/"),
  describe("webcgm-1", "WebCGM 1.0", "https://www.w3.org/TR/REC-WebCGM/", ["xml-1.0-1e", "xml-1.0-1e-e66", "rdf-1999"]),
  describe("webcgm-2", "WebCGM 2.0", "https://www.w3.org/TR/webcgm20/"),
  describe("html4", "HTML 4.01 URI", "https://www.w3.org/TR/html401/"),
  describe("xtm-2.0", "XML Topic Maps 2.0 href", "https://www.isotopicmaps.org/sam/sam-xtm/"),
  describe("opc", "Open Packaging Conventions part reference", "https://ecma-international.org/publications-and-standards/standards/ecma-376/"),
  describe("x509", "X.509 certificate URI", "https://www.rfc-editor.org/rfc/rfc5280"),
  describe("html5-2008", "HTML 5 valid URL, draft of 2008", "https://github.com/whatwg/html/blob/c1880dfa/source"),
  describe("xmpp-rfc4622", "XMPP IRI of RFC 4622", "https://www.rfc-editor.org/rfc/rfc4622"),
]);
