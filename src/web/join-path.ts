import { PCHAR } from "../syntax/core/char-set.js";
import { errorIn, requireString } from "../syntax/core/error.js";
import { trimEnd } from "../syntax/core/text.js";
import { escapeText, wellFormed } from "../syntax/percent/escape.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";

// RFC 3986 Appendix B: all before the path, the path, and all after it.
const AROUND_PATH = /^((?:[^:/?#]+:)?(?:\/\/[^/?#]*)?)([^?#]*)/;
// "%2E%2E" climbs too (RFC 3986 §6.2.2.2).
const DOT_SEGMENT = /(?:^|\/)(?:\.|%2e){1,2}(?:\/|$)/i;
// After these a browser takes the first segment for the host, however many slashes lead to it.
const LACKS_HOST = /^(?:(?:https?|wss?|ftp):|\/\/)\/*$/i;

/**
 * A URL or a reference with `path` after its own path, and one slash between them. Every other byte is kept. In `path`,
 * escapes stay, what a path cannot hold is escaped, and a segment `.` or `..` throws `UriError`. So does a web URL
 * without a host.
 *
 * @example
 * joinPath("https://example.com/v1/?key=7", "/users/a b"); // => "https://example.com/v1/users/a%20b?key=7"
 */
export function joinPath(url: Identifier, path: string): string;
export function joinPath(url: Identifier, path: string, ...more: unknown[]): string {
  // Node's path.join takes any number of parts. `parts.reduce(joinPath)` passes an index here, which does no harm.
  if (typeof more[0] === "string") throw new TypeError('joinPath takes one path; write the parts as "a/b"');
  const text = textOf(url);
  requireString(path);
  if (path === "") return text;
  if (DOT_SEGMENT.test(path)) throw errorIn(path, "impossible-edit", 'cannot edit: a segment cannot be "." or ".."');
  const [matched = "", start = "", ownPath = ""] = AROUND_PATH.exec(text) ?? [];
  if (LACKS_HOST.test(matched)) throw errorIn(text, "impossible-edit", "cannot edit: the host is missing");
  const added = escapeText(wellFormed(path).replace(/^\/+/, ""), `${PCHAR}/`);
  return `${start}${trimEnd(ownPath, "/")}/${added}${text.slice(matched.length)}`;
}
