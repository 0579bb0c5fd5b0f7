// Access logs with a JSON object on each line. Caddy and Traefik have fixed names; nginx logs use the names of its
// variables.
import { stringAt } from "../../find/json/scanner.js";
import type { OpenOptions } from "../list.js";
import { type Cell, faulty, type Syntax, withoutUrl } from "../row.js";
import { columnsNamed, hasAbsoluteUrl, holdsUrls, KNOWN_NAMES } from "./columns.js";
import { childrenOf, jsonStart, jsonSyntax } from "./json-syntax.js";
import type { JsonLayout, JsonRequest, RequestPart } from "./layout.js";
import { entryStart } from "./log-line.js";
import {
  holdsPathAlone,
  type Request,
  requestCell,
  respelled,
  type Span,
  siteOf,
  splitRequestLine,
  targetFor,
} from "./request.js";

const CADDY: JsonRequest["parts"] = {
  method: ["request", "method"],
  secure: ["request", "tls"],
  host: ["request", "host"],
  target: ["request", "uri"],
};

const TRAEFIK: JsonRequest["parts"] = {
  method: ["RequestMethod"],
  scheme: ["RequestScheme"],
  host: ["RequestAddr"],
  otherHost: ["RequestHost"],
  port: ["RequestPort"],
  target: ["RequestPath"],
};

/** The members that may hold each part in any other log, the best first. Those with a hyphen are CloudFront's. */
const MEMBERS = {
  method: ["request_method", "method", "cs-method"],
  scheme: ["scheme", "request_scheme", "cs-protocol"],
  host: ["http_host", "x-host-header"],
  otherHost: ["host", "vhost", "request_host", "server_name", "cs(Host)"],
  port: ["server_port"],
  query: ["args", "query_string", "request_query", "cs-uri-query"],
};
/**
 * These members hold a request's whole target. The members in `PATHS` may lack the query, and do not prove that the
 * file is a log.
 */
const WHOLE_TARGETS = ["request_uri", "request"];
const PATHS = ["uri", "url", "path", "request_path", "cs-uri-stem"];
const REQUEST_LINE = /^[A-Z]{3,20} (?:\/|https?:)/;

type Members = Record<string, unknown>;

/** Where the objects have the parts of a request, if they are the entries of an access log. */
export function requestIn(values: readonly object[], options: OpenOptions): JsonRequest | undefined {
  const site = siteOf(options);
  const entries = values as readonly Members[];
  const holds = (name: string, pattern: RegExp): boolean =>
    entries.some((entry) => typeof entry[name] === "string" && pattern.test(entry[name]));
  // Caddy logs "tls" only for a secure request, so the default scheme is http.
  if (entries.some(({ request }) => ["uri", "host"].every((name) => typeof Object(request)[name] === "string")))
    return { parts: CADDY, site: { ...site, scheme: site.scheme || "http" } };
  if (holds("RequestPath", /^/)) return { parts: TRAEFIK, site };

  const names = new Set(entries.flatMap(Object.keys));
  const isTarget = (name: string): boolean => holds(name, name === "request" ? REQUEST_LINE : /^(?:\/|https?:)/);
  const target = [...WHOLE_TARGETS, ...PATHS].find(isTarget);
  // If a member has the whole URL, the file is read as plain JSON. nginx's `uri` does not count, since it lacks the
  // query.
  const cells = (name: string): string[][] =>
    entries.map((entry) => [typeof entry[name] === "string" ? entry[name] : ""]);
  const isWholeUrl = (name: string): boolean =>
    columnsNamed([name], KNOWN_NAMES).length > 0 &&
    holdsUrls(cells(name), 0, (cell) => hasAbsoluteUrl([cell])) &&
    !(name === "uri" && (names.has("args") || names.has("query_string")));
  if (target === undefined || [...names].some(isWholeUrl)) return undefined;
  const parts: { [Part in RequestPart]?: string[] } = { target: [target] };
  for (const [part, wanted] of Object.entries(MEMBERS) as [RequestPart, string[]][]) {
    const name = wanted.find((each) => names.has(each));
    if (name !== undefined && !(part === "query" && WHOLE_TARGETS.includes(target))) parts[part] = [name];
  }
  const isLog = WHOLE_TARGETS.includes(target) || parts.method !== undefined || names.has("status");
  const isLine = holds(target, REQUEST_LINE);
  return isLog ? { parts, site, isLine, escapesPercent: target === "cs-uri-stem" } : undefined;
}

