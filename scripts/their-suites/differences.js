const range = (first, last, step = 1) =>
  Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);

/** The assertions that fail, by kind, suite and file. docs/replace-a-package.md gives the reason for each kind. */
export const DIFFERENCES = {
  "A path that would read as a scheme or a host": {
    "uri-js": { tests: [174, 175] },
    "fast-uri": {
      "reserved-path-normalization": [37, 38, 39],
      serialize: [5, 6],
      "uri-js-compatibility": [59, 60],
      "uri-js": [174, 175],
    },
  },
  "An escape in a mailto field given to `serialize`": {
    "uri-js": { tests: [626, 627] },
    "fast-uri": { serialize: [56, 86], "uri-js": [277, 278] },
  },
  "A mailto's `path` given to `serialize`": { "fast-uri": { serialize: [88, 89] } },
  "A host or mail domain that resembles an IPv4 address": {
    "uri-js": { tests: [230, 241] },
    "fast-uri": { parse: [251, 252, 253, 254, 257] },
  },
  "An escape in a URN that is resolved": { "fast-uri": { "malformed-urn": [46] } },
  "A control character at the end": {
    "uri-js": { tests: [58, 66, 74, 82, 90] },
    "fast-uri": { parse: [57, 65, 73, 81, 89], "uri-js": [58, 66, 74, 82, 90] },
  },
  "`equal` on a malformed URI and itself": {
    "fast-uri": {
      equal: [5],
      "ipv6-validation": range(4, 100, 4),
      "scheme-validation": [...range(41, 50), 56],
      "malformed-urn": [20, 22, 24, 26, 28, 30],
    },
  },
  "Malformed input to `resolve` or `serialize`": {
    "fast-uri": {
      "ipv6-validation": range(101, 150),
      "scheme-validation": [51, 52, 54, 55],
      "malformed-percent": [20, 21],
      serialize: [44],
    },
  },
  "`%2E%2E` in `normalize`": { "fast-uri": { "reserved-path-normalization": [32] } },
  "An escape in a scheme": { "fast-uri": { "scheme-validation": [...range(7, 14), 25, 26, 53] } },
  "A Kelvin sign in a malformed IP literal": { "fast-uri": { "ipv6-validation": [78, 94] } },
  "Brackets in a mail domain": { "fast-uri": { serialize: [69, 80] } },
  "The prototype of a mailto's `headers`": { "fast-uri": { parse: [259, 260, 261] } },
};

/** The places of one kind in one suite, as `runFile` names them. */
export const placesOf = (files = {}) =>
  Object.entries(files).flatMap(([file, numbers]) => numbers.map((number) => `${file} ${number}`));
