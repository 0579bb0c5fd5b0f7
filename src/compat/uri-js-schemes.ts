import { URI_LITERALS } from "../syntax/core/char-set.js";
import { cut } from "../syntax/core/text.js";
import { escapeText } from "../syntax/percent/escape.js";
import { uppercaseEscapes } from "../syntax/percent/normalize.js";
import { parseMailto, serializeMailto } from "./uri-js-mailto.js";
import { literalsFor } from "./uri-js-tidy.js";
import type { URIComponents, URIOptions, URISchemeHandler } from "./uri-js-types.js";

type Handler = Omit<URISchemeHandler, "scheme">;

function dropDefaultPort(components: URIComponents, defaultPort: number): void {
  if (components.port === "" || Number(components.port) === defaultPort) components.port = undefined;
}

export const NO_HOST = "HTTP URIs must have a host.";

function requireHost(components: URIComponents): void {
  if (!components.host) components.error ??= NO_HOST;
}

const http: Handler = {
  domainHost: true,
  parse: requireHost,
  serialize(components) {
    dropDefaultPort(components, components.scheme === "https" ? 443 : 80);
    components.path ||= "/";
  },
};

const ws: Handler = {
  domainHost: true,
  parse(components) {
    requireHost(components);
    components.secure = components.scheme === "wss";
    components.resourceName = (components.path || "/") + (components.query ? `?${components.query}` : "");
    components.path = components.query = undefined;
  },
  serialize(components) {
    if (components.secure !== undefined) components.scheme = components.secure ? "wss" : "ws";
    dropDefaultPort(components, components.scheme === "wss" ? 443 : 80);
    if (components.resourceName) {
      const [path, query] = cut(components.resourceName, "?");
      components.path = path === "/" ? "" : path;
      components.query = query ?? undefined;
    }
    // RFC 6455 §3
    components.fragment = undefined;
  },
};

// RFC 2141 §2, which unlike RFC 8141 allows one letter, as both packages do.
const NID = /^[a-z\d][a-z\d-]{0,31}$/i;
// RFC 4122 §3
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function namespaceHandler(nid: string, options: URIOptions): URISchemeHandler | undefined {
  return SCHEMES[`urn:${(options.nid || nid).toLowerCase()}`];
}

const urn: Handler = {
  // RFC 8141 §3.1: a URN keeps its dots and its escapes.
  absolutePath: true,
  skipNormalize: true,
  parse(components, options) {
    const [nid, nss] = cut(components.path ?? "", ":");
    if (!NID.test(nid) || !nss || escapeText(nss, literalsFor(options).path) !== nss) {
      components.error ??= "URN can not be parsed.";
      return;
    }
    components.path = undefined;
    components.nid = nid.toLowerCase();
    components.nss = uppercaseEscapes(escapeText(nss, URI_LITERALS.path));
    namespaceHandler(nid, options)?.parse?.(components, options);
  },
  serialize(components, options) {
    const nid = components.nid ?? options.nid;
    // A URN that could not be parsed still has its path.
    if (nid === undefined || (components.nid === undefined && components.path)) return;
    namespaceHandler(nid, options)?.serialize?.(components, options);
    components.path = `${nid.toLowerCase()}:${components.nss ?? components.uuid?.toLowerCase() ?? ""}`;
  },
};

const uuid: Handler = {
  parse(components) {
    components.uuid = components.nss;
    components.nss = undefined;
    if (!UUID.test(components.uuid ?? "")) components.error ??= "UUID is not valid.";
  },
  serialize(components) {
    components.nss = components.uuid?.toLowerCase() ?? components.nss;
  },
};

const mailto: Handler = { absolutePath: true, parse: parseMailto, serialize: serializeMailto };

/**
 * The handlers that `parse` and `serialize` consult, by scheme in lower case, or by "urn:" and a namespace. A program
 * may add, change or delete one. Departure from this library's rule against registries: both packages have one.
 *
 * @example
 * SCHEMES.gopher = { scheme: "gopher", parse: (components) => (components.port ??= 70) };
 * parse("gopher://example.com/").port; // => 70
 * delete SCHEMES.gopher;
 */
export const SCHEMES: Record<string, URISchemeHandler> = Object.setPrototypeOf(
  Object.fromEntries(
    Object.entries({ http, https: http, ws, wss: ws, urn, "urn:uuid": uuid, mailto }).map(([scheme, handler]) => [
      scheme,
      { scheme, ...handler },
    ]),
  ),
  null,
);

export function handlerFor(scheme: string | null | undefined, options: URIOptions): URISchemeHandler | undefined {
  const name = options.scheme || scheme;
  return name ? SCHEMES[name.toLowerCase()] : undefined;
}

function isStock(handler: URISchemeHandler | undefined): boolean {
  return handler?.parse === http.parse && handler?.serialize === http.serialize;
}

/** The shortcuts call no handler, so they decline once a program has put in its own for http or https. */
export function hasStockHttp(): boolean {
  return isStock(SCHEMES.http) && isStock(SCHEMES.https);
}
