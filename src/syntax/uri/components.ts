/**
 * The parts of an identifier, without delimiters and still escaped. Null is absent and "" is empty (RFC 3986 §5.3).
 *
 * @example
 * const { query, fragment }: Components = parse("https://example.com/?");
 * [query, fragment]; // => ["", null]
 */
export interface Components {
  scheme: string | null;
  userinfo: string | null;
  host: string | null;
  port: string | null;
  path: string;
  query: string | null;
  fragment: string | null;
}

export const COMPONENT_NAMES = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"] as const;

/** A plain copy, which may be changed. */
export function componentsOf({ scheme, userinfo, host, port, path, query, fragment }: Components): Components {
  return { scheme, userinfo, host, port, path, query, fragment };
}

/** RFC 3986 §5.3. */
export function recompose({ scheme, userinfo, host, port, path, query, fragment }: Components): string {
  let text = scheme === null ? "" : `${scheme}:`;
  if (host !== null) text += `//${userinfo === null ? "" : `${userinfo}@`}${host}${port === null ? "" : `:${port}`}`;
  // Departure from §5.3, shared with the URL Standard §4.5: a path must not come to read as an authority or a scheme.
  else if (path.startsWith("//")) text += "/.";
  else if (scheme === null && /^[^/]*:/.test(path)) text += "./";
  text += path;
  if (query !== null) text += `?${query}`;
  return fragment === null ? text : `${text}#${fragment}`;
}
