import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import type { Standard, Uri } from "../uri/uri.js";
import { parseWebUrl, readRemainder } from "./shortcut.js";

const MAY_HAVE_SCHEME = /^[^/?#]*:/;

/** `lastIndexOf` calls into the runtime, which costs more than this short walk. */
function slashBefore(href: string, end: number): number {
  let index = end - 1;
  while (href.charCodeAt(index) !== 0x2f) index--;
  return index;
}

/**
 * Resolves against an http(s) base by joining text, where the reference needs no more than `parseWebUrl` does and has
 * dot segments only at its start. It declines the rest with null. About three times as fast as the general parser.
 */
export function resolveWebUrl(standard: Standard, reference: string, base: Uri): Uri | null {
  const { href, scheme, pathStart, pathEnd } = base;
  const isPlain = (scheme === "https" || scheme === "http") && base.userinfo === null && base.port === null;
  const first = reference.charAt(0);
  if (!isPlain || (first !== "/" && reference.includes(":") && MAY_HAVE_SCHEME.test(reference)))
    return parseWebUrl(standard, reference);
  if (first === "" || reference.length > MAX_SHORTCUT_LENGTH) return null;
  if (first === "/" && reference[1] === "/") return parseWebUrl(standard, `${scheme}:${reference}`);
  if (first === "#" && base.queryEnd > pathEnd) return null;

  let kept = first === "/" ? pathStart : first === "?" || first === "#" ? pathEnd : slashBefore(href, pathEnd) + 1;
  let start = 0;
  while (reference[start] === ".") {
    const climbs = reference.startsWith("../", start);
    if (!climbs && reference[start + 1] !== "/") return null;
    if (climbs && kept > pathStart + 1) kept = slashBefore(href, kept - 1) + 1;
    start += climbs ? 3 : 2;
  }
  return readRemainder(standard, href.slice(0, kept), reference.slice(start), 0, scheme.length, pathStart);
}
