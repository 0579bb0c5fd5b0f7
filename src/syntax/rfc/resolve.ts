import { removeDotSegments } from "../path/dot-segments.js";
import { directoryOf } from "../path/relative.js";
import { type Components, componentsOf } from "../uri/components.js";

/** One generation's way to turn a reference into its target. */
export type Resolver = (reference: Components, base: Components) => Components;

/** RFC 3986 §5.2.3. */
export function mergePaths(base: Components, path: string): string {
  return base.host !== null && base.path === "" ? `/${path}` : directoryOf(base.path) + path;
}

/** The reference, with the base's scheme and authority where it has none. */
export function inheritOrigin(reference: Components, base: Components): Components {
  const target = componentsOf(reference);
  if (target.scheme !== null) return target;
  target.scheme = base.scheme;
  if (target.host !== null) return target;
  target.userinfo = base.userinfo;
  target.host = base.host;
  target.port = base.port;
  return target;
}

/** RFC 3986 §5.2.2, as a strict parser. */
export function transformReference(reference: Components, base: Components): Components {
  const target = inheritOrigin(reference, base);
  const { path } = target;
  if (reference.scheme !== null || reference.host !== null || path.startsWith("/")) {
    target.path = removeDotSegments(path);
  } else if (path !== "") {
    target.path = removeDotSegments(mergePaths(base, path));
  } else {
    target.path = base.path;
    target.query ??= base.query;
  }
  return target;
}
