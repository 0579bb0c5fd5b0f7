import { auto } from "../meaning/standards/auto.js";
import { NON_ASCII, UNRESERVED, URI_LITERALS, widen } from "../syntax/core/char-set.js";
import { escapeToUri } from "../syntax/rfc/profile.js";
import { rfc3987 } from "../syntax/rfc/rfc3987.js";
import { compose } from "../syntax/uri/compose.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { readOrThrow } from "../syntax/uri/read.js";
import { split } from "../syntax/uri/split.js";
import { type Standard, Uri } from "../syntax/uri/uri.js";

const LITERALS = widen(URI_LITERALS, ` "%<>\\[\\]^\`{|}${NON_ASCII}`);

/** For a relative reference that browsers take and RFC 3987 does not, such as `/s?f[a]=1`. */
const AS_WRITTEN: Standard = {
  id: "auto",
  literals: { ...LITERALS, query: `${LITERALS.query}\\\\`, fragment: `${LITERALS.fragment}#\\\\` },
  unreserved: UNRESERVED,
  toUri: escapeToUri,
  parse: (text) => compose(AS_WRITTEN, split(text)),
};

const REFERENCE: Standard = {
  ...rfc3987,
  choose: (text) => (rfc3987.parse(text, null) === null ? AS_WRITTEN : rfc3987),
};

/** A `Uri` keeps its standard and its spelling through an edit, as does a relative reference. A URL is read under `auto`. */
export function editable(input: Identifier): Uri {
  if (input instanceof Uri) return input;
  const text = textOf(input);
  return readOrThrow(/^[^/?#]*:/.test(text) ? auto : REFERENCE, text, {});
}
