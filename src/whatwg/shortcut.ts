import { asciiOf } from "../core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { matchEnd } from "../core/text.js";
import { NORMAL_DOMAIN } from "../host/domain.js";
import { type Standard, Uri } from "../uri/uri.js";
import { FRAGMENT, PATH, SPECIAL_QUERY } from "./sets.js";

// A slash that starts no dot segment.
const SLASH = "/(?!(?:\\.|%2[eE]){1,2}(?![^/?#]))";
const ORIGIN = new RegExp(`https?://${NORMAL_DOMAIN}`, "y");
const SEGMENTS = new RegExp(`(?:${SLASH}[${asciiOf(PATH, "/\\")}]*)*`, "y");
const QUERY = new RegExp(`\\?[${SPECIAL_QUERY}]*`, "y");
const FRAGMENT_TO_END = new RegExp(`#[${FRAGMENT}]*$`, "y");
// The rest of a path, on which encodeURI and the path percent-encode set agree.
const ENCODABLE = `[${asciiOf(PATH, "/\\%[]|")}\\x80-\\uD7FF\\uE000-\\uFFFF]*`;
const ENCODABLE_TO_END = new RegExp(`${ENCODABLE}(?:${SLASH}${ENCODABLE})*$`, "y");

/**
 * Reads an http(s) URL whose host is in normal form and whose remainder needs little or nothing done, and declines any
 * other with null. Nineteen in twenty web URLs qualify, and take about a tenth of the general parser's time.
 */
export function parseWebUrl(standard: Standard, input: string): Uri | null {
  const hostEnd = input.length > MAX_SHORTCUT_LENGTH ? 0 : matchEnd(ORIGIN, input, 0);
  if (hostEnd === 0) return null;
  const schemeEnd = input.charCodeAt(4) === 0x3a ? 4 : 5;
  let href = input;
  let pathEnd = matchEnd(SEGMENTS, input, hostEnd);
  let queryEnd = pathEnd;
  if (pathEnd < input.length) {
    if (input.charCodeAt(pathEnd) < 0x80) {
      queryEnd = matchEnd(QUERY, input, pathEnd);
      if (queryEnd < input.length && matchEnd(FRAGMENT_TO_END, input, queryEnd) === queryEnd) return null;
    } else {
      if (matchEnd(ENCODABLE_TO_END, input, pathEnd) === pathEnd) return null;
      href = input.slice(0, pathEnd) + encodeURI(input.slice(pathEnd));
      pathEnd = queryEnd = href.length;
    }
  }
  if (pathEnd === hostEnd) {
    href = `${input.slice(0, hostEnd)}/${input.slice(hostEnd)}`;
    pathEnd++;
    queryEnd++;
  }
  return new Uri(href, standard, schemeEnd, schemeEnd + 3, hostEnd, hostEnd, pathEnd, queryEnd);
}
