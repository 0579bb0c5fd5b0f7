import { requireString } from "../syntax/core/error.js";
import { cut } from "../syntax/core/text.js";
import { type QueryParameter, splitQuery } from "../syntax/percent/query.js";
import { decodeReadable } from "../syntax/percent/readable.js";

/**
 * The parts of a request target.
 *
 * @example
 * const target: RequestTarget = parseTarget("/a%20b?c=1");
 * target; // => { authority: null, path: "/a%20b", segments: ["a b"], query: "c=1", params: [{ name: "c", value: "1", raw: "c=1" }] }
 */
export interface RequestTarget {
  /** As written, where the target names one: in a request to a proxy, or for CONNECT. */
  authority: string | null;
  /** As written. */
  path: string;
  /** Decoded. Dot segments are still there, and a segment may hold "/". */
  segments: string[];
  query: string | null;
  params: QueryParameter[];
}

const ABSOLUTE_FORM = /^[a-z][a-z\d+.-]{0,63}:\/\/([^/]*)/i;

/**
 * Reads an HTTP request target, such as `req.url`, in any of RFC 9112 §3.2's four forms. It refuses no string, and `//a/b`
 * is a path.
 *
 * @example
 * parseTarget("//a/b?f[a]=1").segments; // => ["", "a", "b"]
 */
export function parseTarget(target: string): RequestTarget {
  requireString(target);
  const [start, query] = cut(cut(target, "#")[0], "?");
  const absolute = ABSOLUTE_FORM.exec(start);
  const isAuthorityForm = query === null && !start.includes("/") && /:\d{1,5}$/.test(start);
  const authority = absolute?.[1] ?? (isAuthorityForm ? start : null);
  const path = absolute ? start.slice(absolute[0].length) || "/" : isAuthorityForm ? "" : start;
  const segments = path === "" || path === "*" ? [] : path.replace(/^\//, "").split("/").map(decodeReadable);
  return { authority, path, segments, query, params: splitQuery(query ?? "", true) };
}
