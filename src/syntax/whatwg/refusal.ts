import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { FORBIDDEN_DOMAIN } from "./sets.js";

// Those that end the authority, or that the parser strips, or that may be part of a valid host are left to it.
const STRANGER = `(?![\\t\\n\\r#%/:?@[\\\\])[${FORBIDDEN_DOMAIN}]`;
const ESCAPED_STRANGER = "%(?:[01][\\da-f]|2[035f]|3[acef]|40|5[b-e]|7[cf])";
/** A letter or a digit follows, so that it is neither stripped nor composed with a mark. No "@" makes it userinfo. */
const FORBIDDEN_IN_HOST = new RegExp(
  `^https?://[\\w.-]*(?:${STRANGER}|${ESCAPED_STRANGER})\\w[^/?#@\\\\]*(?![^/?#])`,
  "i",
);

/** Whether the parser is sure to fail without a base. Most of what is no URL, such as a word or a path, has no colon. */
export function isRefused(input: string): boolean {
  return !input.includes(":") || (input.length <= MAX_SHORTCUT_LENGTH && FORBIDDEN_IN_HOST.test(input));
}
