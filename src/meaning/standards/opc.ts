import { UNRESERVED, URI_LITERALS } from "../../syntax/core/char-set.js";
import type { Report } from "../../syntax/core/problem.js";
import { trimEnd } from "../../syntax/core/text.js";
import { escapeText } from "../../syntax/percent/escape.js";
import { decodeUnreserved } from "../../syntax/percent/normalize.js";
import { EXCLUDED } from "../../syntax/rfc/leiri.js";
import { escaping } from "../../syntax/rfc/modifiers.js";
import { escapeToUri, type Profile, standardOf } from "../../syntax/rfc/profile.js";
import { RFC_3986, rfc3986 } from "../../syntax/rfc/rfc3986.js";
import { IPRIVATE } from "../../syntax/rfc/ucschar.js";
import { split } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { anyText } from "./any-uri.js";
import { UCS } from "./sets.js";

const ESCAPED = `\\0-\\x1F\\x7F${UCS}${IPRIVATE}`;
const absolute = standardOf("opc", escaping(EXCLUDED + ESCAPED, RFC_3986));

/** ECMA-376 Part 2 Annex A: a relative reference, made ready to resolve to a part name. */
function toReference({ href, pathEnd, query, fragment }: Uri): string {
  const path = decodeUnreserved(escapeText(href.slice(0, pathEnd), URI_LITERALS.path), `${UNRESERVED}/\\\\`);
  const segments = path
    .split(/[/\\]/)
    .map((segment) => trimEnd(segment, ".") || segment)
    .filter((segment) => !/^(?:|\.{3,})$/.test(segment));
  const after = (mark: string, text: string | null): string =>
    text === null ? "" : mark + escapeText(text, URI_LITERALS.query);
  return (/^[/\\]/.test(path) ? "/" : "") + segments.join("/") + after("?", query) + after("#", fragment);
}

function toUri(uri: Uri): string {
  return uri.scheme === null ? toReference(uri) : escapeToUri(uri);
}

function hasUri(uri: Uri, report?: Report): boolean {
  if (uri.scheme !== null) return absolute.parse(uri.href, null, report) !== null;
  if (rfc3986.parse(toReference(uri), null)?.scheme === null) return true;
  const colon = uri.href.indexOf(":");
  report?.error("invalid-scheme", colon, colon + 1, "the first segment of a relative reference may not hold a colon");
  return false;
}

/** Open Packaging Conventions. The base is the source part, whose name has no scheme. */
export const OPC: Profile = {
  ...RFC_3986,
  grammar: { ...anyText(ESCAPED), constraints: [hasUri] },
  allowsRelativeBase: true,
  comparison: "part-name",
  prepare: (uri) => split(toUri(uri)),
  toUri,
};
