import { asciiOf, type CharSet, PCHAR } from "../../syntax/core/char-set.js";
import { errorIn } from "../../syntax/core/error.js";
import { escapeByte, escapeData } from "../../syntax/percent/escape.js";
import { hasDotSegment, type Shape } from "./field.js";

/**
 * What `format` takes: the fields that it needs, with the others optional. `parse`'s result will always do.
 *
 * @example
 * const draft: Draft<GeoFields, "latitude" | "longitude"> = { latitude: 48.2, longitude: 16.37 };
 * geo.format(draft); // => "geo:48.2,16.37"
 */
export type Draft<Fields, Needed extends keyof Fields = never> = Pick<Fields, Needed> & {
  [Name in Exclude<keyof Fields, Needed>]?: Fields[Name] | undefined;
};

/** Throws for a value that `format` cannot write. The value is left out, as it may be a password. */
export function refuseValue(name: string, reason: string): never {
  throw errorIn("", "field-invalid", `the field "${name}" ${reason}`);
}

export function required<T>(name: string, value: T | null | undefined): T {
  if (value == null || value === "") throw errorIn("", "field-missing", `the field "${name}" is missing`);
  return value;
}

export function shaped(name: string, value: string | number | null | undefined, { pattern, expected }: Shape): string {
  const text = String(required(name, value));
  return pattern.test(text) ? text : refuseValue(name, `must be ${expected}`);
}

const literalsByDelimiters = new Map<string, CharSet>();

/** Escapes a value: all that a path segment cannot hold, and `delimiters`. It undoes `Field.octets` too. */
export function escapeValue(value: string, delimiters = ""): string {
  const literals = literalsByDelimiters.get(delimiters) ?? asciiOf(PCHAR, delimiters);
  literalsByDelimiters.set(delimiters, literals);
  return value
    .split(/([\uDC80-\uDCFF])/u)
    .map((piece, index) => (index % 2 === 1 ? escapeByte(piece.charCodeAt(0) - 0xdc00) : escapeData(piece, literals)))
    .join("");
}

/** Escapes a value in which slashes are data that may stay as they are. */
export function escapeSlashed(value: string, delimiters = ""): string {
  return escapeValue(value, delimiters).replaceAll("%2F", "/");
}

/** Escapes a path that has no hierarchy. Where a generic parser would see dot segments in it, it gets no slashes. */
export function escapeOpaquePath(value: string, delimiters = ""): string {
  const slashed = escapeSlashed(value, delimiters);
  return hasDotSegment(slashed) ? escapeValue(value, delimiters) : slashed;
}

/** `mark` and the escaped value, or nothing if it is absent. */
export function optional(mark: string, value: string | null | undefined, delimiters = ""): string {
  return value == null ? "" : mark + escapeValue(value, delimiters);
}

export function writeFragment(fragment: string | null | undefined): string {
  return fragment == null ? "" : `#${escapeSlashed(fragment).replaceAll("%3F", "?")}`;
}

export function writePairs(pairs: Iterable<readonly [string, string]>, delimiters: string): string[] {
  return Array.from(pairs, ([name, value]) => `${escapeValue(name, delimiters)}=${escapeValue(value, delimiters)}`);
}
