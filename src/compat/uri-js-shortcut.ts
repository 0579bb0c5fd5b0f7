import { isNormalUrl, normalRunOf } from "../meaning/normalize/shortcut.js";
import { PCHAR, URI_LITERALS } from "../syntax/core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../syntax/core/limits.js";
import { rfc3986 } from "../syntax/rfc/rfc3986.js";
import type { Uri } from "../syntax/uri/uri.js";
import { resolveWebUrl } from "../syntax/whatwg/resolve-shortcut.js";
import { parseWebUrl } from "../syntax/whatwg/shortcut.js";
import { whatwg } from "../syntax/whatwg/standard.js";

const TAIL = `${normalRunOf(`${PCHAR}/?`)}(?:#${normalRunOf(URI_LITERALS.fragment)})?$`;
const TIDY = new RegExp(`^(?:(?:https?:)?//[a-z\\d._-]+(?![^/?#])|(?!//)(?=[^:/?#]*(?![^/?#])))${TAIL}`);

/**
 * An http(s) URL or a relative reference that has no error and that `tidy` would not change; else null.
 * It makes `parse` about five times as fast.
 */
export function readTidy(text: string): Uri | null {
  return isTidy(text) ? rfc3986.parse(text, null) : null;
}

function isTidy(text: string): boolean {
  return text.length <= MAX_SHORTCUT_LENGTH && TIDY.test(text);
}

/** The target of a tidy reference against an http(s) URL in normal form; else null. */
export function resolveTidy(base: string, reference: string): string | null {
  const from = isNormalUrl(base) && isTidy(reference) ? parseWebUrl(whatwg, base) : null;
  if (from === null) return null;
  // Joining text is twice as fast. It differs from RFC 3986 only in giving a new authority a root path.
  const joined = reference.includes("//") ? null : resolveWebUrl(whatwg, reference, from);
  return (joined ?? rfc3986.parse(reference, from))?.href ?? null;
}
