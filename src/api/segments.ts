import { PCHAR } from "../syntax/core/char-set.js";
import { escapeData } from "../syntax/percent/escape.js";
import { refuse } from "../syntax/uri/edit.js";
import type { Identifier } from "../syntax/uri/identifier.js";
import type { Uri } from "../syntax/uri/uri.js";
import { editable } from "./editable.js";

/**
 * A copy with `count` segments from `start` replaced, as by `Array.prototype.toSpliced`. The new ones are given decoded,
 * and the others keep their bytes. `.` and `..` are refused.
 *
 * @example
 * spliceSegments(parse("https://example.com/%7e/b/c"), 1, 1, "x/y").path; // => "/%7e/x%2Fy/c"
 */
export function spliceSegments(input: Identifier, start: number, count: number, ...names: string[]): Uri {
  const uri = editable(input);
  // No escape helps here: "%2E%2E" climbs too (RFC 3986 §6.2.2.2).
  if (names.includes(".") || names.includes("..")) refuse(uri, 'a segment cannot be "." or ".."');
  const { path } = uri;
  const root = path.startsWith("/") ? "/" : "";
  const segments = path === "" ? [] : path.slice(root.length).split("/");
  segments.splice(start, count, ...names.map((name) => escapeData(name, PCHAR)));
  return uri.with({ path: root + segments.join("/") });
}

/**
 * A copy with these segments at the end of the path. A last empty segment makes way for them.
 *
 * @example
 * appendSegments(parse("https://example.com/a/?q"), "b c").href; // => "https://example.com/a/b%20c?q"
 */
export function appendSegments(input: Identifier, ...names: string[]): Uri {
  const uri = editable(input);
  const hasGap = names.length > 0 && uri.path.endsWith("/");
  return spliceSegments(uri, hasGap ? -1 : Number.POSITIVE_INFINITY, Number(hasGap), ...names);
}
