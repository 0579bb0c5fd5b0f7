import { errorIn, requireString, UriError } from "../syntax/core/error.js";
import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import { type Problem, Report } from "../syntax/core/problem.js";
import { rfc3987 } from "../syntax/rfc/rfc3987.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { readOrThrow } from "../syntax/uri/read.js";
import { isNcName, isTurtleName } from "./names.js";

/**
 * The IRI that each prefix stands for. The name `""` is the default prefix.
 *
 * @example
 * const prefixes: Prefixes = { "": "https://example.com/ns#" };
 * expandCurie(":a", prefixes); // => "https://example.com/ns#a"
 */
export type Prefixes = Readonly<Record<string, string>> | ReadonlyMap<string, string>;

const BLANK = "_";

const isPrefix = (name: string): boolean => name === "" || isNcName(name);
const isMap = (prefixes: Prefixes): prefixes is ReadonlyMap<string, string> => prefixes instanceof Map;

function iriOf(prefix: string, prefixes: Prefixes): string | undefined {
  if (isMap(prefixes)) return prefixes.get(prefix);
  return Object.hasOwn(prefixes, prefix) ? prefixes[prefix] : undefined;
}

/**
 * The IRI of a CURIE or a safe CURIE (CURIE Syntax 1.0 §3). A blank node comes back as `_:name`. It throws `UriError` for an
 * unknown prefix, and where the result would be no IRI.
 *
 * A CURIE without a colon takes the default prefix. As in RDFa 1.1, the part after the prefix may hold a colon.
 *
 * @example
 * expandCurie("[dc:title]", { dc: "http://purl.org/dc/terms/" }); // => "http://purl.org/dc/terms/title"
 */
export function expandCurie(input: string, prefixes: Prefixes): string {
  requireString(input);
  const offset = Number(input.startsWith("[") && input.endsWith("]"));
  const curie = input.slice(offset, input.length - offset);
  // A colon after one of these is the reference's.
  const colon = curie.search(/[:/?#]/);
  const start = curie[colon] === ":" ? colon + 1 : 0;
  const prefix = curie.slice(0, Math.max(0, start - 1));
  if (curie === "" || !isPrefix(prefix))
    throw errorIn(
      input,
      "invalid-curie",
      curie === "" ? "a CURIE is not empty" : "the prefix is no NCName",
      offset,
      offset + prefix.length,
    );
  const namespace = prefix === BLANK ? "blank:" : iriOf(prefix, prefixes);
  if (typeof namespace !== "string") {
    const message = prefix === "" ? "there is no default prefix" : `the prefix "${prefix.slice(0, 64)}" is not defined`;
    throw errorIn(input, "unknown-prefix", message, offset, offset + prefix.length);
  }
  const iri = namespace + curie.slice(start);
  if (rfc3987.parse(iri, null)?.scheme) return prefix === BLANK ? curie : iri;
  const report = new Report();
  rfc3987.parse(iri, null, report);
  const [fault, shift] = [report.problems()[0] as Problem, offset + start - namespace.length];
  if (report.errors.length > 0 && fault.start >= namespace.length)
    throw new UriError(input, { ...fault, start: fault.start + shift, end: fault.end + shift });
  throw errorIn(
    input,
    "invalid-curie",
    "the prefix does not stand for the start of an IRI",
    offset,
    offset + prefix.length,
  );
}

/**
 * Options of `compactIri`.
 *
 * @example
 * compactIri("https://example.com/AC/DC", { ex: "https://example.com/" }, { turtle: true }); // => "<https://example.com/AC/DC>"
 */
export interface CompactOptions {
  /** Gives a term of Turtle and SPARQL: a prefixed name that needs no backslash, or else `<IRI>`. What is no IRI throws. */
  turtle?: boolean | undefined;
}

/**
 * The CURIE of an IRI, by the longest prefix that expands back to it; or the IRI itself, if there is none.
 *
 * @example
 * compactIri("https://example.com/ns/a/b", { ex: "https://example.com/", a: "https://example.com/ns/a/" }); // => "a:b"
 */
export function compactIri(input: Identifier, prefixes: Prefixes, options: CompactOptions = {}): string {
  refuseUnknownOptions(options, ["turtle"], "compactIri");
  const iri = textOf(input);
  const fitting = [...(isMap(prefixes) ? prefixes : Object.entries(prefixes))].filter(
    // "http://…" would be read as an IRI, whatever "http" stands for.
    ([prefix, namespace]) =>
      namespace &&
      iri.startsWith(namespace) &&
      !iri.startsWith("//", namespace.length) &&
      prefix !== BLANK &&
      isPrefix(prefix) &&
      (!options.turtle || isTurtleName(prefix, iri.slice(namespace.length))),
  );
  const [best] = fitting.sort(([a, x], [b, y]) => y.length - x.length || a.length - b.length || (a < b ? -1 : 1));
  if (best && rfc3987.parse(iri, null)?.scheme) return `${best[0]}:${iri.slice(best[1].length)}`;
  return options.turtle ? `<${readOrThrow(rfc3987, iri, { absolute: true }).href}>` : iri;
}
