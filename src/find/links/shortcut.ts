import { matchEnd } from "../../syntax/core/text.js";
import type { Candidate, Search } from "./candidate.js";
import { webHref } from "./web.js";

/** No letter makes the scheme a longer one, and no "<" or "<URL:" delimits the link. */
const SCHEME = /(?<=(?<![A-Za-z<]|:\s{0,8})https?):\/\//.source;
/** Its labels are sound, and it is within the length that DNS allows. */
const HOST = /(?:[a-z\d][a-z\d-]{0,39}(?<!-)\.){1,5}[a-z]{2,24}/.source;
/** It has no bracket, quote or separator of links, and does not end in punctuation or a mark of emphasis. */
const REST = /\/~?[\w%+$/.=&?#:!-]*(?<![.?:!_~])/.source;
const PLAIN_URL = new RegExp(`${SCHEME}${HOST}(?:${REST})?(?![^\\t\\n\\r ])`, "y");

/**
 * The http(s) URL whose scheme ends at `colon`, if it is plain and runs to white space or to the end of the text. Undefined
 * declines. It makes `findLinks` on a list of the web's URLs about three times as fast.
 */
export function plainUrlAt({ text, floor, schemes }: Search, colon: number): Candidate | undefined {
  const start = colon - (text[colon - 1] === "s" ? "https" : "http").length;
  const end = start < floor || schemes.length > 0 ? colon : matchEnd(PLAIN_URL, text, colon);
  return end === colon ? undefined : { kind: "urls", start, end, href: webHref(text.slice(start, end)) };
}
