import { startsWithHost } from "../../syntax/uri/default-scheme.js";
import { extensionOf, formatNamed } from "../formats/index.js";
import type { OpenOptions } from "../list.js";

/** No file system accepts a longer path. */
const MAX_PATH_LENGTH = 4096;
/** A line end, a second cell, markup, JSON, a query, a comment or a scheme. A drive's letter is no scheme. */
const SIGN_OF_CONTENT = /[\n\r\t,;<>"{|?#]|[^:]{2}:/;
/** Starts that only a file's path has: a home folder, a drive letter, or a backslash before any slash. */
const LOCAL_START = /^(?:~\/|[a-z]:[/\\]|[^/\\]*\\)/i;
const PACKED = /\.(?:gz|zst|xz|bz2|zip|tgz|tar)$/i;

/**
 * Whether a text is more likely the path of a list than a list of one row. `links.csv` could be either, so the extension
 * decides. But `example.com/links.csv` and `/about.html` are usual rows, and with a base so is `/sitemap.xml`.
 */
export function looksLikePath(
  text: string,
  { base, defaultScheme }: Pick<OpenOptions, "base" | "defaultScheme">,
): boolean {
  if (text.length > MAX_PATH_LENGTH || SIGN_OF_CONTENT.test(text)) return false;
  if (text === "-" || LOCAL_START.test(text)) return true;
  // A log that was rotated has a number after its extension.
  const format = formatNamed(text.replace(/\.\d{1,3}$/, ""));
  if (format === "svg" || (format === undefined && !PACKED.test(text))) return false;
  if (text.startsWith("/")) return base === undefined && !text.startsWith("//") && !/html?$/.test(extensionOf(text));
  if (text.includes("/")) return !startsWithHost(text);
  // These extensions are top-level domains too.
  return !(/\.(?:md|zip)$/i.test(text) && (defaultScheme !== undefined || text.startsWith("www.")));
}
