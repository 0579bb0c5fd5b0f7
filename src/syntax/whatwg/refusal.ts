import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";

const NO_SCHEME = "(?![\\0- ]*[a-z][a-z\\d+.\\t\\n\\r-]*:)";

// Faults of the authority under any scheme. A letter or a digit after a forbidden character shows that it is neither
// stripped nor composed with a mark.
const NO_HOST = ":|(?<=@)(?![^/?#])";
const BAD_IPV6 = "\\[[\\da-f:.]*[g-z]";
const BAD_CHARACTER = "[\\0 <>\\]^|]\\w";
const BAD_PORT = ":(?:\\d*[^\\d\\0- /?#@\\\\]|[1-9]\\d{5}|[7-9]\\d{4})";
const BAD_AUTHORITY = `(?:[^/?#\\\\]*@)??(?:${NO_HOST}|${BAD_IPV6}|[\\w.-]*(?:${BAD_CHARACTER}|${BAD_PORT}))`;

// Faults of the host under a special scheme.
const BAD_DOMAIN =
  "[\\w.-]*(?:[\\x01-\\x08\\v\\f\\x0E-\\x1F\\x7F]|%(?:[01][\\da-f]|2[035f]|3[acef]|40|5[b-e]|7[cf]))\\w";
const BAD_IPV4 = "(?=(?:\\d{1,4}\\.){3}\\d{1,4}(?![^:/?#]))(?:\\d{1,4}\\.){0,3}(?:25[6-9]|2[6-9]\\d|[3-9]\\d\\d)";

/** No "@" follows, which would make userinfo of the fault. */
const REST = "[^/?#@\\\\]*(?![^/?#])";

const REFUSED = new RegExp(
  `^(?:[a-z][a-z\\d+.-]*://${BAD_AUTHORITY}${REST}|https?://(?:$|(?:${BAD_IPV4}|${BAD_DOMAIN})${REST})|${NO_SCHEME})`,
  "i",
);

/** Whether the parser is sure to fail without a base. Most of what is no URL, such as a word or a path, has no colon. */
export function isRefused(input: string): boolean {
  return !input.includes(":") || (input.length <= MAX_SHORTCUT_LENGTH && REFUSED.test(input));
}
