import { type Candidate, isAt, type Search } from "./candidate.js";
import { isTarget } from "./markup.js";
import { isRemote } from "./other-names.js";
import { isBeforeSymbol } from "./symbols.js";
import { endAfterHost, webHref } from "./web.js";

// RFC 3986 §3.2.2, dec-octet. Other spellings of an address are, in text, more likely a number or a version.
const OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

/** A bare IPv4 address, or an IPv6 address in brackets, that is no part of a longer word. */
export const ADDRESS = `(?<![\\w./\\\\@-])(?:${OCTET}(?:\\.${OCTET}){3}(?![\\w@]|[.-]\\w)|\\[[\\dA-Fa-f]{0,4}:[\\dA-Fa-f]{0,4}:[\\dA-Fa-f:.]{1,40}\\])`;
const PREFIX_LENGTH = /\/\d\d?(?![\w/%-]|\.\w)/y;

/** It gets http, since an address seldom has a certificate. A network, such as 10.0.0.0/8, is no link. */
export function addressAt(search: Search, start: number, hostEnd: number): Candidate {
  const { text, floor } = search;
  const end = endAfterHost(search, start, hostEnd);
  const isLink =
    start >= floor &&
    !isAt(PREFIX_LENGTH, text, hostEnd) &&
    !isBeforeSymbol(text, text.slice(start, hostEnd), hostEnd) &&
    !isTarget(text, start) &&
    !(end === hostEnd && isRemote(text, end));
  return { kind: "ips", start, end, href: isLink ? webHref(`http://${text.slice(start, end)}`) : undefined };
}
