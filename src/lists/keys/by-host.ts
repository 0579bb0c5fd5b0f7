import { matchEnd } from "../../syntax/core/text.js";
import { split, startsOf } from "../../syntax/uri/split.js";

const PLAIN_ORIGIN = /https?:\/\/[^/?#@:]*(?=\/)/y;
/** Enough for the hosts that a crawl is at work on, in a few megabytes. */
const MAX_HOSTS = 1 << 16;
const MAX_HOST_LENGTH = 255;

/** Null if there is none. Most URLs need not be split to tell. */
export function hostOf(uri: string): string | null {
  const end = matchEnd(PLAIN_ORIGIN, uri, 0);
  return end > 0 ? uri.slice(uri[4] === "s" ? 8 : 7, end) : split(uri).host;
}

/** It stands apart from the other keys of `by`, so that it needs no table of sites. */
export const HOST_PROJECTION = Object.assign((uri: string) => hostOf(uri) || uri, { ofHost: (host: string) => host });

export function pathStartOf(uri: string): number {
  return matchEnd(PLAIN_ORIGIN, uri, 0) || startsOf(split(uri)).path;
}

/** Gives `compute` of a URI's host, or of "" if it has none. Lists have far fewer hosts than rows, so answers are kept. */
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
  // A crawl has many rows of one host in a row.
  let lastHost: string | undefined;
  let lastValue: T;
  return (uri) => {
    const host = hostOf(uri) ?? "";
    if (host !== lastHost) lastValue = valueFor(host);
    lastHost = host;
    return lastValue;
  };
}
