import { fail } from "../core/error.js";
import type { Report } from "../core/problem.js";
import { decodeToIri } from "../rfc/to-iri.js";
import { recompose } from "../uri/components.js";
import { isWithinLimits, type Options, read } from "../uri/read.js";
import { split } from "../uri/split.js";
import type { Edition } from "./edition.js";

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

function convert(edition: Edition, input: string, options: ConvertOptions, report?: Report): string | null {
  const standard = edition.standard(options.standard ?? "rfc3987");
  if (!isWithinLimits(input, options, report)) return null;
  const text = (options.encoding && standard.recover?.(input, options.encoding)) ?? input;
  // Spans must point into the input as given, which has every fault that recovery could not mend.
  let uri = read(standard, report ? input : text, options, report, edition.advise);
  if (uri !== null && options.idna) uri = edition.hostToAscii(uri, input, report);
  return uri && standard.toUri(uri, report);
}

export function toUriIn(edition: Edition, input: string, options: ConvertOptions): string {
  return convert(edition, input, options) ?? fail(input, (report) => convert(edition, input, options, report));
}

export function toIriIn(edition: Edition, input: string, options: ConvertOptions): string {
  const iri = decodeToIri(split(toUriIn(edition, input, options)));
  if (options.idna && iri.host) iri.host = edition.hostToUnicode?.(iri.host) ?? iri.host;
  return recompose(iri);
}
