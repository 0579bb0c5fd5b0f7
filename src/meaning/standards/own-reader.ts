import { UNRESERVED, URI_LITERALS } from "../../syntax/core/char-set.js";
import { UriError } from "../../syntax/core/error.js";
import { leiri } from "../../syntax/rfc/leiri.js";
import { escapeToUri } from "../../syntax/rfc/profile.js";
import type { Components } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import { split } from "../../syntax/uri/split.js";
import type { Standard } from "../../syntax/uri/uri.js";
import { strip } from "../../syntax/whatwg/strip.js";
import { hasDotSegment } from "../schemes/field.js";
import { parseScheme } from "../schemes/parse-scheme.js";

// The URL Standard's parser removes dot segments from the first four, and refuses the last two.
const NEEDS_OWN_READER = /^[\0- ]*(?:gopher|news|nntp|prospero|ed2k|pack):/i;
// In these, dots are data too, but so rare that the URL Standard reads all the rest.
const KEEPS_DOTS = /^[\0- ]*(?:wais|ldap|ircs?|xmpp):/i;

/** The authority of a pack URL has no parts, and an ed2k link has only the slashes of one. */
function componentsFor(text: string): Components {
  const components = split(text);
  const rest = text.slice("ed2k://".length);
  const whole = { ...components, userinfo: null, port: null };
  if (/^ed2k:\/\//i.test(text)) return { ...whole, host: "", path: rest, query: null, fragment: null };
  return /^pack:\/\//i.test(text) ? { ...whole, host: rest.slice(0, rest.search(/[/?#]|$/)) } : components;
}

/** Keeps an identifier as written, and accepts what either the generic syntax or the scheme's own does. */
const ownReader: Standard = {
  id: "rfc3987",
  literals: URI_LITERALS,
  unreserved: UNRESERVED,
  toUri: escapeToUri,
  parse(input, _base, report) {
    const text = strip(input);
    try {
      if (leiri.parse(text, null) === null) parseScheme(text);
      return compose(ownReader, componentsFor(text));
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      const [start, end] = text === input ? [error.start, error.end] : [0, input.length];
      report?.error(error.code, start, end, error.message);
      return null;
    }
  },
};

/** The reader to use in place of the URL Standard's, if `input` has a scheme that that one would damage. */
export function ownReaderFor(input: string): Standard | undefined {
  return NEEDS_OWN_READER.test(input) || (KEEPS_DOTS.test(input) && hasDotSegment(strip(input)))
    ? ownReader
    : undefined;
}
