import { AUTO } from "../../api/full-edition.js";
import { keyIn } from "../../api/normalizing.js";
import { type Identifier, tryTextOf } from "../../syntax/uri/identifier.js";
import { prefixFor } from "../default-scheme.js";
import type { KeyOptions } from "../keys/keyer.js";

/**
 * What the jobs on lists compare: the normal form as a strict URI. Null for an identifier that is invalid.
 *
 * @example
 * keyOf("HTTP://Example.com/é#top", { rules: crawl }); // => "http://example.com/%C3%A9"
 */
export function keyOf(input: Identifier, options: KeyOptions = {}): string | null {
  const text = tryTextOf(input);
  return text === null ? null : keyIn(AUTO, prefixFor(text, options.defaultScheme) + text, options);
}
