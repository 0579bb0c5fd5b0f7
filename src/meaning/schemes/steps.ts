import { orUndefined } from "../../syntax/core/error.js";
import { lowerAscii } from "../../syntax/core/text.js";
import { collapseDotSegments, removeDotSegments } from "../../syntax/path/dot-segments.js";
import { decodeUnreserved, uppercaseEscapes } from "../../syntax/percent/normalize.js";
import { type Components, recompose } from "../../syntax/uri/components.js";
import { mapEscapable } from "../../syntax/uri/escape.js";
import { split } from "../../syntax/uri/split.js";
import type { Standard } from "../../syntax/uri/uri.js";
import type { Equivalence } from "./scheme.js";

export interface Context {
  readonly equivalence: Equivalence;
  readonly standard: Pick<Standard, "id" | "unreserved">;
}

/** A rewrite that is safe by specification. */
export interface Step {
  readonly name: string;
  apply(uri: Components, context: Context): Components;
}

/** RFC 3986 §6.2.2. Decoding comes first, since it can uncover capitals and dots. */
export const SYNTAX_STEPS: readonly Step[] = [
  {
    name: "decode-unreserved",
    apply: (uri, { standard }) => mapEscapable(uri, (text) => decodeUnreserved(text, standard.unreserved)),
  },
  { name: "lowercase-scheme", apply: (uri) => ({ ...uri, scheme: uri.scheme?.toLowerCase() ?? null }) },
  { name: "lowercase-host", apply: (uri) => ({ ...uri, host: uri.host && lowercaseHost(uri.host) }) },
  { name: "uppercase-escapes", apply: (uri) => mapEscapable(uri, uppercaseEscapes) },
  { name: "remove-dot-segments", apply: (uri, { standard }) => ({ ...uri, path: withoutDots(uri, standard) }) },
];

/** RFC 3986 §6.2.3. */
export const SCHEME_STEPS: readonly Step[] = [
  ...SYNTAX_STEPS,
  { name: "drop-default-port", apply: (uri, { equivalence }) => ({ ...uri, port: portOf(uri, equivalence) }) },
  { name: "add-root-path", apply: (uri) => (uri.host !== null && uri.path === "" ? { ...uri, path: "/" } : uri) },
  { name: "scheme-rules", apply: (uri, { equivalence }) => bySchemeRules(uri, equivalence) },
];

function lowercaseHost(host: string): string {
  return host.replace(/%[\dA-Fa-f]{2}|[A-Z]+/g, (match) => (match.startsWith("%") ? match : lowerAscii(match)));
}

const WITH_ROOTLESS_SEGMENTS: readonly Standard["id"][] = ["rfc3986", "rfc3987", "auto", "html5-2008", "xmpp-rfc4622"];

function withoutDots({ scheme, path }: Components, { id }: Context["standard"]): string {
  if (path.startsWith("/")) return removeDotSegments(path);
  // A relative path is yet to be resolved, so its leading ".." still means something.
  // Nor may a space come first, where XML Schema would trim it.
  if (scheme === null) return path.startsWith(" ") ? path : collapseDotSegments(path).replace(/^ /, "./ ");
  // Only RFC 3986 sees segments in a rootless path. To the standards before and after it, that is opaque.
  return WITH_ROOTLESS_SEGMENTS.includes(id) ? removeDotSegments(path) : path;
}

function portOf({ port }: Components, { defaultPort }: Equivalence): string | null {
  if (!port) return null;
  // Only a scheme that we know tells us that its port is a number.
  if (defaultPort === undefined) return port;
  return Number(port) === defaultPort ? null : port.replace(/^0+(?=\d)/, "");
}

function bySchemeRules(uri: Components, { normalize }: Equivalence): Components {
  const text = normalize && orUndefined(() => normalize(recompose(uri), uri));
  return text === undefined ? uri : split(text);
}
