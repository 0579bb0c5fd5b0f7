import { asciiOf } from "../core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { matchEnd } from "../core/text.js";
import { regexPerSet, runSource } from "../percent/runs.js";
import { type Standard, Uri } from "../uri/uri.js";
import type { Grammar } from "./grammar.js";

const RELATIVE_PATH_AHEAD = /^(?!\/\/)[^:/?#]*(?![^/?#])/;
// The input is short, so these need no bound, whose counting costs a third of the time.
const shortRunOf = regexPerSet((set) => runSource(set, "*"));

/**
 * Reads the two commonest shapes in one pass from left to right: `scheme://host/…` and a reference that starts with its
 * path. It declines the rest with null, and knows nothing of constraints. About three times as fast as the scanner.
 */
export function shortcutFor(standard: Standard, { scheme, literals }: Grammar): (input: string) => Uri | null {
  const origin = new RegExp(`${scheme}://[${asciiOf(literals.host)}]*(?![^/?#])`, "y");
  const [path, query, fragment] = [
    shortRunOf(literals.path),
    shortRunOf(literals.query),
    shortRunOf(literals.fragment),
  ];
  return (input) => {
    const { length } = input;
    if (length > MAX_SHORTCUT_LENGTH) return null;
    const pathStart = matchEnd(origin, input, 0);
    if (pathStart === 0 && !RELATIVE_PATH_AHEAD.test(input)) return null;
    const pathEnd = pathStart === length ? length : matchEnd(path, input, pathStart);
    const queryEnd = pathEnd < length && input[pathEnd] === "?" ? matchEnd(query, input, pathEnd + 1) : pathEnd;
    if (queryEnd < length && (input[queryEnd] !== "#" || matchEnd(fragment, input, queryEnd + 1) < length)) return null;
    if (pathStart === 0) return new Uri(input, standard, -1, -1, -1, 0, pathEnd, queryEnd);
    const schemeEnd = input.indexOf(":");
    return new Uri(input, standard, schemeEnd, schemeEnd + 3, pathStart, pathStart, pathEnd, queryEnd);
  };
}
