import { check, explain, type Options, type StandardId, toIri, toUri, tryParse, UriError } from "urikit";
import { display } from "urikit/display";
import { parseScheme } from "urikit/schemes";
import { anatomyOf } from "./anatomy.js";
import { card, code, definitions, remark } from "./dom.js";
import { problemList } from "./problems.js";
import { readingsOf } from "./readings.js";

/** What `build` gives, or the reason why the library refused. */
function orReason(build: () => HTMLElement): HTMLElement {
  try {
    return build();
  } catch (error) {
    if (error instanceof UriError) return remark(`None: ${error.message}.`);
    throw error;
  }
}

function fieldsOf(input: string): HTMLElement {
  const fields = Object.entries(parseScheme(input)).filter(
    ([, value]) => !/^(?:null|\[\]|\{\})$/.test(JSON.stringify(value)),
  );
  return definitions(
    fields.map(([name, value]) => [
      name,
      code(value instanceof Uint8Array ? `${value.length} bytes` : JSON.stringify(value)),
    ]),
  );
}

function stepsOf(input: string, options: Options): HTMLElement {
  const { steps } = explain(input, options);
  return steps.length === 0
    ? remark("It is in normal form already.")
    : definitions(steps.map(({ rule, after }) => [rule, code(after)]));
}

export function inspect(input: string, standard: StandardId, onFix: (text: string) => void): HTMLElement[] {
  if (input === "") return [remark("Type a URL, URI or IRI, or pick an example.")];
  const options = { standard };
  const uri = tryParse(input, options);
  // With no standard named, schemes such as gopher are spared the URL Standard's parser.
  const isDefault = standard === "whatwg";
  const forScheme = uri !== null && isDefault && /^(?:http|ws|file|ftp)/.test(uri.href) ? uri.href : input;
  const forms = {
    URI: () => toUri(input, options),
    IRI: () => toIri(input, { standard, idna: isDefault }),
    display: () => display(input),
  };
  return [
    card("Components", "full", uri === null ? remark(`It is not valid under ${standard}.`) : anatomyOf(uri)),
    card("Problems", "full", problemList(input, check(input, options), onFix)),
    card(
      "The scheme's fields",
      "half",
      orReason(() => fieldsOf(forScheme)),
    ),
    card(
      "Forms",
      "half",
      definitions(Object.entries(forms).map(([name, form]) => [name, orReason(() => code(form()))])),
    ),
    card(
      "Normalisation",
      "full",
      orReason(() => stepsOf(input, isDefault ? {} : options)),
    ),
    card("How the standards read it", "full", ...readingsOf(input)),
  ];
}
