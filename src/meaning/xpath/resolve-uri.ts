import { errorIn, UriError } from "../../syntax/core/error.js";
import { type Problem, Report } from "../../syntax/core/problem.js";
import { leiri } from "../../syntax/rfc/leiri.js";
import { transformReference } from "../../syntax/rfc/resolve.js";
import { recompose } from "../../syntax/uri/components.js";
import { read } from "../../syntax/uri/read.js";
import type { Uri } from "../../syntax/uri/uri.js";

function argument(text: string): Uri {
  const report = new Report();
  const uri = read(leiri, text, {}, report);
  if (uri === null) throw new UriError(text, { ...(report.problems()[0] as Problem), code: "FORG0002" });
  return uri;
}

/**
 * `fn:resolve-uri` (Functions and Operators 3.1 §6.1), on LEIRIs. Null is the empty sequence. It and an absolute IRI
 * come back unchanged. Errors have XPath's codes: `FORG0002` for a bad argument, `FONS0005` for no base.
 *
 * @example
 * resolveUri("../a b", "http://example.com/x/y"); // => "http://example.com/a b"
 */
export function resolveUri(relative: string, base?: string | null): string;
export function resolveUri(relative: string | null | undefined, base?: string | null): string | null;
export function resolveUri(relative: string | null | undefined, base?: string | null): string | null {
  if (relative == null) return null;
  const reference = argument(relative);
  if (reference.scheme !== null) return relative;
  if (base == null) throw errorIn(relative, "FONS0005", "there is no base to resolve against");

  const against = argument(base);
  if (against.scheme === null) throw errorIn(base, "FORG0002", "the base is a relative reference");
  if (against.host === null && !against.path.startsWith("/"))
    throw errorIn(base, "FORG0002", "the base is not hierarchical");
  if (against.fragment !== null) throw errorIn(base, "FORG0002", "the base has a fragment");
  return recompose(transformReference(reference, against));
}
