import type { Uri } from "../uri/uri.js";

const MAY_HAVE_SCHEME = /^[^/?#]*:/;

/**
 * Joins a reference to an http(s) base as plain text, taking only the leading "./" and "../" into account. The result is
 * the right target if `parseWebUrl` then accepts it, which it does not where anything more needs doing. About eight times
 * as fast as the general parser.
 */
export function joinWebUrl(reference: string, base: Uri): string {
  const { href, pathStart, pathEnd } = base;
  const first = reference.charAt(0);
  if (!href.startsWith("http")) return reference;
  if (first === "/") return href.slice(0, reference[1] === "/" ? href.indexOf(":") + 1 : pathStart) + reference;
  if (first === "?") return href.slice(0, pathEnd) + reference;
  if (first === "#" || first === "") return href.slice(0, base.queryEnd) + reference;
  if (MAY_HAVE_SCHEME.test(reference)) return reference;

  let directory = href.lastIndexOf("/", pathEnd - 1);
  let start = 0;
  while (reference[start] === ".") {
    const climbs = reference.startsWith("../", start);
    if (!climbs && reference[start + 1] !== "/") break;
    if (climbs && directory > pathStart) directory = href.lastIndexOf("/", directory - 1);
    start += climbs ? 3 : 2;
  }
  return href.slice(0, directory + 1) + reference.slice(start);
}
