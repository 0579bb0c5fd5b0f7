import { escapeText } from "../percent/escape.js";
import type { Components } from "../uri/components.js";
import { isSpecial, OPAQUE, PATH } from "./sets.js";

// URL Standard §4.1
const MAY_HAVE_DOT_SEGMENT = /\/(?:\.|%2e)/i;
const SINGLE_DOT = /^(?:\.|%2e)$/i;
const DOUBLE_DOT = /^(?:\.|%2e){2}$/i;
// §4.2
export const DRIVE_LETTER = /^[a-z][:|]$/i;
const ONLY_A_DRIVE = /^\/[a-z]:$/i;

export function hasOpaquePath({ host, path }: Components): boolean {
  return host === null && !path.startsWith("/");
}

/** §4.2, shorten a URL's path. */
export function shorten(path: string, scheme: string | null): string {
  return scheme === "file" && ONLY_A_DRIVE.test(path) ? path : path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** §4.4, path state: appends the segments of `text`, which has no leading slash, to the serialized `path`. */
export function appendPath(path: string, text: string, scheme: string | null): string {
  const added = escapeText(isSpecial(scheme) ? text.replaceAll("\\", "/") : text, PATH);
  const isFile = scheme === "file";
  if (!MAY_HAVE_DOT_SEGMENT.test(`/${added}`) && !(isFile && added[1] === "|")) return `${path}/${added}`;

  const segments = path.split("/").slice(1);
  const input = added.split("/");
  for (const [index, segment] of input.entries()) {
    const climbs = DOUBLE_DOT.test(segment);
    if (climbs && !(isFile && segments.length === 1 && ONLY_A_DRIVE.test(`/${segments[0]}`))) segments.pop();
    if (climbs || SINGLE_DOT.test(segment)) {
      if (index === input.length - 1) segments.push("");
    } else {
      segments.push(isFile && segments.length === 0 && DRIVE_LETTER.test(segment) ? `${segment[0]}:` : segment);
    }
  }
  return `/${segments.join("/")}`;
}

/** §4.4, opaque path state. A last space is escaped, so that it survives the removal of what follows. */
export function parseOpaquePath(text: string): string {
  const path = escapeText(text, OPAQUE);
  return path.endsWith(" ") ? `${path.slice(0, -1)}%20` : path;
}
