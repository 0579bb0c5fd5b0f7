import { errorIn } from "../../syntax/core/error.js";
import { type Problem, Report } from "../../syntax/core/problem.js";
import { leiri } from "../../syntax/rfc/leiri.js";
import { transformReference } from "../../syntax/rfc/resolve.js";
import { recompose } from "../../syntax/uri/components.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { read } from "../../syntax/uri/read.js";
import type { Uri } from "../../syntax/uri/uri.js";

function argument(input: Identifier): Uri {
  const text = textOf(input);
  const report = new Report();
  const uri = read(leiri, text, {}, report);
  if (uri !== null) return uri;
  const { message, start, end } = report.problems()[0] as Problem;
  throw errorIn(text, "FORG0002", message, start, end);
}

/**
 * `fn:resolve-uri` (Functions and Operators 3.1 §6.1), on LEIRIs. Null is the empty sequence. It and an absolute IRI
 * come back unchanged. Errors have XPath's codes: `FORG0002` for a bad argument, `FONS0005` for no base.
 *
 * @example
 * resolveUri("../a b", "http://example.com/x/y"); // => "http://example.com/a b"
 */
export function resolveUri(relative: Identifier, base?: Identifier | null): string;
export function resolveUri(relative: Identifier | null | undefined, base?: Identifier | null): string | null;
export function resolveUri(relative: Identifier | null | undefined, base?: Identifier | null): string | null {
  if (relative == null) return null;
  const reference = argument(relative);
  if (reference.scheme !== null) return reference.href;
  if (base == null) throw errorIn(reference.href, "FONS0005", "there is no base to resolve against");

  const against = argument(base);
  if (against.scheme === null) throw errorIn(against.href, "FORG0002", "the base is a relative reference");
  if (against.host === null && !against.path.startsWith("/"))
    throw errorIn(against.href, "FORG0002", "the base is not hierarchical");
  if (against.fragment !== null) throw errorIn(against.href, "FORG0002", "the base has a fragment");
  return recompose(transformReference(reference, against));
}
