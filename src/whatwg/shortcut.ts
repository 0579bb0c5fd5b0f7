import { asciiOf } from "../core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { matchEnd } from "../core/text.js";
import { NORMAL_DOMAIN } from "../host/domain.js";
import { type Standard, Uri } from "../uri/uri.js";
import { FRAGMENT, PATH, SPECIAL_QUERY } from "./sets.js";

/** A slash that starts no dot segment, nor anything like one. */
const PLAIN_SLASH = "/(?!\\.|%2[eE])";

const ORIGIN = new RegExp(`https?://${NORMAL_DOMAIN}`, "y");
const SEGMENTS = new RegExp(`(?:${PLAIN_SLASH}[${asciiOf(PATH, "/\\")}]*)*`, "y");
const QUERY = new RegExp(`\\?[${SPECIAL_QUERY}]*`, "y");
const FRAGMENT_TO_END = new RegExp(`#[${FRAGMENT}]*$`, "y");

/** Reads an http(s) URL that is already as the parser would write it, and declines any other with null. */
export function parseNormal(standard: Standard, input: string): Uri | null {
  const { length } = input;
  const hostEnd = length > MAX_SHORTCUT_LENGTH ? 0 : matchEnd(ORIGIN, input, 0);
  if (hostEnd === 0) return null;
  const pathEnd = matchEnd(SEGMENTS, input, hostEnd);
  const queryEnd = pathEnd === length ? length : matchEnd(QUERY, input, pathEnd);
  if (pathEnd === hostEnd || (queryEnd < length && matchEnd(FRAGMENT_TO_END, input, queryEnd) < length)) return null;
  const schemeEnd = input.charCodeAt(4) === 0x3a ? 4 : 5;
  return new Uri(input, standard, schemeEnd, schemeEnd + 3, hostEnd, hostEnd, pathEnd, queryEnd);
}
