import type { CharSet, Literals } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import type { Uri } from "../uri/uri.js";

/** A rule beyond the character sets. It says whether `uri` meets it, and tells a given report why not. */
export type Constraint = (uri: Uri, report?: Report) => boolean;

/** What the scanner needs to know of a standard in the line of RFC 1738 to RFC 3987. */
export interface Grammar {
  /** Regex source for a scheme. */
  readonly scheme: string;
  readonly literals: Literals;
  /** What a path that follows the scheme without a slash may hold, if that differs (RFC 2396 §3, opaque_part). */
  readonly opaquePart?: CharSet;
  /** What an authority may hold that is not `userinfo@host:port` (RFC 2396 §3.2.1, reg_name). */
  readonly registryName?: CharSet;
  /** A relative path may start with a segment that has a colon, if what precedes that is no scheme (RFC 1808 §2.4.2). */
  readonly allowsColonInFirstSegment?: boolean;
  /** Tests what stands between a host's brackets. Without it there are no IP literals. */
  readonly ipLiteral?: ((text: string) => boolean) | undefined;
  readonly constraints?: readonly Constraint[];
  /** Rules that only warn, so they run only for a report. */
  readonly advice?: readonly ((uri: Uri, report: Report) => void)[];
}
