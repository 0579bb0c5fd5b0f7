/**
 * The component object of uri-js and fast-uri. An absent component is undefined.
 *
 * @example
 * parse("https://[::1]:8/a"); // => { scheme: "https", host: "::1", port: 8, path: "/a", reference: "absolute" }
 */
export interface URIComponents {
  scheme?: string;
  userinfo?: string;
  /** An IPv6 address has no brackets. */
  host?: string;
  port?: number | string;
  path?: string;
  query?: string;
  fragment?: string;
  /** "same-document", "relative", "absolute" (no fragment) or "uri". */
  reference?: string;
  /** What is wrong with the input. The other fields are then a best effort. */
  error?: string;
  /** ws and wss have these in place of the path and query. */
  secure?: boolean;
  resourceName?: string;
  /** urn has these in place of the path. */
  nid?: string;
  nss?: string;
  uuid?: string;
  /** mailto has these in place of the path and query. */
  to?: string[];
  subject?: string;
  body?: string;
  headers?: Record<string, string>;
}

/**
 * The options of uri-js and fast-uri.
 *
 * @example
 * serialize({ scheme: "https", host: "xn--9ca.example", path: "/%C3%A9" }, { iri: true }); // => "https://é.example/é"
 */
export interface URIOptions {
  /** Treat the input as having this scheme. */
  scheme?: string;
  /** The kind of reference to insist on; or "suffix", for text without a scheme and its slashes. */
  reference?: string;
  /** When resolving, ignore a scheme that equals the base's (RFC 3986 §5.2.2). */
  tolerant?: boolean;
  /** When serializing, keep dot segments. */
  absolutePath?: boolean;
  /** Keep non-ASCII characters, and decode their escapes. */
  iri?: boolean;
  /** Keep non-ASCII characters. */
  unicodeSupport?: boolean;
  /** Treat the host as a domain name, whatever the scheme. */
  domainHost?: boolean;
  /** When serializing, write the path as it is given. */
  skipEscape?: boolean;
}
