import { type CharSet, PCT_ENCODED, URI_LITERALS } from "../../syntax/core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../../syntax/core/limits.js";
import { matchEnd } from "../../syntax/core/text.js";

function run(set: CharSet): string {
  return `[${set}]*(?:${PCT_ENCODED}[${set}]*)*`;
}

// No "--", so no Punycode; and the last label is letters, so this is no IPv4 address.
const ORIGIN = /https?:\/\/[a-z\d]+(?:[.-][a-z\d]+)*(?![^/?#])(?<=\.[a-z]+)/y;
const REMAINDER = new RegExp(`${run(URI_LITERALS.query)}(?:#${run(URI_LITERALS.fragment)})?`, "y");
// A host within this has no label, and no length, that DNS refuses.
const MAX_ORIGIN_LENGTH = "http://".length + 63;

/**
 * Whether this is an http(s) URL in which the URL Standard, RFC 3986, RFC 3987 and our advice find nothing at all.
 * It makes `check` on the web's URLs about twenty times as fast.
 */
export function isFlawless(text: string): boolean {
  const hostEnd = text.length > MAX_SHORTCUT_LENGTH ? 0 : matchEnd(ORIGIN, text, 0);
  return (
    hostEnd > 0 &&
    hostEnd <= MAX_ORIGIN_LENGTH &&
    matchEnd(REMAINDER, text, hostEnd) === text.length &&
    !text.includes("&amp;")
  );
}
