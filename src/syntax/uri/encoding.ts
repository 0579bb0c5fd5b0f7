// Users do not see the methods, so without this any object with a name would pass for an `Encoding`.
declare const opaque: unique symbol;

/**
 * A charset of the Encoding Standard, as `encoding(label)` of `urikit/charsets` gives it.
 *
 * @example
 * parse("https://example.com/?q=é", { encoding: encoding("latin1") }).query; // => "q=%E9"
 */
export interface Encoding {
  /** The Encoding Standard's name, such as "Shift_JIS". */
  readonly name: string;
  readonly [opaque]: true;
  /**
   * URL Standard §1.3, percent-encode after encoding, with the special-query set.
   * @internal
   */
  encodeQuery(text: string): string;
  /**
   * Escapes each non-ASCII character as its bytes. Throws if the charset lacks one.
   * @internal
   */
  escapeNonAscii(text: string): string;
}

/**
 * Refuses a label in the place of its `Encoding`.
 * @internal
 */
export function requireEncoding(encoding: Encoding): Encoding {
  if (typeof encoding === "string")
    throw new TypeError('encoding must come from `encoding(label)` of "urikit/charsets"');
  return encoding;
}