interface Entry {
  readonly request: Request;
  readonly spans: { readonly [Part in RequestPart]?: Span | undefined };
  /** The line is a message of the server itself, and not a request. */
  readonly isMessage: boolean;
}

export function jsonLogSyntax(layout: JsonLayout, { parts, site, isLine, escapesPercent }: JsonRequest): Syntax {
  const paths = Object.entries(parts) as [RequestPart, readonly string[]][];
  const general = jsonSyntax(layout);
  const isPathMember = holdsPathAlone(parts.target?.join("."));

  /** Undefined if the line is not JSON. */
  function entryOf(text: string): Entry | undefined {
    const members = childrenOf(text, [jsonStart(text, layout.format), text.length]);
    if (members === undefined) return undefined;
    const outer = parts.target?.length === 2 ? members.get(parts.target[0] as string) : undefined;
    const inner = outer && childrenOf(text, outer);
    const request: { [Part in RequestPart]?: string } = {};
    const spans: { [Part in RequestPart]?: Span | undefined } = {};
    for (const [part, path] of paths) {
      const span = (path.length === 2 ? inner : members)?.get(path.at(-1) as string);
      const value = span ? valueAt(text, span, part) : "";
      spans[part] = span;
      request[part] = escapesPercent ? value.replace(/%25(?=[\da-f]{2})/gi, "%") : value;
    }
    const isPathAlone = isPathMember && spans.query !== undefined;
    return { request: { ...request, isPathAlone }, spans, isMessage: members.has("msg") || members.has("message") };
  }

  function withLineSplit(request: Request): Request {
    const line = request.target ?? "";
    if (!isLine) return request;
    const [method, target] = splitRequestLine(line, [0, line.length]);
    return { ...request, method: line.slice(...method), target: line.slice(...target) };
  }

  function read(written: string): Cell | null {
    const text = written.slice(entryStart(written)).trim();
    if (text === "") return null;
    const entry = entryOf(text);
    if (entry === undefined) return faulty(text, "invalid-json", "the line is not JSON");
    const { target, query = target } = entry.spans;
    if (target === undefined || query === undefined || text[target[0]] !== '"') {
      const message = `the line has no string called "${parts.target?.join(".")}"`;
      return entry.isMessage ? withoutUrl(text) : faulty(text, "identifier-missing", message);
    }
    const cell: Span = [Math.min(target[0], query[0]), text.length];
    return requestCell(text, withLineSplit(entry.request), site, cell, target[0] + 1);
  }

  function spell(url: string, old: string, text = ""): string {
    const { request, spans } = entryOf(text) as Entry;
    const asJson = (value: string): string =>
      JSON.stringify(escapesPercent ? value.replace(/%(?=[\da-f]{2})/gi, "%25") : value);
    const { target, query } = targetFor(url, { ...withLineSplit(request), query: spans.query && "" }, site);
    const line = request.target ?? "";
    const [start, end] = isLine ? splitRequestLine(line, [0, line.length])[1] : [0, line.length];
    const edits: [Span, string][] = [[spans.target as Span, asJson(line.slice(0, start) + target + line.slice(end))]];
    if (spans.query && (query !== "" || !/^-?$/.test(request.query ?? ""))) edits.push([spans.query, asJson(query)]);
    return respelled(text, old, edits);
  }

  return {
    ...general,
    read,
    spell,
    // The names match those of a converted row: `url` is the built URL, and `url_2` is the log's own member "url".
    cell(name, row) {
      if (name.toLowerCase() === "url") return row.url;
      return general.cell?.(name, row) ?? (name.toLowerCase() === "url_2" ? general.cell?.("url", row) : undefined);
    },
  };
}

function valueAt(text: string, span: Span, part: RequestPart): string {
  const first = text[span[0]];
  if (part === "secure") return first === "{" ? "yes" : "";
  if (first === '"') return stringAt(text, ...span);
  return part === "port" ? text.slice(...span) : "";
}
