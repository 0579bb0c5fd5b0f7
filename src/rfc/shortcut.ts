import { MAX_SHORTCUT_LENGTH } from "../core/limits.js";
import { matchEnd } from "../core/text.js";
import { runOf } from "../percent/runs.js";
import { type Standard, Uri } from "../uri/uri.js";
import type { Grammar } from "./grammar.js";

const RELATIVE_PATH_AHEAD = /(?!\/\/)[^:/?#]*(?![^/?#])/y;

/**
 * Reads the two commonest shapes in one pass from left to right: `scheme://host/…` and a reference that starts with its
 * path. It declines the rest with null, and knows nothing of constraints. About four times as fast as the scanner.
 */
export function shortcutFor(standard: Standard, { scheme, literals }: Grammar): (input: string) => Uri | null {
  // These characters are in every grammar's host.
  const origin = new RegExp(`${scheme}://[\\w.-]*(?![^/?#])`, "y");
  const [path, query, fragment] = [runOf(literals.path), runOf(literals.query), runOf(literals.fragment)];
  return (input) => {
    const { length } = input;
    if (length > MAX_SHORTCUT_LENGTH) return null;
    const pathStart = matchEnd(origin, input, 0);
    RELATIVE_PATH_AHEAD.lastIndex = 0;
    if (pathStart === 0 && !RELATIVE_PATH_AHEAD.test(input)) return null;
    const pathEnd = matchEnd(path, input, pathStart);
    const queryEnd = pathEnd < length && input[pathEnd] === "?" ? matchEnd(query, input, pathEnd + 1) : pathEnd;
    if (queryEnd < length && (input[queryEnd] !== "#" || matchEnd(fragment, input, queryEnd + 1) < length)) return null;
    if (pathStart === 0) return new Uri(input, standard, -1, -1, -1, 0, pathEnd, queryEnd);
    const schemeEnd = input.indexOf(":");
    return new Uri(input, standard, schemeEnd, schemeEnd + 3, pathStart, pathStart, pathEnd, queryEnd);
  };
}
