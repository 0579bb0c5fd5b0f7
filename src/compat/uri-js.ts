import { isNormalUrl } from "../meaning/normalize/shortcut.js";
import { UNRESERVED } from "../syntax/core/char-set.js";
import { cut, isAscii, lowerAscii } from "../syntax/core/text.js";
import { collapseDotSegments, removeDotSegments } from "../syntax/path/dot-segments.js";
import { decodeUnreserved } from "../syntax/percent/normalize.js";
import { mergePaths, transformReference } from "../syntax/rfc/resolve.js";
import { type Components, recompose } from "../syntax/uri/components.js";
import { type Identifier, textOf, tryTextOf } from "../syntax/uri/identifier.js";
import { schemeOf, split } from "../syntax/uri/split.js";
import { MALFORMED_HEADERS } from "./uri-js-mailto.js";
import { handlerFor, hasStockHttp, NO_HOST } from "./uri-js-schemes.js";
import { readTidy, resolveTidy } from "./uri-js-shortcut.js";
import { domainToAscii, ipv6Literal, tidy, unescapeZone } from "./uri-js-tidy.js";
import type { URIComponents, URIOptions } from "./uri-js-types.js";

export { escapeComponent, unescapeComponent } from "./uri-js-escape.js";
export { SCHEMES } from "./uri-js-schemes.js";

const NONE: URIOptions = {};

function isComponents(value: Identifier | URIComponents): value is URIComponents {
  return typeof value === "object" && value !== null && tryTextOf(value as Identifier) === null;
}

function toObject({ scheme, userinfo, host, port, path, query, fragment }: Components): URIComponents {
  const isSameDocument = host === null && path === "" && query === null;
  const isIPv6 = host?.startsWith("[") && host[1] !== "v";
  const components: URIComponents = {
    scheme: scheme ?? undefined,
    userinfo: userinfo ?? undefined,
    host: isIPv6 ? host?.slice(1, -1).replace("%25", "%") : (host ?? undefined),
    port: port && /^\d{1,15}$/.test(port) ? Number(port) : (port ?? undefined),
    path,
    query: query ?? undefined,
    fragment: fragment ?? undefined,
    reference:
      scheme === null ? (isSameDocument ? "same-document" : "relative") : fragment === null ? "absolute" : "uri",
  };
  if (isIPv6 && host?.includes("%2525")) components.ipv6Zone = cut(host.slice(0, -1), "%25")[1] ?? "";
  return components;
}

/** The host as it stands in a URI. Both packages take a zone after "%25" as well as after "%". */
function hostOf({ host, ipv6Zone }: URIComponents): string {
  const given = host ?? "";
  const [, zone] = cut(given, "%");
  // A zone is never empty, so a final "%25" is the zone 25.
  const isExact = zone === ipv6Zone || zone === "25";
  return ipv6Literal(isExact ? given : unescapeZone(given)) ?? given;
}

function fromObject(components: URIComponents): Components {
  const { scheme, userinfo, host, port, path = "", query, fragment } = components;
  const hasAuthority = (host ?? userinfo ?? port) != null;
  return {
    // A scheme cannot be escaped, and one that is no scheme could smuggle in another.
    scheme: scheme && schemeOf(`${scheme}:`) === scheme ? scheme : null,
    userinfo: userinfo ?? null,
    host: hasAuthority ? hostOf(components) : null,
    port: port == null ? null : String(port),
    path: hasAuthority && /^[^/]/.test(path) ? `/${path}` : path,
    query: query ?? null,
    fragment: fragment ?? null,
  };
}

