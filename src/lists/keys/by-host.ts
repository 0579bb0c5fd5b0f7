import { matchEnd } from "../../syntax/core/text.js";
import { split, startsOf } from "../../syntax/uri/split.js";

const PLAIN_ORIGIN = /https?:\/\/[^/?#@:]*(?=\/)/y;
/** The size of the cache of hosts. It covers the hosts that a crawl visits at one time, in a few megabytes. */
const MAX_HOSTS = 1 << 16;
const MAX_HOST_LENGTH = 255;

/** The host of a URI, or null if it has none. A regex finds most hosts without splitting the URI. */
export function hostOf(uri: string): string | null {
  const end = matchEnd(PLAIN_ORIGIN, uri, 0);
  return end > 0 ? uri.slice(uri[4] === "s" ? 8 : 7, end) : split(uri).host;
}

/** The key for `by: "host"`. It is not in by.ts, so that using it does not load the table of sites. */
export const HOST_PROJECTION = Object.assign((uri: string) => hostOf(uri) || uri, { ofHost: (host: string) => host });

export function pathStartOf(uri: string): number {
  return matchEnd(PLAIN_ORIGIN, uri, 0) || startsOf(split(uri)).path;
}

/**
 * Returns a cached function that applies `compute` to a URI's host, or to "" if it has none. Caching pays because lists
 * have far fewer hosts than rows.
 */
export function byHost<T extends NonNullable<unknown>>(compute: (host: string) => T): (uri: string) => T {
  const known = new Map<string, T>();
  function valueFor(host: string): T {
    let value = known.get(host);
    if (value !== undefined) return value;
    if (host.length > MAX_HOST_LENGTH) return compute(host);
    if (known.size === MAX_HOSTS) known.clear();
    // A copy, since a slice would keep the text of its whole batch alive.
    const copy: string = JSON.parse(JSON.stringify(host));
    value = compute(copy);
    known.set(copy, value);
    return value;
  }
  // Consecutive rows of a crawl often have the same host.
  let lastHost: string | undefined;
  let lastValue: T;
  return (uri) => {
    const host = hostOf(uri) ?? "";
    if (host !== lastHost) lastValue = valueFor(host);
    lastHost = host;
    return lastValue;
  };
}
