import { type Components, recompose } from "./components.js";
import { type Standard, Uri } from "./uri.js";

/** Builds a `Uri` from components that are known to be valid under `standard`. */
export function compose(standard: Standard, components: Components): Uri {
  const { scheme, userinfo, host, path, query, fragment } = components;
  const href = recompose(components);
  const schemeEnd = scheme === null ? -1 : scheme.length;
  const hostStart = host === null ? -1 : schemeEnd + (userinfo === null ? 3 : userinfo.length + 4);
  const queryEnd = fragment === null ? href.length : href.length - fragment.length - 1;
  const pathEnd = query === null ? queryEnd : queryEnd - query.length - 1;
  const hostEnd = hostStart + (host?.length ?? 0);
  return new Uri(href, standard, schemeEnd, hostStart, hostEnd, pathEnd - path.length, pathEnd, queryEnd);
}