/** fast-uri's words where it has them, since programs match on these. */
function messageFor(text: string, written: Components, tidied: Components, options: URIOptions): string | undefined {
  const { scheme, userinfo, host, port, path } = written;
  if (/^[\0- ]|[\0- ]$/.test(text)) return "URI must not contain leading or trailing C0 controls or spaces.";
  if (scheme === null && host === null && /^[^/]*:/.test(path)) return "URI scheme is malformed.";
  if (`${userinfo}${host}`.includes("\\")) return "URI authority must not contain a literal backslash.";
  if (port && !(/^\d+$/.test(port) && Number(port) <= 0xffff)) return "URI port is malformed.";
  if (/%(?![\da-f]{2})/i.test(host?.startsWith("[") ? text.replace(host, "") : text))
    return "URI contains malformed percent-encoding.";
  if (host === null || tidied.host?.startsWith("[")) return undefined;
  const isDomain = options.domainHost || handlerFor(tidied.scheme, options)?.domainHost;
  if (userinfo?.includes("@") || /[[\]:]/.test(host) || (isDomain && /[\0- "<>^`{|}]/.test(host)))
    return "URI host is malformed.";
  return isDomain && !isAscii(host) && domainToAscii(host) === null
    ? "Host's domain name can not be converted to ASCII."
    : undefined;
}

function tidyAny(components: Components, options: URIOptions): Components {
  return tidy(components, options, handlerFor(components.scheme, options));
}

function parseGeneric(uri: string, options: URIOptions): URIComponents {
  const text = options.reference === "suffix" ? `${options.scheme ? `${options.scheme}:` : ""}//${uri}` : uri;
  const written = split(text);
  const tidied = tidyAny(written, options);
  const components = toObject(tidied);
  // What is in brackets and is no address is reported as it was written. `serialize` escapes it.
  if (written.host?.startsWith("[") && !tidied.host?.startsWith("[")) components.host = lowerAscii(written.host);
  if (handlerFor(tidied.scheme, options)?.skipNormalize) components.path = written.path;
  const isOtherKind = options.reference && options.reference !== "suffix" && options.reference !== components.reference;
  const error =
    messageFor(text, written, tidied, options) ??
    (isOtherKind ? `URI is not a ${options.reference} reference.` : undefined);
  if (error !== undefined) components.error = error;
  return components;
}

/**
 * Splits and tidies a reference. It never throws for a string: a fault is described in `error`.
 *
 * @example
 * parse("HTTP://Example.com/%7e a").path; // => "/~%20a"
 */
export function parse(input: Identifier, options: URIOptions = NONE): URIComponents {
  const uri = textOf(input);
  const plain = options === NONE && hasStockHttp() ? readTidy(uri) : null;
  if (plain !== null) return toObject(plain);
  const components = parseGeneric(uri, options);
  handlerFor(components.scheme, options)?.parse?.(components, options);
  return components;
}

/** A reference that is still relative keeps its leading "..", which has yet to be resolved. */
function withoutDots({ scheme, path }: Components, options: URIOptions): string {
  if (scheme === "data" || handlerFor(scheme, options)?.absolutePath) return path;
  return scheme === null && !path.startsWith("/") ? collapseDotSegments(path) : removeDotSegments(path);
}

/**
 * Writes a component object, escaping what each component cannot hold.
 *
 * @example
 * serialize({ scheme: "http", host: "example.com", port: 80, fragment: "a b" }); // => "http://example.com/#a%20b"
 */
export function serialize(components: URIComponents, options: URIOptions = NONE): string {
  const copy = { ...components, scheme: components.scheme?.toLowerCase() };
  handlerFor(copy.scheme, options)?.serialize?.(copy, options);
  const given = fromObject(copy);
  const tidied = tidyAny(given, options);
  if (options.skipEscape) tidied.path = given.path;
  if (!options.absolutePath) tidied.path = withoutDots(tidied, options);
  return options.reference === "suffix"
    ? recompose({ ...tidied, scheme: null }).replace(/^\/\//, "")
    : recompose(tidied);
}

/** RFC 3986 §5.2, extended to a base that is itself relative, as JSON Schema's `""` and `"#"` are. */
function transform(base: Components, reference: Components, { tolerant }: URIOptions): Components {
  const relative = tolerant && reference.scheme === base.scheme ? { ...reference, scheme: null } : reference;
  const target = transformReference(relative, base);
  const staysRelative =
    target.scheme === null && target.host === null && /^[^/]/.test(relative.path) && !base.path.startsWith("/");
  return staysRelative ? { ...target, path: collapseDotSegments(mergePaths(base, relative.path)) } : target;
}

/**
 * Resolves one component object against another.
 *
 * @example
 * resolveComponents(parse("http://example.com/a/b"), { path: "../c" }).path; // => "/c"
 */
export function resolveComponents(
  base: URIComponents,
  relative: URIComponents,
  options: URIOptions = NONE,
): URIComponents {
  const generic = (components: URIComponents): Components =>
    split(serialize(components, { ...options, absolutePath: true }));
  const { reference: _, ...target } = toObject(transform(generic(base), generic(relative), options));
  return target;
}

/**
 * Resolves a reference. The base comes first, and may be relative itself.
 *
 * @example
 * resolve("http://example.com/a/b", "../c d"); // => "http://example.com/c%20d"
 */
export function resolve(base: Identifier, relative: Identifier, options?: URIOptions | null): string {
  return resolveText(textOf(base), textOf(relative), options ?? NONE);
}

function resolveText(base: string, relative: string, options: URIOptions): string {
  const quick = options === NONE ? resolveTidy(base, relative) : null;
  if (quick !== null) return quick;
  const target = transform(tidyAny(split(base), options), tidyAny(split(relative), options), options);
  // Again, now that the scheme is known which says whether the host is a domain.
  return recompose({ ...tidyAny(target, options), path: withoutDots(target, options) });
}

/**
 * The normal form of a string or a component object. A malformed string comes back as it is.
 *
 * @example
 * normalize("HTTP://Example.com:80/a/../%7e"); // => "http://example.com/~"
 */
export function normalize(uri: Identifier, options?: URIOptions): string;
export function normalize(uri: URIComponents, options?: URIOptions): URIComponents;
export function normalize(input: Identifier | URIComponents, options: URIOptions = NONE): string | URIComponents {
  if (isComponents(input)) return parse(normalize(serialize(input, options), options), options);
  const uri = textOf(input);
  if (options === NONE && hasStockHttp() && isNormalUrl(uri)) return uri;
  const components = parse(uri, options);
  const { scheme, error } = components;
  // After these two faults the components still say all that the text did.
  if (error !== undefined && error !== NO_HOST && error !== MALFORMED_HEADERS) return uri;
  if (!handlerFor(scheme, options)?.skipNormalize) components.path &&= decodeUnreserved(components.path, UNRESERVED);
  components.resourceName &&= decodeUnreserved(components.resourceName, UNRESERVED);
  return serialize(components, options);
}

/**
 * Whether two strings or component objects have the same normal form.
 *
 * @example
 * equal("http://example.com", "HTTP://example.com:80/"); // => true
 */
export function equal(
  a: Identifier | URIComponents,
  b: Identifier | URIComponents,
  options: URIOptions = NONE,
): boolean {
  const formOf = (uri: Identifier | URIComponents): string =>
    normalize(isComponents(uri) ? serialize(uri, options) : uri, options);
  return formOf(a) === formOf(b);
}

/**
 * fast-uri's name for `resolveComponents`.
 *
 * @example
 * resolveComponent({ path: "/a/b" }, { path: "c" }).path; // => "/a/c"
 */
export const resolveComponent = resolveComponents;
