import { visible } from "../../meaning/display/visible.js";
import { siteOf } from "../../meaning/sites/site.js";
import { surt } from "../../meaning/sites/surt.js";
import { unknownName } from "../../syntax/core/choice.js";
import { orUndefined } from "../../syntax/core/error.js";
import { compareTexts, sortFew } from "../../syntax/core/sort.js";
import { cut, indexBefore, lowerAscii, matchEnd, trimEnd } from "../../syntax/core/text.js";
import { rfc3986 } from "../../syntax/rfc/rfc3986.js";
import { compose } from "../../syntax/uri/compose.js";
import { split } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { ListError } from "../error.js";
import { byHost, HOST_PROJECTION, pathStartOf } from "./by-host.js";
import type { Projection } from "./keyer.js";
import { compileTemplate } from "./template.js";

// Users store these keys, so a key may change only to correct a wrong result.

const surtOf = (uri: string): string => orUndefined(() => surt(uri)) ?? uri;

export function pathEndOf(uri: string): number {
  return indexBefore(uri, "?", 0, indexBefore(uri, "#", 0, uri.length));
}

const upToQuery = (uri: string): string => uri.slice(0, pathEndOf(uri));

const NAME = /[^=&#]*/y;
const VALUE = /[^&#]*/y;

/** The different names in the query that starts at `pathEnd`, in order and after a "?". */
function namesOf(uri: string, pathEnd = pathEndOf(uri)): string {
  if (uri[pathEnd] !== "?") return "";
  const names: string[] = [];
  for (let at = pathEnd; at < uri.length && uri[at] !== "#"; ) {
    const nameEnd = matchEnd(NAME, uri, at + 1);
    names.push(uri.slice(at + 1, nameEnd));
    at = matchEnd(VALUE, uri, nameEnd);
  }
  sortFew(names, compareTexts);
  let key = "";
  for (let index = 0, last = ""; index < names.length; last = names[index++] as string)
    if (names[index] !== last) key += (key === "" ? "?" : "&") + names[index];
  return key;
}

/**
 * A segment gets the first placeholder that matches all of it. A strict URI has no braces, so none can equal a real
 * segment.
 */
const PLACEHOLDERS = {
  "{number}": "\\d+",
  "{date}": "\\d{4}-(?:0[1-9]|1[0-2])(?:-[0-3]\\d)?",
  "{uuid}": "[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}",
  "{hex}": "[\\da-f]{16,}",
};
const PLACEHOLDER_NAMES = Object.keys(PLACEHOLDERS);
/** Matches a slash and a varying segment. The number of the capturing group tells which placeholder applies. */
const VARYING = new RegExp(`/(?=\\d|[\\da-f]{8})(?:(${Object.values(PLACEHOLDERS).join(")|(")}))(?![^/?#])`, "gi");

/** The text up to `end`, with placeholders for the segments after `start`. */
function withPlaceholders(text: string, start: number, end: number): string {
  let pattern = "";
  let done = 0;
  VARYING.lastIndex = start;
  for (let match = VARYING.exec(text); match !== null && match.index < end; match = VARYING.exec(text)) {
    let group = 1;
    while (match[group] === undefined) group++;
    pattern += text.slice(done, match.index + 1) + PLACEHOLDER_NAMES[group - 1];
    done = VARYING.lastIndex;
  }
  return pattern + text.slice(done, end);
}

function patternOf(uri: string): string {
  const start = pathStartOf(uri);
  const end = pathEndOf(uri);
  if (uri[start] === "/") return withPlaceholders(uri, start, end) + namesOf(uri, end);
  const path = `/${uri.slice(start, end)}`;
  // A path without any slash, such as the number in a tel: URI, is left unchanged.
  const segments = path.includes("/", 1) ? withPlaceholders(path, 0, path.length) : path;
  return uri.slice(0, start) + segments.slice(1) + namesOf(uri, end);
}

/** The URL up to its Nth folder, or its last if it has fewer. */
function folderOf(uri: string, depth: number): string {
  const pathEnd = pathEndOf(uri);
  let slash = pathStartOf(uri);
  if (uri[slash] !== "/") return uri.slice(0, pathEnd);
  for (let left = depth; left > 0; left--) {
    const next = indexBefore(uri, "/", slash + 1, pathEnd);
    if (next === pathEnd) break;
    slash = next;
  }
  return uri.slice(0, slash + 1);
}

/** The file extension, in lower case and without its dot. Digits alone, as in a version or an id, do not count. */
function extensionOf(uri: string): string {
  const { host, path } = split(uri);
  const file = host === null && !path.includes("/") ? "" : cut(path.slice(path.lastIndexOf("/") + 1), ";")[0];
  const extension = file.lastIndexOf(".") > 0 ? file.slice(file.lastIndexOf(".") + 1) : "";
  return /^(?!\d{1,10}$)[a-z\d]{1,10}$/i.test(extension) ? extension.toLowerCase() : "";
}

/** A name with the root's dot at its end is on the same site as one without. */
export const siteKeyOf = (host: string): string => siteOf(trimEnd(host, ".") || host);
const siteIn = byHost((host) => host && siteKeyOf(host));

/** An identifier without a host keeps its whole URI as its key, so that unrelated identifiers are not merged. */
const PROJECTIONS: Readonly<Record<string, Projection>> = {
  surt: surtOf,
  host: HOST_PROJECTION,
  site: Object.assign((uri: string) => siteIn(uri) || uri, { ofHost: siteKeyOf }),
  path: upToQuery,
  params: (uri) => upToQuery(uri) + namesOf(uri),
  pattern: patternOf,
  folder: (uri) => folderOf(uri, 1),
  ext: extensionOf,
};

export const KEY_NAMES = ["url", ...Object.keys(PROJECTIONS)];

/** The fields of a template that are too costly for template.ts to import, such as the table of sites. */
export const SITE_FIELDS = {
  site: ({ host }: Uri) => host && siteKeyOf(lowerAscii(host)),
  surt: ({ href }: Uri) => surtOf(href),
};

/** Undefined for `url`, which leaves the key as it is. */
export function projectionBy(by = "url"): Projection | undefined {
  if (by === "url") return undefined;
  if (Object.hasOwn(PROJECTIONS, by)) return PROJECTIONS[by];
  const depth = Number(/^folder:(\d+)$/.exec(by)?.[1]);
  if (depth >= 0) return (uri) => folderOf(uri, depth);
  if (by === "param")
    throw new ListError(
      "wrong-option",
      '`by: "param"` gives a row several keys, so only count takes it; see `by: "params"`',
    );
  if (!/\{[^{}]*\}/.test(by)) throw unknownName("choice", by, KEY_NAMES);
  // Control characters are escaped, because a key must fit on one line.
  const template = compileTemplate(visible(by, "\t"), { fields: SITE_FIELDS, show: visible });
  return (uri) => template(compose(rfc3986, split(uri)));
}
