import { UriError } from "../../syntax/core/error.js";
import { type Problem, Report } from "../../syntax/core/problem.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { split } from "../../syntax/uri/split.js";
import { restoreSpans, strip } from "../../syntax/whatwg/strip.js";
import { boundedText } from "./field.js";
import { refuseHazard } from "./hazard.js";
import type { Definition, Reader, Scheme, Writer } from "./scheme.js";
import { asUri, hasFieldsOf, isLossless } from "./spelling.js";

/** Reads what the URL Standard's parser leaves of an identifier (§4.4). An error's span is in the caller's text. */
export function readStripped<T>(identifier: Identifier, read: (text: string) => T): T {
  const input = boundedText(identifier);
  const text = strip(input);
  try {
    return read(text);
  } catch (error) {
    if (text === input || !(error instanceof UriError)) throw error;
    const [found, placed] = [new Report(), new Report()];
    found.error(error.code, error.start, error.end, error.message);
    restoreSpans(input, found, placed);
    throw new UriError(input, placed.errors[0] as Problem);
  }
}

/** The fields of a text that is stripped already, if they are safe to send, with `written` if they lose something. */
export function fieldsBy<Fields extends object, Input>(definition: Definition<Fields, Input>, text: string): Fields {
  const fields = definition.parse(text);
  refuseHazard(definition, fields, text);
  if (isLossless(definition, fields, text)) return fields;
  // Credentials must not reach a log, nor a copy from which the caller has left them out.
  const enumerable = split(text).userinfo === null;
  return Object.defineProperty(fields, "written", { value: text, enumerable, writable: true, configurable: true });
}

/** A call, since a bundler cannot drop an unused object that spreads another. */
export function definitionOf<Fields, Input>(
  reader: Reader<Fields, Input>,
  writer: NoInfer<Writer<Fields, Input>>,
): Definition<Fields, Input> {
  return { ...reader, ...writer };
}

/** Adds what every scheme's reader and writer do alike to one scheme's grammar. */
export function schemeBy<Fields extends object, Input extends object>(
  definition: Definition<Fields, Input>,
): Scheme<Fields, Input> {
  return {
    parse: (input) => readStripped(input, (text) => fieldsBy(definition, text)),
    format(fields) {
      const written = "written" in fields ? fields.written : undefined;
      if (typeof written === "string" && hasFieldsOf(definition, fields, written))
        return (definition.asUri ?? asUri)(written);
      const text = definition.format(fields);
      refuseHazard(definition, fields);
      return text;
    },
  };
}
