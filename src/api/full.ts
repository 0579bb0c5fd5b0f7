import { repair } from "../meaning/check/repair.js";
import type { NormalizeOptions } from "../meaning/normalize/options.js";
import type { Problem } from "../syntax/core/problem.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import type { Options } from "../syntax/uri/read.js";
import type { Uri } from "../syntax/uri/uri.js";
import { type ConvertOptions, toIriIn, toUriIn } from "./converting.js";
import { NO_OPTIONS, withBase } from "./edition.js";
import { type Explanation, explainIn } from "./explaining.js";
import { AUTO, FULL } from "./full-edition.js";
import { equivalentIn, failToNormalize, tryNormalizeIn } from "./normalizing.js";
import { checkIn, parseIn, relativizeIn, tryParseIn } from "./parsing.js";
import { checkValidatorOptions } from "./validator-options.js";

/**
 * Reads an identifier as the named standard does, by default the URL Standard (`whatwg`), which rewrites its input as
 * browsers do. Every other standard keeps the input as it is. Throws `UriError`.
 *
 * @example
 * parse("HTTP://Example.com:80/a/../b c").href; // => "http://example.com/b%20c"
 * parse("HTTP://Example.com:80/a/../b", { standard: "rfc3986" }).host; // => "Example.com"
 */
export function parse(input: Identifier, options: Options = NO_OPTIONS): Uri {
  return parseIn(FULL, input, options);
}

/**
 * `parse`, with null in place of the error, which it never builds.
 *
 * @example
 * tryParse("N/A"); // => null
 */
export function tryParse(input: Identifier, options: Options = NO_OPTIONS): Uri | null {
  return tryParseIn(FULL, input, options);
}

/**
 * Whether `parse` succeeds. By default that is what `URL.canParse` means, which is generous: see `strict` and `absolute`.
 *
 * @example
 * isValid("Note: hello"); // => true
 * isValid("Note: hello", { strict: true }); // => false
 */
export function isValid(input: Identifier, options: Options = NO_OPTIONS): boolean {
  if (options !== NO_OPTIONS) checkValidatorOptions(options, "isValid");
  return tryParseIn(FULL, input, options) !== null;
}

/**
 * Every problem, up to 100, errors first. It holds an error exactly when `parse` fails.
 *
 * @example
 * check("/a b", { standard: "rfc3986" }).map(({ code, start, fix }) => [code, start, fix]); // => [["invalid-character", 2, "%20"]]
 */
export function check(input: Identifier, options: Options = NO_OPTIONS): Problem[] {
  if (options !== NO_OPTIONS) checkValidatorOptions(options, "check");
  return checkIn(FULL, input, options);
}

/**
 * The input with every fix that `check` offers applied, and those that these uncover, up to 6,400. Problems that have no
 * fix remain, so check the result. White space, angle brackets or quotes around the URL are removed. Under one standard a
 * fix may change how another reads the text.
 *
 * @example
 * fix("https://example.com/a b|c", { standard: "rfc3986" }); // => "https://example.com/a%20b%7Cc"
 */
export function fix(input: Identifier, options: Options = NO_OPTIONS): string {
  checkValidatorOptions(options, "fix");
  return repair(textOf(input), (text) => check(text, options)).text;
}

/**
 * The target of a reference. Under `rfc3986` and `rfc3987` this is §5.2 alone: no case changes, nothing is escaped.
 *
 * @example
 * resolve("../c?x", "https://example.com/a/b/"); // => "https://example.com/a/c?x"
 */
export function resolve(reference: Identifier, base: Identifier, options: Options = NO_OPTIONS): string {
  return parseIn(FULL, reference, withBase(options, base)).href;
}

/**
 * `resolve`, with null in place of the error.
 *
 * @example
 * tryResolve("a", "mailto:x@example.com"); // => null
 */
export function tryResolve(reference: Identifier, base: Identifier, options: Options = NO_OPTIONS): string | null {
  return tryParseIn(FULL, reference, withBase(options, base))?.href ?? null;
}

/**
 * A short reference that resolves to `target` against `base`, or the whole target if there is none.
 *
 * @example
 * relativize("https://example.com/docs/api/a.html", "https://example.com/docs/guide/"); // => "../api/a.html"
 */
export function relativize(target: Identifier, base: Identifier, options: Options = NO_OPTIONS): string {
  return relativizeIn(FULL, target, base, options);
}

/**
 * The normal form (RFC 3986 §6.2). It is idempotent, and without `rules` it never merges identifiers that may name
 * different things.
 *
 * @example
 * normalize("HTTP://Example.com:80/%7euser/./a%2fb"); // => "http://example.com/~user/a%2Fb"
 */
export function normalize(input: Identifier, options: NormalizeOptions = NO_OPTIONS): string {
  return tryNormalizeIn(AUTO, input, options) ?? failToNormalize(AUTO, input, options);
}

/**
 * `normalize`, with null in place of the error.
 *
 * @example
 * tryNormalize("http://exa mple.com/"); // => null
 */
export function tryNormalize(input: Identifier, options: NormalizeOptions = NO_OPTIONS): string | null {
  return tryNormalizeIn(AUTO, input, options);
}

/**
 * `normalize`, with each step that changed something.
 *
 * @example
 * explain("http://example.com:80").steps.map(({ rule }) => rule); // => ["drop-default-port", "add-root-path"]
 */
export function explain(input: Identifier, options: NormalizeOptions = NO_OPTIONS): Explanation {
  return explainIn(AUTO, input, options);
}

/**
 * Whether two identifiers have the same normal form, once both are URIs.
 *
 * @example
 * equivalent("http://example.com/é", "HTTP://example.com:80/%c3%a9", { standard: "rfc3987" }); // => true
 */
export function equivalent(a: Identifier, b: Identifier, options: NormalizeOptions = NO_OPTIONS): boolean {
  return equivalentIn(AUTO, a, b, options);
}

/**
 * The URI that an identifier stands for, by its standard's own conversion. The default is RFC 3987 §3.1; under `whatwg`,
 * what a browser accepts becomes a strict RFC 3986 URI.
 *
 * @example
 * toUri("http://example.com/é?q=%20"); // => "http://example.com/%C3%A9?q=%20"
 */
export function toUri(input: Identifier, options: ConvertOptions = NO_OPTIONS): string {
  return toUriIn(FULL, input, options);
}

/**
 * The IRI for a URI (RFC 3987 §3.2). Escapes stay where they are not UTF-8, or hold what an IRI may not.
 *
 * @example
 * toIri("http://example.com/%C3%A9%20%E9"); // => "http://example.com/é%20%E9"
 */
export function toIri(input: Identifier, options: ConvertOptions = NO_OPTIONS): string {
  return toIriIn(FULL, input, options);
}
