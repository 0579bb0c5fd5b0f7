import { UNRESERVED, URI_LITERALS } from "../../syntax/core/char-set.js";
import { UriError } from "../../syntax/core/error.js";
import type { Report } from "../../syntax/core/problem.js";
import { leiri } from "../../syntax/rfc/leiri.js";
import { escapeToUri } from "../../syntax/rfc/profile.js";
import { rfc3987 } from "../../syntax/rfc/rfc3987.js";
import type { Components } from "../../syntax/uri/components.js";
import { compose } from "../../syntax/uri/compose.js";
import { split } from "../../syntax/uri/split.js";
import type { StandardId } from "../../syntax/uri/standard-id.js";
import type { Standard, Uri } from "../../syntax/uri/uri.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { strip } from "../../syntax/whatwg/strip.js";
import { readerFor } from "../schemes/readers.js";
import { needsOwnSyntax } from "./own-syntax.js";

const HAS_OWN_SYNTAX = /^(?:ed2k|pack):/i;

/** The authority of a pack URL has no parts, and an ed2k link has only the slashes of one. */
function componentsFor(text: string): Components {
  const components = split(text);
  const rest = text.slice("ed2k://".length);
  const whole = { ...components, userinfo: null, port: null };
  if (/^ed2k:\/\//i.test(text)) return { ...whole, host: "", path: rest, query: null, fragment: null };
  return /^pack:\/\//i.test(text) ? { ...whole, host: rest.slice(0, rest.search(/[/?#]|$/)) } : components;
}

/** Keeps an identifier as written, and accepts what either the generic syntax or the scheme's own does. */
function parse(input: string, _base: Uri | null, report?: Report): Uri | null {
  const text = strip(input);
  const generic = rfc3987.parse(text, null) ? AS_IRI : leiri.parse(text, null) && AS_LEIRI;
  try {
    if (generic === null) readerFor(text)?.parse(text);
    return compose(generic === null || HAS_OWN_SYNTAX.test(text) ? BY_SCHEME : generic, componentsFor(text));
  } catch (error) {
    if (!(error instanceof UriError)) throw error;
    const [start, end] = text === input ? [error.start, error.end] : [0, input.length];
    report?.error(error.code, start, end, error.message);
    return null;
  }
}

/** These differ only in the id that a `Uri` reports: one under which the same text has the same components. */
const [AS_IRI, AS_LEIRI, BY_SCHEME] = (["rfc3987", "leiri", "auto"] satisfies StandardId[]).map(
  (id): Standard => ({
    id,
    literals: URI_LITERALS,
    unreserved: UNRESERVED,
    ignoresBase: true,
    toUri: escapeToUri,
    parse,
  }),
) as [Standard, Standard, Standard];

/** The URL Standard, except for the schemes that it would damage. */
export const auto: Standard = {
  ...whatwg,
  id: "auto",
  choose: (input) => (needsOwnSyntax(input) ? BY_SCHEME : whatwg),
};
