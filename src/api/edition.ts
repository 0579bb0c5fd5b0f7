import { errorIn } from "../syntax/core/error.js";
import type { Report } from "../syntax/core/problem.js";
import type { Identifier } from "../syntax/uri/identifier.js";
import type { Advisor, Options } from "../syntax/uri/read.js";
import type { Standard, Uri } from "../syntax/uri/uri.js";

/** What tells `urikit` from `urikit/rfc`. The operations are written once, and each entry passes its own. */
export interface Edition {
  /** Throws for a name that it does not know. */
  standard(id: Options["standard"]): Standard;
  readonly advisor?: Advisor;
  /** The warnings that `check` gives even for input that is in error. */
  adviseOnInvalid?(input: string, report: Report, defaultScheme?: string): void;
  /** RFC 3987 §3.1's optional ToASCII. Null is failure. */
  hostToAscii?(uri: Uri, input: string, report?: Report): Uri | null;
  hostToUnicode?(host: string): string;
}

export const NO_OPTIONS = {};

// In Node 20, spreading even an empty object costs more than all the rest of `resolve`.
export function withBase<T extends Options>(options: T, base: Identifier): T {
  return (options === NO_OPTIONS ? { base } : Object.assign({}, options, { base })) as T;
}

export function hostToAsciiIn(edition: Edition, uri: Uri, input: string, report?: Report): Uri | null {
  if (edition.hostToAscii !== undefined) return edition.hostToAscii(uri, input, report);
  throw errorIn(input, "idna-unavailable", 'urikit/rfc has no IDNA tables; import from "urikit" to use idna');
}
