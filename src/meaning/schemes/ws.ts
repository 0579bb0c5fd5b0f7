import { URI_LITERALS } from "../../syntax/core/char-set.js";
import { escapeText, wellFormed } from "../../syntax/percent/escape.js";
import { definitionOf, schemeBy } from "./definition.js";
import { open } from "./field.js";
import type { Definition, Reader, Scheme, Spelled } from "./scheme.js";
import { readServer, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, refuseValue } from "./write.js";

/**
 * RFC 6455 §3.
 *
 * @example
 * wss.parse("wss://example.com:443?a=1").resourceName; // => "/?a=1"
 */
export interface WsFields extends Server, Spelled {
  scheme: "ws" | "wss";
  secure: boolean;
  /** The path and query, still escaped, as the handshake sends them. */
  resourceName: string;
}

export const WS_PORTS = { ws: 80, wss: 443 };

function parse(input: string): WsFields {
  const { scheme, body, fragment } = open(input, "ws", "wss");
  if (fragment !== undefined) fragment.refuse("fragment", "is not allowed in this scheme");
  const [hierarchy, query] = body.cut("?");
  const [authority, path] = splitAuthority(hierarchy);
  const resourceName = `/${path?.verbatim("resourceName") ?? ""}${query?.text ? `?${query.verbatim("resourceName")}` : ""}`;
  return { scheme, ...readServer(authority, WS_PORTS[scheme]), secure: scheme === "wss", resourceName };
}

export const wsReader: Reader<WsFields, Draft<WsFields, "host">> = { parse };

function named(name: WsFields["scheme"]): Definition<WsFields, Draft<WsFields, "host">> {
  return definitionOf(wsReader, {
    equivalence: (_, { scheme }) => ({ defaultPort: WS_PORTS[scheme] }),
    format(fields) {
      const { secure = (fields.scheme ?? name) === "wss", resourceName = "/" } = fields;
      const scheme = secure ? "wss" : "ws";
      if (!resourceName.startsWith("/")) refuseValue("resourceName", 'must start with "/"');
      return `${scheme}://${writeServer(fields, WS_PORTS[scheme])}${escapeText(wellFormed(resourceName), URI_LITERALS.query)}`;
    },
  });
}

export const wsDefinition = /* @__PURE__ */ named("ws");

/**
 * WebSocket URLs. It reads wss too, and writes it if `secure` says so.
 *
 * @example
 * ws.format({ host: "example.com", resourceName: "/chat#1" }); // => "ws://example.com/chat%231"
 */
export const ws: Scheme<WsFields, Draft<WsFields, "host">> = /* @__PURE__ */ schemeBy(wsDefinition);

/**
 * The same as `ws`, but it writes wss unless `secure` says otherwise.
 *
 * @example
 * wss.format({ host: "example.com" }); // => "wss://example.com/"
 */
export const wss: Scheme<WsFields, Draft<WsFields, "host">> = /* @__PURE__ */ schemeBy(/* @__PURE__ */ named("wss"));
