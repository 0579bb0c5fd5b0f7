import { mailtoReader, writeAddresses } from "../../meaning/schemes/mailto.js";
import { orUndefined } from "../../syntax/core/error.js";
import { matchEnd } from "../../syntax/core/text.js";
import { parseHost } from "../../syntax/whatwg/host.js";
import { type Candidate, passOver, type Search } from "./candidate.js";
import { hasSoundLabels, hasTopLevelDomain, nameAt } from "./domain.js";
import { isHeadOfName, isRemote, wordEnd } from "./other-names.js";
import { LINK_EMAIL } from "./properties.js";
import { cutsHost, symbolNameEnd } from "./symbols.js";
import { asciiTailStart } from "./unspaced.js";
import { endOf, webHref } from "./web.js";

// RFC 5321 §4.5.3.1.1
const MAX_LOCAL_PART = 64;
const LOCAL_PART = new RegExp(`(?<=([${LINK_EMAIL}]{0,${4 * MAX_LOCAL_PART}}))`, "uy");
const MORE_RECIPIENTS = /(?:,[\w.%+-]{1,64}@[a-z\d.-]{1,253}[a-z]){0,64}/iy;
/** What a log, a command or a record puts before an address: a key, or other fields. */
const FIELD_NAME = /^(?:.*[?&]|--)?[a-z_]{1,32}=(?=\w[^=]*$)|^[\w.|-]*\|(?=\w)|^\/(?=\w)/i;
const SCHEME = "mailto:";

function isSoundLocalPart(local: string): boolean {
  return local.length <= MAX_LOCAL_PART && !local.split(".").includes("");
}

/** An e-mail address, or a mailto URL, around the "@" at `at`. If the local part is unsound, its domain is no link either. */
export function emailAt(search: Search, at: number): Candidate | undefined {
  const { text, isTailored, floor } = search;
  const domain = nameAt(text, at + 1, isTailored);
  const end = at + 1 + domain.length;
  if (domain === "") return undefined;
  if (isRemote(text, end) || isHeadOfName(text, domain, end))
    return passOver(Math.max(wordEnd(text, end), symbolNameEnd(text, end)));

  LOCAL_PART.lastIndex = at;
  let start = Math.max(floor, at - (LOCAL_PART.exec(text)?.[1]?.length ?? 0));
  if (isTailored) start += asciiTailStart(text.slice(start, at));
  // In code and logs, a quoted address follows its name, as in to='a@example.com'.
  if (text[end] === "'") start = Math.max(start, start + text.slice(start, at).indexOf("='") + 1);
  if (!/mailto:$/i.test(text.slice(Math.max(0, start - SCHEME.length), start)))
    start += FIELD_NAME.exec(text.slice(start, at))?.[0].length ?? 0;
  // A quote or a Markdown mark that closes after the address opened before it.
  while (start < at && text[start] === text[end] && /['`*_~|]/.test(text.charAt(start))) start++;
  const local = text.slice(start, at);
  if (local === "git" && /^:\w/.test(text.slice(end, end + 2))) return passOver(wordEnd(text, end));
  const hasScheme = start - SCHEME.length >= floor && text.slice(start - SCHEME.length, start).toLowerCase() === SCHEME;

  // As in "@name@social.example".
  const isHandle = text[start - 1] === "@";
  const isPassword = !hasScheme && text[start - 1] === ":" && /^:\d/.test(text.slice(end, end + 2));
  const isSound = !isHandle && !isPassword && isSoundLocalPart(local) && domain.includes(".") && hasSoundLabels(domain);
  const host = isSound && (hasScheme || hasTopLevelDomain(domain)) ? parseHost(domain, false) : null;
  if (host === null) return passOver(end);
  if (hasScheme) return mailtoUrl(search, start - SCHEME.length, matchEnd(MORE_RECIPIENTS, text, end));
  return { kind: "emails", start, end, href: orUndefined(() => SCHEME + writeAddresses([`${local}@${host}`], "to")) };
}

/** A mailto URL whose recipients end at `recipientsEnd`, with its headers. */
export function mailtoUrl(search: Search, start: number, recipientsEnd: number): Candidate {
  const end = search.text[recipientsEnd] === "?" ? endOf(search, start, recipientsEnd) : recipientsEnd;
  if (cutsHost(search.text, start + SCHEME.length - 1, end)) return passOver(end);
  const written = search.text.slice(start, end);
  const fields = written.length > SCHEME.length && orUndefined(() => mailtoReader.parse(written));
  const isSafe = fields && !mailtoReader.hazard?.(fields, written);
  return { kind: "urls", start, end, href: isSafe ? webHref(written) : undefined };
}
