import { mailto } from "../meaning/schemes/mailto.js";
import { UUID } from "../meaning/schemes/urn-namespaces.js";
import { escapeValue, writePairs } from "../meaning/schemes/write.js";
import { orUndefined } from "../syntax/core/error.js";
import { cut } from "../syntax/core/text.js";
import { decodeLossily } from "../syntax/percent/decode.js";
import { domainToAscii } from "./uri-js-tidy.js";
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

const urn: Handler = {
  parse(components) {
    const [nid, nss] = cut(components.path ?? "", ":");
    if (!nid || !nss) {
      components.error ??= "URN can not be parsed.";
      return;
    }
    components.path = undefined;
    components.nid = nid.toLowerCase();
    components[components.nid === "uuid" ? "uuid" : "nss"] = nss;
    if (components.uuid && !UUID.test(nss)) components.error ??= "UUID is not valid.";
  },
  serialize(components) {
    const { nid, nss, uuid } = components;
    if (nid !== undefined) components.path = `${nid.toLowerCase()}:${uuid?.toLowerCase() ?? nss ?? ""}`;
  },
};

function normalizeDomain(address: string, { iri, unicodeSupport }: URIOptions): string {
  const at = address.lastIndexOf("@") + 1;
  if (at === 0) return address;
  const domain = address.slice(at).toLowerCase();
  return address.slice(0, at) + (iri || unicodeSupport ? domain : (domainToAscii(domain) ?? domain));
}

const mail: Handler = {
  parse(components, options) {
    const fields = orUndefined(() => mailto.parse(`mailto:${components.path}?${components.query ?? ""}`));
    if (fields === undefined) {
      components.error ??= "Email address or header is malformed.";
      components.to = components.path ? components.path.split(",").map((address) => decodeLossily(address)) : [];
      components.path = undefined;
      return;
    }
    const copies = Object.entries({ cc: fields.cc.join(","), bcc: fields.bcc.join(",") }).filter(
      ([, list]) => list !== "",
    );
    const headers = [...copies, ...fields.headers];
    components.path = components.query = undefined;
    components.to = fields.to.map((address) => normalizeDomain(address, options));
    components.subject = fields.subject ?? undefined;
    components.body = fields.body ?? undefined;
    components.headers = headers.length > 0 ? Object.fromEntries(headers) : undefined;
  },
  serialize(components, options) {
    const { to, subject, body, headers } = components;
    if (to !== undefined)
      components.path = to.map((address) => escapeValue(normalizeDomain(address, options), "&;=,")).join(",");
    const pairs = Object.entries({ ...headers, subject, body }).filter(
      (pair): pair is [string, string] => pair[1] !== undefined,
    );
    if (pairs.length > 0) components.query = writePairs(pairs, "&;=").join("&");
  },
};

/**
 * The handlers that `parse` and `serialize` consult, by scheme in lower case. A program may add, change or delete one.
 * Departure from this library's rule against registries: both packages have this one.
 *
 * @example
 * SCHEMES.gopher = { scheme: "gopher", parse: (components) => (components.port ??= 70) };
 * parse("gopher://example.com/").port; // => 70
 * delete SCHEMES.gopher;
 */
export const SCHEMES: Record<string, URISchemeHandler> = Object.setPrototypeOf(
  Object.fromEntries(
    Object.entries({ http, https: http, ws, wss: ws, urn, mailto: mail }).map(([scheme, handler]) => [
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
  return handler !== undefined && handler.parse === http.parse && handler.serialize === http.serialize;
}

/** The shortcuts call no handler, so they decline once a program has put in its own for http or https. */
export function hasStockHttp(): boolean {
  return isStock(SCHEMES.http) && isStock(SCHEMES.https);
}
