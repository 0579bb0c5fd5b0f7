import { ALPHA, type CharSet, DIGIT, widen } from "../../syntax/core/char-set.js";
import { cut } from "../../syntax/core/text.js";
import { collapseDotSegments } from "../../syntax/path/dot-segments.js";
import type { Profile } from "../../syntax/rfc/profile.js";
import { inheritOrigin, mergePaths } from "../../syntax/rfc/resolve.js";
import { type Components, componentsOf } from "../../syntax/uri/components.js";

/** RFC 1808 §4. The `;params` are a component of their own, and an empty component counts as absent. */
function resolve(reference: Components, base: Components): Components {
  if (reference.scheme !== null) return reference;
  const hasNetLocation = Boolean(reference.host) || (reference.userinfo ?? reference.port) !== null;
  const target = inheritOrigin({ ...componentsOf(reference), host: hasNetLocation ? reference.host : null }, base);
  if (hasNetLocation || target.path.startsWith("/")) return target;

  const [path, params] = cut(target.path, ";");
  const [basePath] = cut(base.path, ";");
  if (path !== "") {
    const merged = collapseDotSegments(mergePaths({ ...componentsOf(base), path: basePath }, path));
    return { ...target, path: merged + target.path.slice(path.length) };
  }
  // Step 5. After an authority, parameters need a slash before them.
  if (params) return { ...target, path: (basePath || mergePaths(base, "")) + target.path };
  // Step 2a: only the wholly empty reference inherits the fragment.
  const isEmpty = reference.host === null && target.path === "" && target.query === null;
  return {
    ...target,
    path: base.path,
    query: target.query || base.query,
    fragment: target.fragment ?? (isEmpty ? base.fragment : null),
  };
}

/** RFC 1808 §2.2, over a given set of unreserved characters. */
export function rfc1808(unreserved: CharSet): Profile {
  const reserved = ";/?:@&=+";
  return {
    grammar: {
      scheme: `[${ALPHA}${DIGIT}+\\-.]+`,
      literals: widen(
        { userinfo: ";:&=+", host: ";&=+", path: ";/:@&=+", query: reserved, fragment: reserved },
        unreserved,
      ),
      registryName: `${unreserved};:@&=+`,
      allowsColonInFirstSegment: true,
    },
    unreserved,
    resolve,
  };
}
