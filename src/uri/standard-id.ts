/**
 * A definition of "URL", "URI" or "IRI" (docs/standards.md).
 *
 * @example
 * const standard: StandardId = "rfc3986";
 * isValid("/a?b[1]", { standard }); // => false
 */
export type StandardId = "whatwg" | "rfc3986" | "rfc3987";
