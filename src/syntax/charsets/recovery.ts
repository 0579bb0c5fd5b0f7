import { orUndefined } from "../core/error.js";
import { standardOf } from "../rfc/profile.js";
import { BARE_2396 } from "../rfc/rfc2396.js";
import { type Identifier, textOf } from "../uri/identifier.js";
import type { CharsetOptions } from "./coding.js";
import { encoding } from "./encoding.js";

const html4 = /* @__PURE__ */ standardOf("html4", BARE_2396);

/**
 * The URIs to try, in order, for an attribute of a page in `charset` (HTML 4.01 Appendix B.2.1): non-ASCII characters
 * as UTF-8, then in the page's charset. ASCII is never mended, so the list is empty if a fault lies there.
 *
 * @example
 * recoveryCandidates("/日本", { charset: "shift_jis" }); // => ["/%E6%97%A5%E6%9C%AC", "/%93%FA%96%7B"]
 */
export function recoveryCandidates(input: Identifier, { charset }: CharsetOptions): string[] {
  const url = textOf(input);
  const candidates = [encoding("utf-8"), encoding(charset)].flatMap(
    ({ escapeNonAscii }) => orUndefined(() => escapeNonAscii(url)) ?? [],
  );
  return [...new Set(candidates)].filter((candidate) => html4.parse(candidate, null) !== null);
}
