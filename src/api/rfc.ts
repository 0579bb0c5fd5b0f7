import { repair } from "../meaning/check/repair.js";
import type { NormalizeOptions as FullNormalizeOptions } from "../meaning/normalize/options.js";
import type { Problem } from "../syntax/core/problem.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import type { Options as FullOptions } from "../syntax/uri/read.js";
import type { Uri } from "../syntax/uri/uri.js";
import { toIriIn, toUriIn } from "./converting.js";
import { NO_OPTIONS, withBase } from "./edition.js";
import { type Explanation, explainIn } from "./explaining.js";
import { equivalentIn, failToNormalize, tryNormalizeIn } from "./normalizing.js";
import { checkIn, parseIn, relativizeIn, tryParseIn } from "./parsing.js";
import { RFC } from "./rfc-edition.js";
import { checkValidatorOptions } from "./validator-options.js";

/**
 * How to read an identifier.
 *
 * @example
 * isValid("/é", { standard: "rfc3986" }); // => false
 */
export interface Options extends Omit<FullOptions, "standard" | "encoding"> {
  /** The default is `rfc3987`. */
  standard?: "rfc3986" | "rfc3987" | undefined;
}

/**
 * Options of `normalize`, `equivalent` and `explain`.
 *
 * @example
 * normalize("HTTP://example.com:80", { level: "syntax" }); // => "http://example.com:80"
 */
export interface NormalizeOptions extends Options, Pick<FullNormalizeOptions, "level" | "rules"> {}

/**
 * Reads an IRI reference, or a URI reference under `rfc3986`, without changing it. Throws `UriError`.
 *
 * @example
 * parse("../résumé?q#").fragment; // => ""
 */
export function parse(input: Identifier, options: Options = NO_OPTIONS): Uri {
  return parseIn(RFC, input, options);
}

/**
 * `parse`, with null in place of the error, which it never builds.
 *
 * @example
 * tryParse("a b"); // => null
 */
export function tryParse(input: Identifier, options: Options = NO_OPTIONS): Uri | null {
  return tryParseIn(RFC, input, options);
}

/**
 * Whether `parse` succeeds. A relative reference is valid unless `absolute` is set.
 *
 * @example
 * isValid("N/A", { absolute: true }); // => false
 */
export function isValid(input: Identifier, options: Options = NO_OPTIONS): boolean {
  if (options !== NO_OPTIONS) checkValidatorOptions(options, "isValid");
  return tryParse(input, options) !== null;
}

/**
 * Every problem, up to 100, errors first. It holds an error exactly when `parse` fails.
 * These are the RFCs' own: the `check` of `urikit` adds warnings on schemes and on hosts.
 *
 * @example
 * check("/a b").map(({ code, start, fix }) => [code, start, fix]); // => [["invalid-character", 2, "%20"]]
 */
export function check(input: Identifier, options: Options = NO_OPTIONS): Problem[] {
  if (options !== NO_OPTIONS) checkValidatorOptions(options, "check");
  return checkIn(RFC, input, options);
}

/**
 * The input with every fix that `check` offers applied, up to 6,400. Problems that have no fix remain.
 *
 * @example
 * fix("/a b|c"); // => "/a%20b%7Cc"
 */
export function fix(input: Identifier, options: Options = NO_OPTIONS): string {
  checkValidatorOptions(options, "fix");
  return repair(textOf(input), (text) => check(text, options)).text;
}

/**
 * RFC 3986 §5.2 alone: no case changes, and nothing is escaped.
 *
 * @example
 * resolve("../é", "HTTP://Example.com/a/b"); // => "HTTP://Example.com/é"
 */
export function resolve(reference: Identifier, base: Identifier, options: Options = NO_OPTIONS): string {
  return parse(reference, withBase(options, base)).href;
}

/**
 * `resolve`, with null in place of the error.
 *
 * @example
 * tryResolve("a", "/no/scheme"); // => null
 */
export function tryResolve(reference: Identifier, base: Identifier, options: Options = NO_OPTIONS): string | null {
  return tryParse(reference, withBase(options, base))?.href ?? null;
}

/**
 * A short reference that resolves to `target` against `base`, or the whole target if there is none.
 *
 * @example
 * relativize("http://example.com/onto#Thing", "http://example.com/onto"); // => "#Thing"
 */
export function relativize(target: Identifier, base: Identifier, options: Options = NO_OPTIONS): string {
  return relativizeIn(RFC, target, base, options);
}

/**
 * The normal form (RFC 3986 §6.2). Non-ASCII characters, and their escapes, stay as they are.
 *
 * @example
 * normalize("HTTP://Example.com:80/%7e/é"); // => "http://example.com/~/é"
 */
export function normalize(input: Identifier, options: NormalizeOptions = NO_OPTIONS): string {
  return tryNormalize(input, options) ?? failToNormalize(RFC, input, options);
}

/**
 * `normalize`, with null in place of the error.
 *
 * @example
 * tryNormalize("100%"); // => null
 */
export function tryNormalize(input: Identifier, options: NormalizeOptions = NO_OPTIONS): string | null {
  return tryNormalizeIn(RFC, input, options);
}

/**
 * `normalize`, with each step that changed something.
 *
 * @example
 * explain("http://example.com:80").steps.map(({ rule }) => rule); // => ["drop-default-port", "add-root-path"]
 */
export function explain(input: Identifier, options: NormalizeOptions = NO_OPTIONS): Explanation {
  return explainIn(RFC, input, options);
}

/**
 * Whether two identifiers have the same normal form, once both are URIs.
 *
 * @example
 * equivalent("/é", "/%c3%a9"); // => true
 */
export function equivalent(a: Identifier, b: Identifier, options: NormalizeOptions = NO_OPTIONS): boolean {
  return equivalentIn(RFC, a, b, options);
}

/**
 * The URI that an identifier stands for (RFC 3987 §3.1). Existing escapes stay, so it is idempotent.
 *
 * @example
 * toUri("http://example.com/é?q=%20"); // => "http://example.com/%C3%A9?q=%20"
 */
export function toUri(input: Identifier, options: Options = NO_OPTIONS): string {
  return toUriIn(RFC, input, options);
}

/**
 * The IRI for a URI (RFC 3987 §3.2). Escapes stay where they are not UTF-8, or hold what an IRI may not.
 *
 * @example
 * toIri("http://example.com/%C3%A9%20%E9"); // => "http://example.com/é%20%E9"
 */
export function toIri(input: Identifier, options: Options = NO_OPTIONS): string {
  return toIriIn(RFC, input, options);
}
