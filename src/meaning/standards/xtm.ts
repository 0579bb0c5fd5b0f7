import { UriError } from "../../syntax/core/error.js";
import type { Report } from "../../syntax/core/problem.js";
import { decode } from "../../syntax/percent/decode.js";
import { escapeToUri, type Profile } from "../../syntax/rfc/profile.js";
import { RFC_3987 } from "../../syntax/rfc/rfc3987.js";
import { split } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";

function decoded({ href }: Uri, report?: Report): string | null {
  try {
    return decode(href);
  } catch (error) {
    if (!(error instanceof UriError)) throw error;
    report?.error(error.code, error.start, error.end, error.message);
    return null;
  }
}

/** ISO/IEC 13250-3: every escape is decoded before resolving, so an escaped delimiter becomes a delimiter. */
export const XTM: Profile = {
  ...RFC_3987,
  prepare(reference, report) {
    const text = decoded(reference, report);
    return text === null ? null : split(text);
  },
  // Decoding belongs to resolving. Done here too, it would happen twice.
  toUri: (uri, report) => (decoded(uri, report) === null ? null : escapeToUri(uri)),
};
