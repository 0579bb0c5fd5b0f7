import { SCHEME } from "../core/char-set.js";
import { cut, matchEnd } from "../core/text.js";
import type { Components } from "./components.js";

const SCHEME_AND_COLON = /* @__PURE__ */ new RegExp(`${SCHEME}:`, "y");

/** The scheme as written, or null. */
export function schemeOf(text: string): string | null {
  const end = matchEnd(SCHEME_AND_COLON, text, 0);
  return end === 0 ? null : text.slice(0, end - 1);
}

/** Splits any text at its delimiters, as RFC 3986 Appendix B does, and validates nothing. */
export function split(text: string): Components {
  const scheme = schemeOf(text);
  const [beforeFragment, fragment] = cut(scheme === null ? text : text.slice(scheme.length + 1), "#");
  const [hierarchy, query] = cut(beforeFragment, "?");
  if (!hierarchy.startsWith("//")) {
    return { scheme, userinfo: null, host: null, port: null, path: hierarchy, query, fragment };
  }
  const [authority] = cut(hierarchy.slice(2), "/");
  const at = authority.lastIndexOf("@");
  const colon = authority.lastIndexOf(":");
  const hasPort = colon > at && colon > authority.lastIndexOf("]");
  return {
    scheme,
    userinfo: at < 0 ? null : authority.slice(0, at),
    host: authority.slice(at + 1, hasPort ? colon : authority.length),
    port: hasPort ? authority.slice(colon + 1) : null,
    path: hierarchy.slice(authority.length + 2),
    query,
    fragment,
  };
}

/** Where each component starts in the text that it was split from; for an absent one, where it would stand. */
export function startsOf({ scheme, userinfo, host, port, path, query }: Components): Record<keyof Components, number> {
  const past = (start: number, text: string | null): number => (text === null ? start : start + text.length + 1);
  const authorityStart = past(0, scheme) + (host === null ? 0 : 2);
  const hostStart = past(authorityStart, userinfo);
  const hostEnd = hostStart + (host?.length ?? 0);
  const pathStart = past(hostEnd, port);
  const pathEnd = pathStart + path.length;
  return {
    scheme: 0,
    userinfo: authorityStart,
    host: hostStart,
    port: port === null ? hostEnd : hostEnd + 1,
    path: pathStart,
    query: query === null ? pathEnd : pathEnd + 1,
    fragment: past(pathEnd, query) + 1,
  };
}
