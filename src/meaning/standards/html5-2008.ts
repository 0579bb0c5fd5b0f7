import { NON_ASCII, URI_LITERALS } from "../../syntax/core/char-set.js";
import { orUndefined } from "../../syntax/core/error.js";
import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import { escapeUnit } from "../../syntax/percent/escape.js";
import type { Constraint } from "../../syntax/rfc/grammar.js";
import { withGrammar } from "../../syntax/rfc/modifiers.js";
import { standardOf } from "../../syntax/rfc/profile.js";
import { RFC_3987 } from "../../syntax/rfc/rfc3987.js";
import { type Encoding, requireEncoding } from "../../syntax/uri/encoding.js";
import type { Standard } from "../../syntax/uri/uri.js";

const { literals } = RFC_3987.grammar;
// A run has one fix, since ISO-2022-JP cannot be written a character at a time. The scanner reports lone surrogates.
const NON_ASCII_RUN = /[^\0-\x7F\p{Cs}]{1,1024}/gu;

/** The draft's "Resolving URLs" writes a query in the document's encoding, so the fix does too. */
function hasAsciiQuery(encoding?: Encoding): Constraint {
  const toEscapes = encoding?.escapeNonAscii ?? escapeUnit;
  return ({ query, pathEnd }, report) => {
    let isValid = true;
    for (const { 0: run, index } of query?.matchAll(NON_ASCII_RUN) ?? []) {
      if (report === undefined || report.errors.length === MAX_PROBLEMS) return false;
      const start = pathEnd + 1 + index;
      const message = "non-ASCII text in the query must be escaped, unless the document is in UTF-8 or UTF-16";
      const fix = orUndefined(() => toEscapes(run));
      report.error("invalid-character", start, start + run.length, message, fix);
      isValid = false;
    }
    return isValid;
  };
}

function withAsciiQuery(encoding?: Encoding): Standard {
  const profile = withGrammar(RFC_3987, {
    literals: { ...literals, query: URI_LITERALS.query + NON_ASCII },
    constraints: [hasAsciiQuery(encoding)],
  });
  // An edit escapes what the constraint would refuse.
  return Object.assign(standardOf("html5-2008", profile), { literals: { ...literals, query: URI_LITERALS.query } });
}

const byEncoding = new Map<string | undefined, Standard>();

function inEncoding(encoding?: Encoding): Standard {
  const name = encoding ? requireEncoding(encoding).name : undefined;
  // The labels of UTF-16 give UTF-8 too.
  const standard =
    byEncoding.get(name) ?? (name === "UTF-8" ? standardOf("html5-2008", RFC_3987) : withAsciiQuery(encoding));
  byEncoding.set(name, standard);
  return standard;
}

/**
 * The "valid URL" of HTML 5's draft of December 2008: an IRI reference, whose query is ASCII unless the document is
 * in UTF-8 or UTF-16. A `Uri` carries the standard of its encoding, so it stays valid through edits and normalisation.
 * The draft's rules for how a browser mends any other URL are not applied. The alias `html5-draft` assumes UTF-8.
 */
export const html5Of2008: Standard = {
  ...inEncoding(),
  inEncoding,
  parse: (input, base, report, encoding) => inEncoding(encoding).parse(input, base, report),
};
