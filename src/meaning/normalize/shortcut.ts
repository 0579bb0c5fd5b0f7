import { asciiOf, type CharSet, URI_LITERALS } from "../../syntax/core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../../syntax/core/limits.js";
import { NORMAL_DOMAIN } from "../../syntax/host/domain.js";
import { PLAIN_DOT } from "../../syntax/path/dot-segments.js";
import type { Uri } from "../../syntax/uri/uri.js";

// Upper-case digits, and no unreserved character: not 2D, 2E, 30-39, 41-5A, 5F, 61-7A or 7E.
export const NORMAL_ESCAPE = "%(?:[0189A-F][\\dA-F]|2[\\dABCF]|3[A-F]|[46]0|5[B-E]|7[BCDF])";

/** Regex source for characters of `set` and escapes that are in normal form. */
export function normalRunOf(set: CharSet): string {
  return `[${set}]*(?:${NORMAL_ESCAPE}[${set}]*)*`;
}

/** The URL Standard escapes the apostrophe in the query of a special URL. */
export const NORMAL_QUERY: CharSet = asciiOf(URI_LITERALS.query, "'");

function pathWithout(marks: string): string {
  const run = `[${asciiOf(URI_LITERALS.path, `.${marks}`)}]*`;
  return `(?=/)${run}(?:(?:${PLAIN_DOT}|${NORMAL_ESCAPE})${run})*`;
}

const ORIGIN = `https?://(?!(?:dx\\.|www\\.)?doi\\.org/)${NORMAL_DOMAIN}`;

/** The query and the fragment of `NORMAL_URL`. */
export const NORMAL_TAIL = `(?:\\?${normalRunOf(NORMAL_QUERY)})?(?:#${normalRunOf(URI_LITERALS.fragment)})?`;

/**
 * An http(s) URL that is its own normal form and a strict URI, under the URL Standard, RFC 3986 and RFC 3987 alike.
 * It is its own key too, which a DOI is not. Anchor it: nothing here says where it ends.
 */
export const NORMAL_URL = ORIGIN + pathWithout("") + NORMAL_TAIL;

const heads = new Map<string, RegExp>();

/** A sticky regex for what comes before `NORMAL_TAIL`. It takes no host that ends in a dot, and stops at any of `marks`. */
export function normalHeadWithout(marks: string): RegExp {
  if (!heads.has(marks)) heads.set(marks, new RegExp(`${ORIGIN}(?<!\\.)${pathWithout(marks)}`, "y"));
  return heads.get(marks) as RegExp;
}

const IS_NORMAL = new RegExp(`^${NORMAL_URL}$`);

/** It makes `normalize` on the web's URLs about ten times as fast. */
export function isNormalUrl(text: string): boolean {
  return text.length <= MAX_SHORTCUT_LENGTH && IS_NORMAL.test(text);
}

/** In an http(s) URL that comes straight from it, the URL Standard's parser has done all there is to do, but for escapes. */
export function isNormalAsParsed({ standard, href }: Uri): boolean {
  return standard === "whatwg" && /^https?:[^%]*$/.test(href);
}
