import { UNRESERVED, URI_LITERALS } from "../../syntax/core/char-set.js";
import { orUndefined } from "../../syntax/core/error.js";
import { escapeText } from "../../syntax/percent/escape.js";
import { recompose } from "../../syntax/uri/components.js";
import { split } from "../../syntax/uri/split.js";
import { boundedText } from "./field.js";
import { refuseHazard } from "./hazard.js";
import type { Definition, Equivalence } from "./scheme.js";
import { SCHEME_STEPS } from "./steps.js";

/** Escapes what `parse` tolerates and a URI cannot hold. Escapes and delimiters stay as they are. */
export function asUri(text: string): string {
  const components = split(text.toWellFormed());
  for (const name of ["userinfo", "host", "path", "query", "fragment"] as const) {
    const value = components[name];
    if (value && !(name === "host" && value.startsWith("["))) components[name] = escapeText(value, URI_LITERALS[name]);
  }
  return recompose(components);
}

/** What `equivalent` compares, found without a standard's parser, which a bundle of one scheme does not hold. */
export function comparable(uri: string, equivalence: Equivalence): string {
  const context = { equivalence, standard: { id: "whatwg", unreserved: UNRESERVED } } as const;
  const steps = SCHEME_STEPS.filter(({ name }) => !equivalence.skips?.some((skipped) => skipped === name));
  const normal = recompose(steps.reduce((components, step) => step.apply(components, context), split(uri)));
  return orUndefined(() => equivalence.key?.(normal)) ?? normal;
}

/** Whether the fields alone give back an identifier that is equivalent to the `text` they were read from. */
export function isLossless<Fields, Input>(
  definition: Definition<Fields, Input>,
  fields: Fields,
  text: string,
): boolean {
  const equivalence = definition.equivalence(text, fields);
  if (equivalence === null) return true;
  // What `parse` gives will always do for `format` (see `Draft`).
  const rewritten = orUndefined(() => definition.format(fields as Fields & Input));
  if (rewritten === undefined) return false;
  const uri = definition.asUri ?? asUri;
  return rewritten === text || comparable(uri(rewritten), equivalence) === comparable(uri(text), equivalence);
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return (a ?? null) === (b ?? null);
  if (a instanceof Uint8Array)
    return b instanceof Uint8Array && a.length === b.length && a.every((byte, index) => byte === b[index]);
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every((name) => Object.hasOwn(b, name) && isSame(Reflect.get(a, name), Reflect.get(b, name)))
  );
}

/** Whether `fields` are still those of `written`. It is read again, as it may have come from anywhere. */
export function hasFieldsOf<Fields extends object, Input>(
  definition: Definition<Fields, Input>,
  fields: object,
  written: string,
): boolean {
  const read = orUndefined(() => {
    const found = definition.parse(boundedText(written));
    refuseHazard(definition, found, written);
    return found;
  });
  return read !== undefined && !/[\t\r\n]/.test(written) && isSame({ ...read, written }, { ...fields, written });
}
