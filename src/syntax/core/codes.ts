/**
 * The code of a problem (docs/reference/problems.md). Codes are stable, and later releases may add to them.
 *
 * @example
 * const code: ProblemCode = "port-invalid";
 * check("http://example.com:8o80/")[0].code === code; // => true
 */
// biome-ignore format: by section of the manual
export type ProblemCode =
  // Any standard
  | "not-a-string" | "too-long" | "invalid-base" | "scheme-missing" | "port-invalid" | "host-too-long"
  | "domain-to-ASCII" | "mixed-script-host" | "look-alike-host" | "misleading-character" | "entity-in-query"
  | "surrounding-text"
  // The RFCs and the standards built on them
  | "earlier-edition" | "invalid-scheme" | "invalid-character" | "invalid-percent-encoding" | "invalid-ip-literal" | "lone-surrogate"
  | "private-use-character" | "bidi-formatting-character" | "scheme-specific-part-missing" | "scheme-grammar"
  | "fragment-not-allowed" | "host-not-qualified" | "escape-in-host" | "bidi-control" | "bidi-mixed-direction"
  | "bidi-edge" | "not-nfc" | "not-nfkc"
  // The URL Standard
  | "missing-scheme-non-relative-URL" | "special-scheme-missing-following-solidus" | "invalid-URL-unit"
  | "invalid-reverse-solidus" | "invalid-credentials" | "host-missing" | "host-invalid-code-point"
  | "domain-percent-encoded" | "port-out-of-range" | "file-invalid-Windows-drive-letter"
  | "file-invalid-Windows-drive-letter-host" | "IPv4-empty-part" | "IPv4-too-few-parts" | "IPv4-non-decimal-part"
  | "IPv4-out-of-range-part" | "IPv4-too-many-parts" | "IPv4-non-numeric-part" | "IPv6-unclosed"
  | "IPv6-invalid-compression" | "IPv6-multiple-compression" | "IPv6-too-many-pieces" | "IPv6-too-few-pieces"
  | "IPv6-invalid-code-point" | "IPv6-piece-leading-zero" | "IPv4-in-IPv6-too-many-pieces"
  | "IPv4-in-IPv6-invalid-code-point" | "IPv4-in-IPv6-out-of-range-part" | "IPv4-in-IPv6-too-few-parts"
  // Schemes
  | "field-missing" | "field-invalid" | "password-in-url" | "userinfo-deprecated" | "parameter-order"
  | "field-unsafe" | "field-irregular" | "wrong-check-digit" | "no-path" | "invalid-path"
  // Thrown by other operations
  | "unknown-standard" | "unknown-charset" | "unknown-component" | "unknown-level" | "unknown-platform"
  | "unknown-rule" | "unknown-choice" | "idna-unavailable" | "impossible-edit" | "invalid-utf-8"
  | "undecodable-escape" | "unencodable-character" | "not-robots-txt" | "FORG0002" | "FONS0005"
  // Web addresses, templates and CURIEs
  | "scheme-not-allowed" | "host-not-allowed" | "host-ambiguous" | "invalid-literal" | "expression-unclosed"
  | "operator-reserved" | "invalid-variable" | "invalid-prefix" | "invalid-value" | "invalid-curie" | "unknown-prefix"
  // Rows of a list
  | "identifier-missing" | "row-too-wide" | "row-malformed" | "tab-or-line-break" | "not-a-url" | "not-a-number" | "target-invalid" | "stray-quote" | "invalid-json" | "link-unresolved" | "term-unclosed";
