import { matchEnd, trimEnd } from "../core/text.js";
import { read } from "../uri/read.js";
import { whatwg } from "../whatwg/standard.js";
import { type Candidate, passOver, type Search, tailoringAt } from "./candidate.js";
import { hasSoundLabels, hasTopLevelDomain, hostAt, nameAt, nameStart, runEnd } from "./domain.js";
import { LINK_EMAIL } from "./properties.js";
import { linkEnd } from "./termination.js";
import { asciiTailStart, runsIn } from "./unspaced.js";

const IP_LITERAL = /\[[\da-f:.]{2,45}\]/iy;
// A root dot belongs to the link only if more of the link follows.
const AFTER_HOST = /(?:\.(?=[/?#]|:\d))?(?::\d{1,5}(?!\d))?/y;
const USERINFO = /[\w.%:+~!$&*=;-]{0,256}@(?=[^\s@])/y;
const REST_OF_LOCAL_PART = new RegExp(`(?![/?#]|[^\\0-\\x7F])[${LINK_EMAIL}]{0,64}@`, "uy");

export function webHref(text: string): string | undefined {
  return read(whatwg, text, {})?.href;
}

/** `linkEnd`, minding the quotes and Markdown marks that open just before the link. */
export function endOf(
  search: Search,
  start: number,
  restStart: number,
  tailoring = tailoringAt(search, start),
): number {
  const { text } = search;
  const opener = text.charAt(start - 1);
  const end = linkEnd(text, restStart, tailoring, opener === '"' || opener === "`" ? opener : undefined);
  if (opener !== "*" && opener !== "_" && opener !== "~") return end;
  return restStart + trimEnd(text.slice(restStart, end), opener).length;
}

/** Where a link ends whose host ends at `hostEnd`. */
function endAfterHost(search: Search, start: number, hostEnd: number): number {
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
  const end = endAfterHost(search, start, afterUserinfo + host.length);
  if (afterUserinfo > hostStart || !(literalEnd > afterUserinfo || hasSoundLabels(host)))
    return passOver(Math.max(end, runEnd(text, hostStart)));
  return { kind: "urls", start, end, href: webHref(text.slice(start, end)) };
}

/** A domain without a scheme, around the dot at `dot`. */
export function bareDomainAt(search: Search, dot: number): Candidate | undefined {
  const { text, isTailored, floor } = search;
  let start = nameStart(text, dot, floor);
  // An ellipsis, a dash or a Markdown mark may lead up to it.
  start += /^(?:.*\.\.)?[._-]*/.exec(text.slice(start, dot))?.[0].length ?? 0;
  let name = nameAt(text, start, isTailored);
  const nameEnd = start + name.length;
  if (nameEnd <= dot) return undefined;
  // What goes on to "@" is a local part, and will be met there.
  if (matchEnd(REST_OF_LOCAL_PART, text, nameEnd) > nameEnd) return undefined;
  if (text[nameEnd] === ":" && text.startsWith("//", nameEnd + 1)) return undefined;
  if (!hasTopLevelDomain(name)) return passOver(text[dot] === "." ? runEnd(text, dot) : dot + 1);

  if (isTailored) {
    start += asciiTailStart(name);
    name = text.slice(start, nameEnd);
    // In running prose a wide dot is a full stop.
    if (text[dot] !== "." && (runsIn(text, start) || /[^\s/]/.test(text.charAt(nameEnd)))) return undefined;
  }
  // After one of these it is a file name or a handle.
  if (/[/\\@]/.test(text.charAt(start - 1)) || !hasTopLevelDomain(name) || !hasSoundLabels(name))
    return passOver(nameEnd);
  const end = endAfterHost(search, start, nameEnd);
  return { kind: "domains", start, end, href: webHref(`https://${text.slice(start, end)}`) };
}
