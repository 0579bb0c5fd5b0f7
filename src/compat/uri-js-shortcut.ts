import { isNormalUrl, normalRunOf } from "../meaning/normalize/shortcut.js";
import { PCHAR, URI_LITERALS } from "../syntax/core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../syntax/core/limits.js";
import { indexBefore } from "../syntax/core/text.js";
import { removeDotSegments } from "../syntax/path/dot-segments.js";
import { type Components, recompose } from "../syntax/uri/components.js";
import { split } from "../syntax/uri/split.js";

const TAIL = `${normalRunOf(`${PCHAR}/?`)}(?:#${normalRunOf(URI_LITERALS.fragment)})?$`;
const TIDY = new RegExp(`^(?:(?:https?:)?//[a-z\\d._-]+(?![^/?#])|(?!//)(?=[^:/?#]*(?![^/?#])))${TAIL}`);

function isTidy(text: string): boolean {
  return text.length <= MAX_SHORTCUT_LENGTH && TIDY.test(text);
}

/** The scheme of a tidy reference, which has no other colon in its first segment. */
function webSchemeOf(text: string): string | null {
  return text.startsWith("https:") ? "https" : text.startsWith("http:") ? "http" : null;
}

/**
 * An http(s) URL or a relative reference that has no error and that `tidy` would not change; else null.
 * It makes `parse` about five times as fast.
 */
export function readTidy(text: string): Components | null {
  if (!isTidy(text)) return null;
  const scheme = webSchemeOf(text);
  const hostStart = scheme !== null ? scheme.length + 3 : text.startsWith("//") ? 2 : 0;
  const queryEnd = indexBefore(text, "#", hostStart, text.length);
  const pathEnd = indexBefore(text, "?", hostStart, queryEnd);
  const pathStart = hostStart === 0 ? 0 : indexBefore(text, "/", hostStart, pathEnd);
  return {
    scheme,
    userinfo: null,
    host: hostStart === 0 ? null : text.slice(hostStart, pathStart),
    port: null,
    path: text.slice(pathStart, pathEnd),
    query: pathEnd < queryEnd ? text.slice(pathEnd + 1, queryEnd) : null,
    fragment: queryEnd < text.length ? text.slice(queryEnd + 1) : null,
  };
}

/** How much of a base in normal form goes before a tidy reference (RFC 3986 §5.2.2). */
function inheritedLength(base: string, reference: string): number {
  if (webSchemeOf(reference) !== null) return 0;
  if (reference.startsWith("//")) return base.indexOf("/");
  if (reference.startsWith("/")) return base.indexOf("/", "https://".length);
  const queryEnd = indexBefore(base, "#", 0, base.length);
  if (reference === "" || reference.startsWith("#")) return queryEnd;
  const pathEnd = indexBefore(base, "?", 0, queryEnd);
  return reference.startsWith("?") ? pathEnd : base.lastIndexOf("/", pathEnd) + 1;
}

/** The target of a tidy reference against an http(s) URL in normal form, by joining their text; else null. */
export function resolveTidy(base: string, reference: string): string | null {
  if (!isNormalUrl(base) || !isTidy(reference)) return null;
  const joined = base.slice(0, inheritedLength(base, reference)) + reference;
  if (!reference.startsWith(".") && !reference.includes("/.")) return joined;
  const target = split(joined);
  target.path = removeDotSegments(target.path);
  return recompose(target);
}
