import { asciiOf, UNRESERVED, URI_LITERALS } from "../core/char-set.js";
import { recompose } from "../uri/components.js";
import { compose } from "../uri/compose.js";
import { escapeComponents } from "../uri/escape.js";
import type { Standard } from "../uri/uri.js";
import { parseUrl } from "./parser.js";
import { isRefused } from "./refusal.js";
import { resolveWebUrl } from "./resolve-shortcut.js";
import { FRAGMENT, PATH, QUERY, USERINFO } from "./sets.js";
import { parseWebUrl } from "./shortcut.js";

/** The URL Standard. */
export const whatwg: Standard = {
  id: "whatwg",
  literals: { ...URI_LITERALS, userinfo: `${USERINFO}:`, path: asciiOf(PATH, "\\"), query: QUERY, fragment: FRAGMENT },
  unreserved: UNRESERVED,

  parse(input, base, report, encoding) {
    if (report === undefined) {
      const quick = base === null ? parseWebUrl(whatwg, input) : resolveWebUrl(whatwg, input, base);
      if (quick !== null || (base === null && isRefused(input))) return quick;
    }
    const url = parseUrl(input, base, report, encoding);
    return url && compose(whatwg, url);
  },

  // A serialized URL may hold what RFC 3986 forbids: "|", a stray "%", brackets, a second "#".
  toUri: (uri) => recompose(escapeComponents(uri, URI_LITERALS)),
};
