import { PCHAR, URI_LITERALS } from "../core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { normalRunOf } from "../normalize/shortcut.js";
import { rfc3986 } from "../rfc/rfc3986.js";
import type { Uri } from "../uri/uri.js";

const TAIL = `${normalRunOf(`${PCHAR}/?`)}(?:#${normalRunOf(URI_LITERALS.fragment)})?$`;
const TIDY = new RegExp(`^(?:(?:https?:)?//[a-z\\d._-]+(?![^/?#])|(?!//)(?=[^:/?#]*(?![^/?#])))${TAIL}`);

/**
 * An http(s) URL or a relative reference that has no error and that `tidy` would not change; else null.
 * It makes `parse` about five times as fast.
 */
export function readTidy(text: string, base: Uri | null = null): Uri | null {
  return text.length <= MAX_SHORTCUT_LENGTH && TIDY.test(text) ? rfc3986.parse(text, base) : null;
}
