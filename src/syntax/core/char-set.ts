/** A set of code points, written as the inside of a regex class in Unicode mode. Sets unite with `+`. */
export type CharSet = string;

/** The set of exactly these ASCII characters. */
export function chars(list: string): CharSet {
  return list.replace(/[\\\]^[-]/g, "\\$&");
}

/** The ASCII members of a set, less the characters of `except`. */
export function asciiOf(set: CharSet, except = ""): CharSet {
  const ascii = String.fromCharCode(...Array(128).keys());
  return chars(ascii.replace(new RegExp(`[^${set}]|[${chars(except)}]`, "gu"), ""));
}

// RFC 5234 Appendix B.1
export const ALPHA: CharSet = "A-Za-z";
export const DIGIT: CharSet = "0-9";
export const HEXDIG: CharSet = "0-9A-Fa-f";

export const PRINTABLE_ASCII: CharSet = " -~";
export const NON_ASCII: CharSet = "\\x80-\\uD7FF\\uE000-\\u{10FFFF}";

// RFC 3986 §2.3: unreserved = ALPHA / DIGIT / "-" / "." / "_" / "~"
export const UNRESERVED: CharSet = `${ALPHA}${DIGIT}\\-._~`;
// RFC 3986 §2.2: sub-delims = "!" / "$" / "&" / "'" / "(" / ")" / "*" / "+" / "," / ";" / "="
export const SUB_DELIMS: CharSet = "!$&'()*+,;=";
// RFC 3986 §3.3: pchar = unreserved / pct-encoded / sub-delims / ":" / "@"
export const PCHAR: CharSet = `${UNRESERVED}${SUB_DELIMS}:@`;

// RFC 3986 §2.1: pct-encoded = "%" HEXDIG HEXDIG
export const PCT_ENCODED = `%[${HEXDIG}][${HEXDIG}]`;
// RFC 3986 §3.1: scheme = ALPHA *( ALPHA / DIGIT / "+" / "-" / "." )
export const SCHEME = `[${ALPHA}][${ALPHA}${DIGIT}+\\-.]*`;

/** What each component may hold without escaping. */
export type Literals = Readonly<Record<"userinfo" | "host" | "path" | "query" | "fragment", CharSet>>;

/** RFC 3986 §3.2 to §3.5. */
export const URI_LITERALS: Literals = {
  userinfo: `${UNRESERVED}${SUB_DELIMS}:`,
  host: UNRESERVED + SUB_DELIMS,
  path: `${PCHAR}/`,
  query: `${PCHAR}/?`,
  fragment: `${PCHAR}/?`,
};

/** Allows `extra` wherever an escape is allowed. */
export function widen({ userinfo, host, path, query, fragment }: Literals, extra: CharSet): Literals {
  return {
    userinfo: userinfo + extra,
    host: host + extra,
    path: path + extra,
    query: query + extra,
    fragment: fragment + extra,
  };
}
