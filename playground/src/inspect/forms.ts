import { isValid, type StandardId, toIri, toUri, tryParse, UriError } from "urikit";
import { display } from "urikit/display";
import { type Child, code, definitions, element, remark } from "../dom.js";
import { copyButton } from "../handing.js";

/** What `build` gives, or the reason why the library refused. */
export function orReason(build: () => HTMLElement): HTMLElement {
  try {
    return build();
  } catch (error) {
    if (error instanceof UriError) return remark(`None: ${error.message}.`);
    throw error;
  }
}

export function copyable(text: string, what: string): HTMLElement {
  return element("div", "copyable", code(text), copyButton(text, what));
}

/** The other ways to write an identifier. */
export function formsOf(input: string, chosen: StandardId, isImitation: boolean): Child[] {
  // Whoever types an IRI under a standard for URIs wants the URI that it maps to (RFC 3987 §3.1).
  const isIri =
    !isValid(input, { standard: chosen }) && isValid(input, { standard: "rfc3987" }) && /[^\0-~]/.test(input);
  const standard = isIri ? "rfc3987" : chosen;
  // Where the host is in Punycode already, as the URL Standard writes it, so is the URI form.
  const hasIdn = /[^\0-~]|%/.test(tryParse(input, { standard })?.host ?? "");
  const form = (name: string, build: () => string, ...more: Child[]): [string, ...Child[]] => [
    name,
    orReason(() => copyable(build(), `the ${name} form`)),
    ...more,
  ];
  const hasIri = isValid(input, { standard });
  const caution = element("p", "caution", "Take care: this host can pass for another.");
  return [
    isIri && remark("It is not valid under the chosen standard, so it is read here as an IRI (RFC 3987)."),
    definitions([
      form("URI", () => toUri(input, { standard })),
      ...(hasIdn ? [form("Punycode", () => toUri(input, { standard, idna: true }))] : []),
      form("IRI", () => toIri(input, { standard, idna: true }), isImitation && hasIri && caution),
      form("display", () => display(input), remark("As browsers show it, whichever standard is chosen.")),
    ]),
  ];
}
