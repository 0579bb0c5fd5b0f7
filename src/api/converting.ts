import { fail } from "../syntax/core/error.js";
import type { Report } from "../syntax/core/problem.js";
import { decodeToIri } from "../syntax/rfc/to-iri.js";
import { recompose } from "../syntax/uri/components.js";
import { withDefaultScheme } from "../syntax/uri/default-scheme.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { isWithinLimits, type Options, read } from "../syntax/uri/read.js";
import { schemeOf, split } from "../syntax/uri/split.js";
import type { Standard, Uri } from "../syntax/uri/uri.js";
import { type Edition, hostToAsciiIn } from "./edition.js";

/**
 * Options of `toUri` and `toIri`, whose default standard is `rfc3987`.
 *
 * @example
 * toUri("http://résumé.example/", { idna: true }); // => "http://xn--rsum-bpad.example/"
 */
export interface ConvertOptions extends Options {
  /** Converts the host to or from Punycode, where otherwise it is percent-encoded or left alone. */
  idna?: boolean | undefined;
}

function standardOf(edition: Edition, input: string, { standard: id = "rfc3987", defaultScheme }: Options): Standard {
  const standard = edition.standard(id);
  return standard.choose?.(withDefaultScheme(input, defaultScheme)) ?? standard;
}

function convert(edition: Edition, input: string, options: ConvertOptions, report?: Report): string | null {
  const standard = standardOf(edition, input, options);
  if (!isWithinLimits(input, options, report)) return null;
  const readText = (text: string): Uri | null => read(standard, text, options, report, edition.advisor);
  const text = (options.encoding && standard.recover?.(input, options.encoding)) ?? input;
  // Spans must point into the input, and first at what recovery cannot mend: "~" stands in for what it can.
  let uri = report && text !== input ? readText(input.replace(/[^\0-\x7F]/g, "~")) && readText(input) : readText(text);
  if (uri !== null && options.idna) uri = hostToAsciiIn(edition, uri, input, report);
  if (uri === null) return null;
  const converted = standard.toUri(uri, report);
  // A fault in a resolved or rewritten identifier has no place of its own in the input.
  if (uri.href !== input) for (const error of report?.errors ?? []) [error.start, error.end] = [0, input.length];
  return converted;
}

export function toUriIn(edition: Edition, identifier: Identifier, options: ConvertOptions): string {
  const input = textOf(identifier);
  return convert(edition, input, options) ?? fail(input, (report) => convert(edition, input, options, report));
}

export function toIriIn(edition: Edition, identifier: Identifier, options: ConvertOptions): string {
  const input = textOf(identifier);
  const uri = toUriIn(edition, input, options);
  const standard = standardOf(edition, input, options);
  // Only the standard can tell a path from a scheme that RFC 3986 would refuse, such as RFC 1738's "9p:".
  const components = (schemeOf(uri) === null && standard.parse(uri, null)) || split(uri);
  const iri = decodeToIri(components);
  // Where the page's charset allows only ASCII in a query, its escapes need not be UTF-8 and must stay.
  if (standard.inEncoding?.(options.encoding).parse(`?${iri.query ?? ""}`, null) === null) iri.query = components.query;
  if (options.idna && iri.host) iri.host = edition.hostToUnicode?.(iri.host) ?? iri.host;
  return recompose(iri);
}
