import { URI_LITERALS } from "../../syntax/core/char-set.js";
import { escapeText, wellFormed } from "../../syntax/percent/escape.js";
import { definitionOf, schemeBy } from "./definition.js";
import { type Field, open } from "./field.js";
import { breakIn } from "./hazard.js";
import type { Definition, Hazard, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { readSegments, writeSegments } from "./segments.js";
import { readLogin, type Server, splitAuthority, splitCredentials, writeServer } from "./server.js";
import { asUri } from "./spelling.js";
import { type Draft, writeFragment } from "./write.js";

/**
 * RFC 9110 §4.2. Userinfo is deprecated there, so it is no field, and `format` never writes it.
 *
 * @example
 * http.parse("http://example.com/a%2Fb/").segments; // => ["a/b", ""]
 */
export interface HttpFields extends Server, Spelled {
  scheme: "http" | "https";
  segments: string[];
  /** Still escaped, since only the server knows its delimiters. `parseQuery` of `urikit/percent` reads the usual ones. */
  query: string | null;
  fragment: string | null;
}

export const HTTP_PORTS = { http: 80, https: 443 };

function parse(input: string): HttpFields {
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

function authorityOf(input: string): Field {
  return splitAuthority(open(input, "http", "https").body.cut("?")[0])[0];
}

/** Userinfo is no field, but clients decode it into the Authorization header. */
function hazardInUserinfo(input: string): Hazard | undefined {
  const [{ user, password }] = splitCredentials(authorityOf(input));
  return breakIn("user", user) ?? breakIn("password", password);
}

export const httpReader: Reader<HttpFields, Draft<HttpFields, "host">> = {
  hazard: (_, text) => (text?.includes("@") ? hazardInUserinfo(text) : undefined),
  parse,
};

function named(name: HttpFields["scheme"]): Definition<HttpFields, Draft<HttpFields, "host">> {
  return definitionOf(httpReader, {
    // Printable ASCII without escapes, as most URLs are, loses nothing in decoding.
    equivalence: (text, { scheme }) => (/[^ -$&-~]/.test(text) ? { defaultPort: HTTP_PORTS[scheme] } : null),
    // §4.2.4: a sender must not generate userinfo.
    asUri: (text) => asUri(text.replace(/^(https?:\/\/)[^/?#]*@/i, "$1")),
    format(fields) {
      const { segments = [""], query, fragment } = fields;
      const scheme = (fields.scheme ?? name) === "http" ? "http" : "https";
      const search = query == null ? "" : `?${escapeText(wellFormed(query), URI_LITERALS.query)}`;
      return `${scheme}://${writeServer(fields, HTTP_PORTS[scheme])}${writeSegments(segments)}${search}${writeFragment(fragment)}`;
    },
  });
}

export const httpDefinition = /* @__PURE__ */ named("http");

/**
 * http URLs. It reads https too, and writes it if `scheme` says so.
 *
 * @example
 * http.format({ host: "example.com", segments: ["a b"] }); // => "http://example.com/a%20b"
 */
export const http: Scheme<HttpFields, Draft<HttpFields, "host">> = /* @__PURE__ */ schemeBy(httpDefinition);

/**
 * The same as `http`, but it writes https unless `scheme` says otherwise.
 *
 * @example
 * https.parse("https://Example.com").port; // => 443
 */
export const https: Scheme<HttpFields, Draft<HttpFields, "host">> = /* @__PURE__ */ schemeBy(
  /* @__PURE__ */ named("https"),
);

/** RFC 9110 §4.2.4: userinfo is a way to disguise the host, and to leak a password. */
export const adviseOnHttp: SchemeAdvice = (input, report) => {
  const [userinfo, host] = authorityOf(input).cutLast("@");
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
