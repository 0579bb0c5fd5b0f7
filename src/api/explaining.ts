import type { Trace } from "../meaning/normalize/normal-form.js";
import { checkOptions, type NormalizeOptions } from "../meaning/normalize/options.js";
import { equivalenceOf } from "../meaning/schemes/equivalences.js";
import { SCHEME_STEPS, type Step } from "../meaning/schemes/steps.js";
import { isAscii } from "../syntax/core/text.js";
import { recompose } from "../syntax/uri/components.js";
import { withDefaultScheme } from "../syntax/uri/default-scheme.js";
import { escapeComponents } from "../syntax/uri/escape.js";
import { type Identifier, textOf } from "../syntax/uri/identifier.js";
import { schemeOf, split } from "../syntax/uri/split.js";
import type { Uri } from "../syntax/uri/uri.js";
import type { Edition } from "./edition.js";
import { failToNormalize, normalUriIn } from "./normalizing.js";
import { tryParseIn } from "./parsing.js";

/**
 * How `normalize` came to its result. Each step starts from the one before, and only those that change the text count.
 *
 * @example
 * explain("HTTP://example.com/").steps; // => [{ rule: "lowercase-scheme", before: "HTTP://example.com/", after: "http://example.com/" }]
 */
export interface Explanation {
  result: string;
  steps: { rule: string; before: string; after: string }[];
}

export function explainIn(edition: Edition, identifier: Identifier, options: NormalizeOptions): Explanation {
  const input = textOf(identifier);
  checkOptions(options);
  const steps: Explanation["steps"] = [];
  let before = input;
  const trace: Trace = (rule, after) => {
    if (after !== before) steps.push({ rule, before, after });
    before = after;
  };
  const parsed = tryParseIn(edition, input, options) ?? failToNormalize(edition, input, options);
  const text = withDefaultScheme(input, options.defaultScheme);
  trace("add-default-scheme", text);
  if (options.base !== undefined && schemeOf(text) === null) trace("resolve", parsed.href);
  else if (parsed.href !== text) traceParser(text, parsed, trace);
  const normal = normalUriIn(edition, input, options, undefined, trace) ?? failToNormalize(edition, input, options);
  return { result: normal.href, steps };
}

/** The URL Standard's parser takes several steps at once. This names those that it can be shown to have taken. */
function traceParser(input: string, { href, definition, scheme, host }: Uri, trace: Trace): void {
  const context = { equivalence: equivalenceOf(scheme), standard: definition };
  const steps: Step[] = [
    ...SCHEME_STEPS.filter(({ name }) => name !== "decode-unreserved"),
    { name: "host-to-ascii", apply: (uri) => (isAscii(uri.host ?? "") ? uri : { ...uri, host }) },
    { name: "percent-encode", apply: (uri) => escapeComponents(uri, definition.literals) },
  ];
  let components = split(input);
  for (const step of steps) {
    const next = step.apply(components, context);
    const text = recompose(next);
    if (definition.parse(text, null)?.href !== href) continue;
    components = next;
    trace(step.name, text);
  }
}
