import type { Report } from "../core/problem.js";
import { cut, matchEnd } from "../core/text.js";
import { escapeText } from "../percent/escape.js";
import type { Components } from "../uri/components.js";
import { parseHost } from "./host.js";
import { defaultPort, isSpecial, USERINFO } from "./sets.js";

const SPECIAL_AUTHORITY = /[^/\\?#]*/y;
const AUTHORITY = /[^/?#]*/y;
/** Nearly every host is in lower case and ends in a letter that no number has, and so is its own serialization. */
const PLAIN_DOMAIN = /^[a-z\d.-]*[g-wyz]$/;

/** Where the authority that begins at `start` ends. */
export function authorityEnd(text: string, start: number, scheme: string | null): number {
  return matchEnd(isSpecial(scheme) ? SPECIAL_AUTHORITY : AUTHORITY, text, start);
}

/** URL Standard §4.4, authority, host and port states. Sets those parts of `url`, or gives false. */
export function parseAuthority(url: Components, text: string, offset: number, report?: Report): boolean {
  const hostStart = text.includes("@") ? text.lastIndexOf("@") + 1 : 0;
  if (hostStart > 0) {
    report?.warning("invalid-credentials", offset, offset + hostStart, "the URL holds credentials");
    const [username, password] = cut(text.slice(0, hostStart - 1), ":");
    url.userinfo = userinfoOf(escapeText(username, USERINFO), escapeText(password ?? "", USERINFO));
  }

  const special = isSpecial(url.scheme);
  const hostEnd = findPortColon(text, hostStart);
  if (hostEnd === hostStart && (special || text !== "")) {
    report?.error("host-missing", offset + hostStart, offset + hostStart, "the host is missing");
    return false;
  }
  const host = text.slice(hostStart, hostEnd);
  url.host = !report && PLAIN_DOMAIN.test(host) ? host : parseHost(host, !special, offset + hostStart, report);
  if (url.host === null) return false;
  return hostEnd + 1 >= text.length || parsePort(url, text.slice(hostEnd + 1), offset + hostEnd + 1, report);
}

/** §4.5: empty credentials are not written. */
export function userinfoOf(username: string, password: string): string | null {
  return password === "" ? username || null : `${username}:${password}`;
}

/** The first colon outside brackets, or the end. */
export function findPortColon(text: string, start: number): number {
  let insideBrackets = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === ":" && !insideBrackets) return index;
    if (character === "[" || character === "]") insideBrackets = character === "[";
  }
  return text.length;
}

/** §4.4, port state, for a port that is not empty. Sets it in `url`, or gives false. */
export function parsePort(url: Components, text: string, start = 0, report?: Report): boolean {
  if (/\D/.test(text)) {
    report?.error("port-invalid", start, start + text.length, "the port may hold only digits");
    return false;
  }
  const port = Number(text);
  if (port > 0xffff) {
    report?.error("port-out-of-range", start, start + text.length, "the port is above 65535");
    return false;
  }
  url.port = String(port) === defaultPort(url.scheme) ? null : String(port);
  return true;
}
