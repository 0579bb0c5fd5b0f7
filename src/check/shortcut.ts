import { type CharSet, PCT_ENCODED, URI_LITERALS } from "../core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";

function run(set: CharSet): string {
  return `[${set}]*(?:${PCT_ENCODED}[${set}]*)*`;
}

// Labels that DNS allows, without "--", so no Punycode; the last starts with a letter, so this is no IPv4 address.
const LABEL = "[a-z\\d]{1,20}(?:-[a-z\\d]{1,13}){0,3}";
const DOMAIN = `(?=[^/?#]{1,253}(?![^/?#]))(?:${LABEL}\\.)+[a-z]{1,63}`;
const FLAWLESS = new RegExp(
  `^https?://${DOMAIN}(?:[/?]${run(URI_LITERALS.query)})?(?:#${run(URI_LITERALS.fragment)})?$`,
);

/** Whether this is an http(s) URL in which the URL Standard, RFC 3986, RFC 3987 and our advice find nothing at all. */
export function isFlawless(text: string): boolean {
  return text.length <= MAX_SHORTCUT_LENGTH && FLAWLESS.test(text);
}
