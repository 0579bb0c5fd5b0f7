import type { Report } from "../../syntax/core/problem.js";
import type { Components } from "../../syntax/uri/components.js";
import type { Identifier } from "../../syntax/uri/identifier.js";

/**
 * The reader and writer of one scheme. Both throw a `UriError` that names the field at fault.
 *
 * @example
 * geo.format({ ...geo.parse("geo:48.2,16.37"), uncertainty: 50 }); // => "geo:48.2,16.37;u=50"
 */
export interface Scheme<Fields, Input> {
  /**
   * Splits the identifier at its delimiters, then decodes each field once. An absent field is null. As the URL Standard's
   * parser does, it drops spaces and controls at both ends, and tabs and line breaks anywhere. It tolerates unescaped
   * spaces and non-ASCII characters in free text.
   */
  parse(input: Identifier): Fields;
  /**
   * Builds an identifier, escaping each value so that it stays in its field. The result is an RFC 3986 URI, except for
   * ed2k's bars, an IPv6 literal as an xmpp domain, and a data media type with characters that URIs lack.
   *
   * Escaping cannot protect a name that is only `.` or `..`. http, file and ftp refuse such a name. The other schemes
   * write it as it is, and a browser may drop it.
   */
  format(fields: Input): string;
}

export interface Spelled {
  /**
   * The identifier itself, present only where the other fields would not give back an equivalent one, as when `%2C`
   * and `,` decode alike. `format` writes it for as long as the other fields are unchanged. If it has userinfo
   * it is not enumerable, so that copies and logs leave it out.
   *
   * Even with it, `format(parse(x))` is not equivalent to `x` where:
   * - an http URL has userinfo, which `format` never writes;
   * - the path of an http, ws or ftp URL has a bare backslash, which is data here and a slash to the URL Standard;
   * - a file URL hides its drive, as `file:/./c|/a` and `file:/%63|/a` do;
   * - a stray `%` stands just before an escape, as in `%%41`;
   * - a doi.org URL or a `urn:doi:` has a query or a fragment, since `doi.format` writes only the DOI.
   */
  written?: string;
}

/** A character of a decoded field that would change what a client sends. */
export interface Hazard {
  readonly name: string;
  readonly character: string;
  /** Where the field starts in the text, if the same character may stand harmlessly before it. */
  readonly from?: number;
}

/**
 * How one scheme is read. Its `parse` strips nothing and lets hazards through, so normal forms and `check` can use it.
 * It is apart from the `Writer`, so that a bundle which only reads can leave that out.
 */
export interface Reader<Fields, Input> {
  parse(input: string): Fields;
  /** The fields that go, decoded, into a line protocol or a header. They cannot hold CR, LF or NUL. */
  readonly sent?: readonly string[];
  /** A hazard that `sent` cannot describe. There is no `text` when the fields are being written. */
  hazard?(fields: Fields | Input, text?: string): Hazard | undefined;
}

export interface Writer<Fields, Input> {
  format(fields: Input): string;
  /** By which rules `format` must give back the same as `text`. Null where it needs no `written` for that. */
  equivalence(text: string, fields: Fields): Equivalence | null;
  /** How `written` is made safe to write, where the generic escaping would change its meaning. */
  asUri?(text: string): string;
}

/** One scheme's grammar, from which `schemeBy` makes its `Scheme`. */
export interface Definition<Fields, Input> extends Reader<Fields, Input>, Writer<Fields, Input> {}

export type GenericStep =
  "decode-unreserved" | "lowercase-host" | "remove-dot-segments" | "drop-default-port" | "add-root-path";

/** What a scheme says about which of its identifiers are the same (RFC 3986 §6.2.3). */
export interface Equivalence {
  readonly defaultPort?: number;
  /** The generic steps that would merge different identifiers of this scheme. */
  readonly skips?: readonly GenericStep[];
  /** The scheme's own normal form, given the generic one. It may throw `UriError`, and then that one stands. */
  readonly normalize?: (href: string, components: Components) => string;
  /** What to compare instead of the normal form, where that keeps something that does not tell two apart. */
  readonly key?: (href: string) => string;
}

/** Warnings on an identifier that the scheme's `parse` accepts. */
export type SchemeAdvice = (input: string, report: Report) => void;
