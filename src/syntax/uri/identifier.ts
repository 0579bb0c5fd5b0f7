import { errorIn } from "../core/error.js";
import type { Report } from "../core/problem.js";

/**
 * What functions take as an identifier: a string, a `Uri`, or a `URL` from any realm or package. An object stands for
 * its `href`, which is read anew under the function's own options.
 *
 * @example
 * const input: Identifier = new URL("https://example.com/%7e");
 * normalize(input); // => "https://example.com/~"
 */
export type Identifier = string | { readonly href: string; toJSON(): string };

const EXPECTED = "expected a string, a Uri or a URL";

/** The text of an identifier. Any other value gives null, and an error in a given report. */
export function tryTextOf(input: Identifier, report?: Report): string | null {
  if (typeof input === "string") return input;
  // A `Uri`, a `URL` and a page's `location` all turn into their href, as a record that only has one does not.
  if (typeof input?.href === "string" && input.toString?.() === input.href) return input.href;
  report?.error("not-a-string", 0, 0, EXPECTED);
  return null;
}

/** The text of an identifier. Throws for any other value. */
export function textOf(input: Identifier): string {
  const text = tryTextOf(input);
  if (text === null) throw errorIn("", "not-a-string", EXPECTED);
  return text;
}
