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
  /** Only where the zone in `host` starts with "25", which `serialize` would otherwise take for an escaped "%". */
  ipv6Zone?: string;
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
  /** mailto has these in place of the path and query. They are decoded, and header names ignore case (RFC 6068 §2). */
  to?: string[];
  subject?: string;
  body?: string;
  /** A plain object, so look up an untrusted name with `Object.hasOwn`. */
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
  /** Treat a URN as being in this namespace. */
  nid?: string;
}

/**
 * An entry of `SCHEMES`. Its functions change the components in place, and what they return is not used.
 *
 * @example
 * const handler: URISchemeHandler = { scheme: "git", domainHost: true };
 * SCHEMES.git = handler;
 * parse("git://é.example/").host; // => "xn--9ca.example"
 * delete SCHEMES.git;
 */
export interface URISchemeHandler<
  Fields extends URIComponents = URIComponents,
  Options extends URIOptions = URIOptions,
> {
  scheme: string;
  /** Runs after the generic parser. */
  parse?(components: Fields, options: Options): unknown;
  /** Runs before the generic serializer, on a copy of the components. */
  serialize?(components: Fields, options: Options): unknown;
  /** Like the option of this name, for every URI of the scheme. */
  domainHost?: boolean;
  /** The host is not converted to Punycode. */
  unicodeSupport?: boolean;
  /** Dot segments are kept. */
  absolutePath?: boolean;
  /** The handler's `parse` gets the path as it was written, and its escapes are never decoded. */
  skipNormalize?: boolean;
}
