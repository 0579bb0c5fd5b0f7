const range = (first, last, step = 1) =>
  Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);

/** The assertions that fail, by kind, suite and file. docs/replace-a-package.md has the count of each kind. */
export const DIFFERENCES = {
  // Both packages escape the ":" or "/", which makes it another character (RFC 3986 §2.2). urikit puts "./" or "/."
  // first.
  "A path that would read as a scheme or a host": {
    "uri-js": { tests: [174, 175] },
    "fast-uri": {
      "reserved-path-normalization": [37, 38, 39],
      serialize: [5, 6],
      "uri-js-compatibility": [59, 60],
      "uri-js": [174, 175],
    },
  },
  // Their `parse` decodes an address, yet their `serialize` takes it as escaped, so a%2541@b comes back as aA@b. urikit
  // takes every field as data.
  "An escape in a mailto field given to `serialize`": {
    "uri-js": { tests: [626, 627] },
    "fast-uri": { serialize: [56, 86], "uri-js": [277, 278] },
  },
  // Both packages drop the path. urikit escapes it, unless `to` replaces it.
  "A mailto's `path` given to `serialize`": { "fast-uri": { serialize: [88, 89] } },
  // uri-js rewrites a host with leading zeros, and fast-uri a short one. Both are names (RFC 3986 §3.2.2).
  "A host or mail domain that resembles an IPv4 address": {
    "uri-js": { tests: [230, 241] },
    "fast-uri": { parse: [251, 252, 253, 254, 257] },
  },
  // Both packages decode the escape, against RFC 8141 §3.1.
  "An escape in a URN that is resolved": { "fast-uri": { "malformed-urn": [46] } },
  // `error` reports it, as in fast-uri 4.2, since browsers strip what `parse` escapes. The suite of 4.1 expects no
  // error.
  "A control character at the end": {
    "uri-js": { tests: [58, 66, 74, 82, 90] },
    "fast-uri": { parse: [57, 65, 73, 81, 89], "uri-js": [58, 66, 74, 82, 90] },
  },
  // Identical strings are equivalent (RFC 3986 §6.2.1), as in uri-js.
  "`equal` on a malformed URI and itself": {
    "fast-uri": {
      equal: [5],
      "ipv6-validation": range(4, 100, 4),
      "scheme-validation": [...range(41, 50), 56],
      "malformed-urn": [20, 22, 24, 26, 28, 30],
    },
  },
  // fast-uri throws, which code written for uri-js does not expect.
  "Malformed input to `resolve` or `serialize`": {
    "fast-uri": {
      "ipv6-validation": range(101, 150),
      "scheme-validation": [51, 52, 54, 55],
      "malformed-percent": [20, 21],
      serialize: [44],
    },
  },
  // It equals ".." (RFC 3986 §2.3), as in uri-js and in browsers.
  "`%2E%2E` in `normalize`": { "fast-uri": { "reserved-path-normalization": [32] } },
  // fast-uri reads ht%74ps: as https:. A scheme has no escapes (RFC 3986 §3.1), so urikit reports an error.
  "An escape in a scheme": { "fast-uri": { "scheme-validation": [...range(7, 14), 25, 26, 53] } },
  // Both report an error. urikit leaves the sign in `host`, where fast-uri writes "k".
  "A Kelvin sign in a malformed IP literal": { "fast-uri": { "ipv6-validation": [78, 94] } },
  // A path cannot hold brackets unescaped (RFC 3986 §3.3), so urikit escapes them, as uri-js does.
  "Brackets in a mail domain": { "fast-uri": { serialize: [69, 80] } },
  // As in uri-js it is a plain object, so that `headers.hasOwnProperty` works.
  "The prototype of a mailto's `headers`": { "fast-uri": { parse: [259, 260, 261] } },
};

/** The places of one kind in one suite, as `runFile` names them. */
export const placesOf = (files = {}) =>
  Object.entries(files).flatMap(([file, numbers]) => numbers.map((number) => `${file} ${number}`));
