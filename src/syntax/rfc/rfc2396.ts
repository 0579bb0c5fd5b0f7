import { type CharSet, PCHAR, SCHEME, UNRESERVED, URI_LITERALS } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import { isIPv6Address } from "../host/ip-literal.js";
import { collapseDotSegments } from "../path/dot-segments.js";
import type { Components } from "../uri/components.js";
import { startsOf } from "../uri/split.js";
import type { Uri } from "../uri/uri.js";
import type { Profile } from "./profile.js";
import { inheritOrigin, mergePaths } from "./resolve.js";

// RFC 2732 §3: uric = reserved / unreserved / escaped, with brackets reserved
const URIC: CharSet = `${URI_LITERALS.query}\\[\\]`;

/** RFC 2396 §3: both hier_part and opaque_part have a first character, and it is never a bracket. */
export function hasSchemeSpecificPart({ scheme, href }: Uri, report?: Report): boolean {
  if (scheme === null) return true;
  const start = scheme.length + 1;
  const first = href.charAt(start);
  if (first === "" || first === "#") {
    report?.error("scheme-specific-part-missing", start, start, "something must follow the scheme's colon");
    return false;
  }
  return true;
}

export function opaquePartStartsWell({ scheme, href }: Uri, report?: Report): boolean {
  const start = (scheme?.length ?? 0) + 1;
  const first = href.charAt(start);
  if (scheme === null || (first !== "[" && first !== "]")) return true;
  const message = `"${first}" is not allowed directly after the scheme`;
  report?.error("invalid-character", start, start + 1, message, first === "[" ? "%5B" : "%5D");
  return false;
}

/** §3.2.2: a host name has no escapes. Only a registry name does (§3.2.1), which few schemes use. */
function warnOfEscapedHost(uri: Uri, report: Report): void {
  const { host } = uri;
  if (host === null || !/[^!-$&-~]/.test(host)) return;
  const start = startsOf(uri).host;
  report.warning("escape-in-host", start, start + host.length, "a host that needs escapes is no host name in RFC 2396");
}

/** §5.2. Unlike RFC 3986, `?y` loses the base's last segment, and only a merged path loses its dots. */
function resolve(reference: Components, base: Components): Components {
  const target = inheritOrigin(reference, base);
  if (reference.scheme !== null || reference.host !== null || target.path.startsWith("/")) return target;
  if (target.path === "" && target.query === null) return { ...target, path: base.path, query: base.query };
  return { ...target, path: collapseDotSegments(mergePaths(base, target.path)) };
}

// The grammar cannot derive `?y`, but Appendix C resolves it, so it is accepted.
/** RFC 2396 Appendix A alone. Its sets come to the same characters as RFC 3986's, though differently named. */
export const BARE_2396: Profile = {
  grammar: {
    scheme: SCHEME,
    literals: URI_LITERALS,
    registryName: PCHAR,
    constraints: [hasSchemeSpecificPart],
    advice: [warnOfEscapedHost],
  },
  // §2.3: mark = "-" / "_" / "." / "!" / "~" / "*" / "'" / "(" / ")"
  unreserved: `${UNRESERVED}!*'()`,
  resolve,
};

/** With RFC 2732: IPv6 hosts, and brackets in the query, the fragment and an opaque part. */
export const RFC_2396: Profile = {
  ...BARE_2396,
  grammar: {
    ...BARE_2396.grammar,
    literals: { ...URI_LITERALS, query: URIC, fragment: URIC },
    opaquePart: URIC,
    ipLiteral: isIPv6Address,
    constraints: [hasSchemeSpecificPart, opaquePartStartsWell],
  },
};
