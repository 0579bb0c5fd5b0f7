import { isSealed } from "../meaning/normalize/sealed.js";
import { TRACKING_PARAMS } from "../meaning/rules/crawl-params.js";
import { paramFilter } from "../meaning/rules/param-filter.js";
import { withoutShareParams } from "../meaning/rules/share-params.js";
import { cut } from "../syntax/core/text.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";

const withoutTracking = paramFilter(TRACKING_PARAMS);

/**
 * An http(s) URL or a relative reference without the tracking parameters of `crawl` and the share parameters of `clean`.
 * Every other byte is kept, and nothing is validated.
 *
 * Names are compared as written, in any letter case. A URL of another scheme comes back as it is. A reference without
 * `//`, such as `youtu.be/a?si=x`, has no host and so loses only tracking parameters.
 *
 * @example
 * stripTracking("https://youtu.be/AAAAAAAAAAA?si=x&t=9&utm_source=y#a"); // => "https://youtu.be/AAAAAAAAAAA?t=9#a"
 */
export function stripTracking(url: Identifier): string {
  const text = textOf(url);
  const [beforeFragment] = cut(text, "#");
  const [start, query] = cut(beforeFragment, "?");
  // A backslash ends the authority, as in a browser.
  const [head = "", scheme = "https", authority = ""] =
    /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/\\]*))?/i.exec(start.trimStart()) ?? [];
  if (!query || !/^https?$/i.test(scheme)) return text;
  const path = start.trimStart().slice(head.length) || "/";
  // Any other port stays, so that the host is no platform's.
  const host = authority
    .slice(authority.lastIndexOf("@") + 1)
    .toLowerCase()
    .replace(scheme.length === "http".length ? /\.?(?::80)?$/ : /\.?(?::443)?$/, "");
  if (isSealed({ host, path })) return text;

  const fragment = text.slice(beforeFragment.length);
  // A link that is still HTML stays so.
  const separator = /&(?!amp;)/.test(query) ? "&" : "&amp;";
  let rest = withoutShareParams(host, path, query.replaceAll(separator, "&"));
  rest &&= withoutTracking(rest, `${start}?${rest}${fragment}`);
  const result = start + (rest ? `?${rest.replaceAll("&", separator)}` : "") + fragment;
  // A parameter that goes may take with it the word that protects "mkt_tok", or the last "&" that is not "&amp;".
  return result === text ? text : stripTracking(result);
}
