import { URI_LITERALS } from "../../syntax/core/char-set.js";
import { escapeText, wellFormed } from "../../syntax/percent/escape.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { open } from "./field.js";
import type { Scheme, SchemeAdvice } from "./scheme.js";
import { readSegments, writeSegments } from "./segments.js";
import { readLogin, type Server, splitAuthority, writeServer } from "./server.js";
import { type Draft, writeFragment } from "./write.js";

/**
 * RFC 9110 §4.2. Userinfo is deprecated there, so it is no field.
 *
 * @example
 * http.parse("http://example.com/a%2Fb/").segments; // => ["a/b", ""]
 */
export interface HttpFields extends Server {
  scheme: "http" | "https";
  segments: string[];
  /** Still escaped, since only the server knows its delimiters. `parseQuery` of `urikit/percent` reads the usual ones. */
  query: string | null;
  fragment: string | null;
}

export const HTTP_PORTS = { http: 80, https: 443 };

function parse(input: Identifier): HttpFields {
  const { scheme, body, fragment } = open(input, "http", "https");
  const [hierarchy, query] = body.cut("?");
  const [authority, path] = splitAuthority(hierarchy);
  const { host, port } = readLogin(authority, HTTP_PORTS[scheme]);
  const segments = path === undefined ? [] : readSegments(path);
  return {
    scheme,
    host,
    port,
    segments,
    query: query?.verbatim("query") ?? null,
    fragment: fragment?.octets("fragment") ?? null,
  };
}

function named(name: HttpFields["scheme"]): Scheme<HttpFields, Draft<HttpFields, "host">> {
  return {
    parse,
    format(fields) {
      const { segments = [""], query, fragment } = fields;
      const scheme = (fields.scheme ?? name) === "http" ? "http" : "https";
      const search = query == null ? "" : `?${escapeText(wellFormed(query), URI_LITERALS.query)}`;
      return `${scheme}://${writeServer(fields, HTTP_PORTS[scheme])}${writeSegments(segments)}${search}${writeFragment(fragment)}`;
    },
  };
}

/**
 * http URLs. It reads https too, and writes it if `scheme` says so.
 *
 * @example
 * http.format({ host: "example.com", segments: ["a b"] }); // => "http://example.com/a%20b"
 */
export const http = /* @__PURE__ */ named("http");

/**
 * The same as `http`, but it writes https unless `scheme` says otherwise.
 *
 * @example
 * https.parse("https://Example.com").port; // => 443
 */
export const https = /* @__PURE__ */ named("https");

/** RFC 9110 §4.2.4: userinfo is a way to disguise the host, and to leak a password. */
export const adviseOnHttp: SchemeAdvice = (input, report) => {
  const [userinfo, host] = splitAuthority(open(input, "http", "https").body.cut("?")[0])[0].cutLast("@");
  if (host === undefined) return;
  const [, password] = userinfo.cut(":");
  if (password?.text)
    report.warning(
      "password-in-url",
      password.start,
      password.end,
      "a password in an http URL is open to all who see it",
    );
  else
    report.warning(
      "userinfo-deprecated",
      userinfo.start,
      userinfo.end + 1,
      "userinfo in an http URL can disguise the host",
    );
};
