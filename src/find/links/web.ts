import { isNormalUrl } from "../../meaning/normalize/shortcut.js";
import { MAX_LENGTH } from "../../syntax/core/limits.js";
import { matchEnd, trimEnd } from "../../syntax/core/text.js";
import { recompose } from "../../syntax/uri/components.js";
import { parseUrl } from "../../syntax/whatwg/parser.js";
import { type Candidate, passOver, type Search } from "./candidate.js";
import { hasSoundLabels, hasTopLevelDomain, nameAt, nameStart, runEnd } from "./domain.js";
import { emphasisAt, isTarget, surroundingsAt } from "./markup.js";
import { isHeadOfName, isRemote, isTailOfName, restOfAuthority, wordEnd } from "./other-names.js";
import { LINK_EMAIL } from "./properties.js";
import { hostAt, symbolNameEnd } from "./symbols.js";
import { linkEnd } from "./termination.js";
import { asciiTailStart, runsIn, UNSPACED } from "./unspaced.js";

/** These top-level domains are far more often the extensions of files. */
const FILE_NAME = /^(?!www\.)[^.]+\.(?:md|py|sh|zip|mov)$/i;
const IP_LITERAL = /\[[\da-f:.]{2,45}\]/iy;
// A root dot belongs to the link only if more of the link follows.
const AFTER_HOST = /(?:\.(?=[/?#]|:\d))?(?::\d{1,5}(?!\d))?/y;
// Once an unspaced script resumes, an "@" belongs to an address further on in the sentence.
const USERINFO = new RegExp(
  `[${UNSPACED}]{0,64}(?:[\\w.%:+~!$&*=;-]|(?![${UNSPACED}\\w])[\\p{L}\\p{M}]){0,256}@(?=[^\\s@])`,
  "uy",
);
const REST_OF_LOCAL_PART = new RegExp(`(?![/?#]|[^\\0-\\x7F])[${LINK_EMAIL}]{0,64}@`, "uy");

/** The `href` that `parse` would give. It makes no `Uri`, which would bring all its methods into a bundle. */
export function webHref(text: string): string | undefined {
  if (isNormalUrl(text)) return text;
  const url = text.length <= MAX_LENGTH ? parseUrl(text, null) : null;
  return url === null ? undefined : recompose(url);
}

/** `linkEnd`, minding the quotes and Markdown marks around the link. */
export function endOf(
  search: Search,
  start: number,
  restStart: number,
  tailoring = search.isTailored ? { textRanIn: runsIn(search.text, start) } : undefined,
): number {
  const { text } = search;
  const end = linkEnd(text, restStart, tailoring, surroundingsAt(text, start));
  if (end - 2 > restStart && text.startsWith("-->", end - 2)) return end - 2;
  return restStart + trimEnd(text.slice(restStart, end), emphasisAt(text, start)).length;
}

/** Where a link ends whose host ends at `hostEnd`. */
export function endAfterHost(search: Search, start: number, hostEnd: number): number {
  const restStart = matchEnd(AFTER_HOST, search.text, hostEnd);
  const end = /[/?#]/.test(search.text.charAt(restStart)) ? endOf(search, start, restStart) : restStart;
  // As in "example.com.?", where nothing of the link followed after all.
  return end === hostEnd + 1 && restStart === end ? hostEnd : end;
}

/** An http(s) URL whose host starts at `hostStart`. UTS #58 takes none with userinfo, which can disguise the host. */
export function webUrlAt(search: Search, start: number, hostStart: number): Candidate {
  const { text, isTailored } = search;
  const afterUserinfo = matchEnd(USERINFO, text, hostStart);
  const literalEnd = text[afterUserinfo] === "[" ? matchEnd(IP_LITERAL, text, afterUserinfo) : afterUserinfo;
  const host =
    literalEnd > afterUserinfo ? text.slice(afterUserinfo, literalEnd) : hostAt(text, afterUserinfo, isTailored);
  const hostEnd = afterUserinfo + host.length;
  const rest = restOfAuthority(text, hostEnd);
  if (rest > hostEnd && !hasTopLevelDomain(host)) return passOver(wordEnd(text, rest));
  if (isHeadOfName(text, host, hostEnd))
    return passOver(Math.max(wordEnd(text, hostStart), symbolNameEnd(text, hostEnd)));
  const end = endAfterHost(search, start, hostEnd);
  if (afterUserinfo > hostStart || !(literalEnd > afterUserinfo || hasSoundLabels(host)))
    return passOver(Math.max(end, runEnd(text, hostStart)));
  return { kind: "urls", start, end, href: webHref(text.slice(start, end)) };
}

/** A domain without a scheme, around the dot at `dot`. */
export function bareDomainAt(search: Search, dot: number): Candidate | undefined {
  const { text, isTailored, floor } = search;
  let start = nameStart(text, dot, floor);
  // In running prose a wide dot is a full stop, so a name that has one must be set off by spaces.
  const needsSpaces = isTailored && text[dot] !== ".";
  if (needsSpaces && text[start - 1] !== " ") return undefined;
  // An ellipsis, a dash, a Markdown mark or the end of an emoji may lead up to it.
  start += /^(?:.*\.\.)?(?:[._-]|\uFE0F)*/.exec(text.slice(start, dot))?.[0].length ?? 0;
  let name = nameAt(text, start, isTailored);
  const nameEnd = start + name.length;
  if (nameEnd <= dot || (needsSpaces && text[nameEnd] !== " " && text[nameEnd] !== "/")) return undefined;
  // What goes on to "@" is a local part, and will be met there.
  if (matchEnd(REST_OF_LOCAL_PART, text, nameEnd) > nameEnd) return undefined;
  if (text[nameEnd] === ":" && text.startsWith("//", nameEnd + 1)) return undefined;
  if (!hasTopLevelDomain(name)) return passOver(text[dot] === "." ? runEnd(text, dot) : dot + 1);

  if (isTailored) {
    start += asciiTailStart(name);
    name = text.slice(start, nameEnd);
  }
  if (isTailOfName(text, start) || !hasTopLevelDomain(name) || !hasSoundLabels(name)) return passOver(nameEnd);
  if (isHeadOfName(text, name, nameEnd)) return passOver(wordEnd(text, nameEnd));
  const end = endAfterHost(search, start, nameEnd);
  if (end === nameEnd && isRemote(text, end)) return passOver(wordEnd(text, end));
  if (isTarget(text, start)) return passOver(end);
  // A port, a query or a fragment says nothing, as in "setup.py:12" and "README.md#usage".
  const isFile = isTailored && FILE_NAME.test(name) && !/^[^?#]*\//.test(text.slice(nameEnd, end));
  return { kind: isFile ? "files" : "domains", start, end, href: webHref(`https://${text.slice(start, end)}`) };
}
