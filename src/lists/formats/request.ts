// Builds a request's URL from the fields of an access log. src/kernel/request.ts does the same on bytes.
import { readOrThrow } from "../../syntax/uri/read.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import type { OpenOptions } from "../list.js";
import { type Cell, faulty, withoutUrl } from "../row.js";
import type { RequestPart, Site } from "./layout.js";

export type Span = readonly [start: number, end: number];

/** A part is undefined if the log has no field for it. */
export type Request = { readonly [Part in RequestPart]?: string | undefined } & {
  /** The target's field is defined to hold no query. */
  readonly isPathAlone?: boolean;
};

/** Of W3C's fields and nginx's variables, these never hold a query. */
export const holdsPathAlone = (field = ""): boolean => /^(?:cs-uri-stem|cs-uri-path|uri)$/i.test(field);

/** A client may send any Host, and one with a delimiter would change the rest of the URL. */
const AUTHORITY = /^([^\s/\\?#@:[\]]{1,253}|\[[\da-f:.]{2,45}\])(?::(\d{1,5}))?$/i;

export function siteOf({ base, defaultScheme = "" }: OpenOptions): Site {
  if (!base) return { scheme: defaultScheme, host: "", port: "" };
  const { scheme, host, port } = readOrThrow(whatwg, base, {});
  return { scheme: scheme ?? "", host: host ?? "", port: `${port ?? ""}` };
}

/** Logs write a dash for a field that has no value. */
const filled = (value = ""): string => (value === "-" ? "" : value);

/** nginx calls its default server "_". */
const hostIn = (value?: string): string => (value === "_" ? "" : filled(value));

function schemeOf({ scheme = "", secure }: Request, port: string, site: Site): string {
  if (secure) return "https";
  if (/^(?:http|ws)s?$/i.test(scheme)) return scheme.toLowerCase();
  return site.scheme || (port === "443" ? "https" : port === "80" ? "http" : "");
}

/**
 * The scheme and authority to put before a path. It is empty if no host is known, and undefined if the host is invalid.
 */
function originOf(request: Request, site: Site): string | undefined {
  const authority = hostIn(request.host) || hostIn(request.otherHost);
  const [, host = site.host, ownPort] = AUTHORITY.exec(authority) ?? [];
  if (authority !== "" && !AUTHORITY.test(authority)) return undefined;
  if (host === "") return "";
  const logged = ownPort ?? /^(\d{1,5})(?:\.0)?$/.exec(request.port ?? "")?.[1] ?? "";
  // A site behind a proxy is served on port 80 whatever its scheme, so ports 80 and 443 are both left out.
  const unusual = logged === "80" || logged === "443" ? "" : logged;
  const port = unusual || (authority === "" ? site.port : "");
  const scheme = schemeOf(request, logged, site);
  return `${scheme && `${scheme}:`}//${host}${port && `:${port}`}`;
}

/**
 * Joins a path and its query. A path that is logged separately may have been decoded, so a "?" or "#" in it is escaped.
 */
function withQuery(target: string, query: string, isPathAlone = false): string {
  const isPath = target.startsWith("/");
  const path = isPath ? target.replaceAll("#", "%23") : target;
  if (query === "") return isPath && isPathAlone ? path.replaceAll("?", "%3F") : path;
  if (path.endsWith(`?${query}`)) return path;
  return `${path.replaceAll("?", "%3F")}?${query}`;
}

/**
 * The `Cell` of a logged request whose target starts at `offset`. A rewrite replaces the text from `start` to `end`.
 */
export function requestCell(text: string, request: Request, site: Site, [start, end]: Span, offset = start): Cell {
  const { method, query } = request;
  const target = filled(request.target);
  // RFC 9112 §3.2: the targets of CONNECT and of OPTIONS * are not URLs.
  if (target === "" || target === "*" || method === "CONNECT") return withoutUrl(text);
  // RFC 9112 §3.3: a target that starts with "//" is a path too.
  const origin = target.startsWith("/") ? originOf(request, site) : "";
  if (origin === undefined) return faulty(text, "row-malformed", "the host of the request is not a valid host name");
  const rest = query === undefined ? target : withQuery(target, filled(query), request.isPathAlone);
  // The URL Standard would read a backslash as a slash, which the server did not.
  return { text, url: origin + rest.replaceAll("\\", "%5C"), start, end, offset };
}

/**
 * The target and query to log so that this request has the given URL. For a URL on another site, the target is the
 * whole URL.
 */
export function targetFor(url: string, request: Request, site: Site): { target: string; query: string } {
  const origin = request.target?.startsWith("/") ? (originOf(request, site) ?? "") : "";
  const hasQuery = request.query !== undefined;
  // The query's field cannot hold a fragment, nor a query that is empty or a dash.
  const fitsFields = !url.includes("#") && !(request.isPathAlone && /^[^?]*\?-?$/.test(url));
  const isPath = url.startsWith(`${origin}/`) && (!hasQuery || fitsFields);
  const target = isPath ? url.slice(origin.length) : url;
  const mark = hasQuery ? target.indexOf("?") : -1;
  const query = mark < 0 ? "" : filled(target.slice(mark + 1));
  return { target: query === "" ? target : target.slice(0, mark), query };
}

/** RFC 9112 §3: method SP request-target SP HTTP-version. Logs hold whatever clients sent, spaces and all. */
export function splitRequestLine(text: string, [start, end]: Span): [method: Span, target: Span] {
  const line = text.slice(start, end);
  const method = /^[A-Z][A-Z_-]{0,19} /.exec(line)?.[0].length ?? 0;
  const version = / HTTP\/\d(?:\.\d)?$/.exec(line.slice(-9))?.[0].length ?? 0;
  const target: Span = method === 0 ? [start, start] : [start + method, Math.max(start + method, end - version)];
  return [[start, start + Math.max(0, method - 1)], target];
}

/** Applies `edits`, whose spans count from the start of `text`, to `old`, which is the tail of `text`. */
export function respelled(text: string, old: string, edits: readonly (readonly [Span, string])[]): string {
  let result = "";
  let done = text.length - old.length;
  for (const [[start, end], replacement] of edits.toSorted(([a], [b]) => a[0] - b[0])) {
    result += text.slice(done, start) + replacement;
    done = end;
  }
  return result + text.slice(done);
}
