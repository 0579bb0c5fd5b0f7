import { unknownName } from "../../syntax/core/choice.js";
import { checkDefaultScheme } from "../../syntax/uri/default-scheme.js";
import type { Options } from "../../syntax/uri/read.js";
import type { Rule } from "./built-in.js";

export type { Rule } from "./built-in.js";

/**
 * Options of `normalize`, `equivalent` and `explain`.
 *
 * @example
 * normalize("HTTP://example.com:80", { standard: "rfc3986", level: "syntax" }); // => "http://example.com:80"
 */
export interface NormalizeOptions extends Options {
  /** `syntax` is RFC 3986 §6.2.2. `scheme`, the default, adds §6.2.3 and each scheme's own rules. */
  level?: "syntax" | "scheme" | undefined;
  /** Lossy rules, applied in order. */
  rules?: readonly Rule[] | undefined;
  /** Turns a non-ASCII host into Punycode, as `whatwg` does by itself. */
  idna?: boolean | undefined;
}

/** @internal */
export const NOT_RULES = "rules must be a list of rules; see urikit/crawl";

export function checkOptions(options: NormalizeOptions): void {
  const { level = "scheme", rules, defaultScheme, preset } = options as NormalizeOptions & { preset?: unknown };
  checkDefaultScheme(defaultScheme);
  // The command and urikit/node take a preset by its name. Ignored here, it would silently apply no rule.
  if (preset !== undefined) throw new TypeError("there is no option preset; give rules, such as crawl of urikit/crawl");
  if (rules !== undefined && !Array.isArray(rules)) throw new TypeError(NOT_RULES);
  if (level !== "syntax" && level !== "scheme") throw unknownName("level", level, ["syntax", "scheme"]);
}
