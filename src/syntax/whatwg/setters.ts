import { cut } from "../core/text.js";
import { escapeText } from "../percent/escape.js";
import type { Components } from "../uri/components.js";
import { schemeOf } from "../uri/split.js";
import { authorityEnd, findPortColon, parsePort, userinfoOf } from "./authority.js";
import { parseHost } from "./host.js";
import { appendPath, hasOpaquePath } from "./path.js";
import { encodeFragment, encodeQuery } from "./query.js";
import { defaultPort, isSpecial, USERINFO } from "./sets.js";
import { removeTabsAndNewlines } from "./strip.js";

// URL Standard §6.1: the parser's states under a state override. Each changes `url` in place, or silently does not.

export type Setter = (url: Components, value: string) => void;

/** §4.2, cannot have a username/password/port. */
function isBare({ scheme, host }: Components): boolean {
  return !host || scheme === "file";
}

export function credentialsOf({ userinfo }: Components): [username: string, password: string] {
  const [username, password] = cut(userinfo ?? "", ":");
  return [username, password ?? ""];
}

export const setProtocol: Setter = (url, value) => {
  const scheme = schemeOf(`${removeTabsAndNewlines(value)}:`)?.toLowerCase();
  if (scheme === undefined || isSpecial(scheme) !== isSpecial(url.scheme)) return;
  if (scheme === "file" && (url.userinfo ?? url.port) !== null) return;
  if (url.scheme === "file" && url.host === "") return;
  url.scheme = scheme;
  if (url.port === defaultPort(scheme)) url.port = null;
};

export const setUsername: Setter = (url, value) => {
  if (!isBare(url)) url.userinfo = userinfoOf(escapeText(value, USERINFO), credentialsOf(url)[1]);
};

export const setPassword: Setter = (url, value) => {
  if (!isBare(url)) url.userinfo = userinfoOf(credentialsOf(url)[0], escapeText(value, USERINFO));
};

function setHostAndPort(url: Components, value: string, takesPort: boolean): void {
  if (hasOpaquePath(url)) return;
  const stripped = removeTabsAndNewlines(value);
  const text = stripped.slice(0, authorityEnd(stripped, 0, url.scheme));
  if (url.scheme === "file") {
    const host = text === "" ? "" : parseHost(text, false);
    url.host = host === "localhost" ? "" : (host ?? url.host);
    return;
  }
  const special = isSpecial(url.scheme);
  const hostEnd = findPortColon(text, 0);
  const hasPort = hostEnd < text.length;
  if (hasPort && !takesPort) return;
  if (hostEnd === 0 && (hasPort || special || (url.userinfo ?? url.port) !== null)) return;
  const host = parseHost(text.slice(0, hostEnd), !special);
  if (host === null) return;
  url.host = host;
  setLeadingDigits(url, text.slice(hostEnd + 1));
}

export const setHost: Setter = (url, value) => setHostAndPort(url, value, true);
export const setHostname: Setter = (url, value) => setHostAndPort(url, value, false);

function setLeadingDigits(url: Components, text: string): void {
  const digits = /^\d+/.exec(text)?.[0];
  if (digits !== undefined) parsePort(url, digits);
}

export const setPort: Setter = (url, value) => {
  if (isBare(url)) return;
  if (value === "") url.port = null;
  else setLeadingDigits(url, removeTabsAndNewlines(value));
};

export const setPathname: Setter = (url, value) => {
  if (hasOpaquePath(url)) return;
  const text = removeTabsAndNewlines(value);
  const special = isSpecial(url.scheme);
  const mayBeEmpty = !special && url.host !== null;
  url.path = text === "" && mayBeEmpty ? "" : appendPath("", text.replace(special ? /^[/\\]/ : /^\//, ""), url.scheme);
};

export const setSearch: Setter = (url, value) => {
  url.query = value === "" ? null : encodeQuery(removeTabsAndNewlines(value.replace(/^\?/, "")), url.scheme);
};

export const setHash: Setter = (url, value) => {
  url.fragment = value === "" ? null : encodeFragment(removeTabsAndNewlines(value.replace(/^#/, "")));
};
