import type { Report } from "../../syntax/core/problem.js";
import { lowerAscii } from "../../syntax/core/text.js";
import { isHostname } from "../../syntax/host/domain.js";
import { definitionOf, schemeBy } from "./definition.js";
import { type Field, open, type Shape } from "./field.js";
import { NOT_PARAMCHAR, Parameters, writeParameters } from "./parameters.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { type Draft, escapeValue, optional, refuseValue, shaped } from "./write.js";

/**
 * RFC 3966 §3. Numbers come without their visual separators.
 *
 * @example
 * tel.parse("tel:+1-816-555-1212;ext=7").number; // => "+18165551212"
 */
export interface TelFields extends Spelled {
  scheme: "tel";
  global: boolean;
  /** A global number starts with `+`. */
  number: string;
  ext: string | null;
  isub: string | null;
  /** A domain or a global prefix. A local number must have one. */
  phoneContext: string | null;
  params: Record<string, string | null>;
}

const withoutSeparators = (text: string): string => text.replace(/[-.()]/g, "");
const digits = (pattern: RegExp): Shape["pattern"] => ({ test: (text) => pattern.test(withoutSeparators(text)) });

const NUMBER: Shape = { pattern: digits(/^(?:\+\d+|[\da-f*#]+)$/i), expected: 'digits, with only "-.()" between them' };
const EXTENSION: Shape = { pattern: digits(/^\d+$/), expected: "digits" };
const CONTEXT: Shape = {
  pattern: { test: (text) => /^\+\d+$/.test(withoutSeparators(text)) || isHostname(text.replace(/\.$/, "")) },
  expected: 'a domain, or digits after "+"',
};
const ORDER = ["isub", "ext", "phone-context"];

export const telReader: Reader<TelFields, Draft<TelFields, "number">> = {
  sent: ["isub", "params"],
  parse(input) {
    const { rest } = open(input, "tel");
    const [written, ...fields] = rest.split(";");
    if (written.text.includes("#")) written.refuse("number", 'must have "#" written as %23');
    const number = withoutSeparators(written.matching("number", NUMBER));
    const parameters = new Parameters(fields);
    const ext = parameters.take("ext")?.matching("ext", EXTENSION);
    const isub = parameters.take("isub")?.required("isub").octets("isub") ?? null;
    const context = parameters.take("phone-context")?.matching("phoneContext", CONTEXT) ?? null;
    const global = number.startsWith("+");
    if (!global && context === null) rest.missing("phoneContext");
    const phoneContext = context?.startsWith("+") ? withoutSeparators(context) : context;
    return {
      scheme: "tel",
      global,
      number,
      ext: ext ? withoutSeparators(ext) : null,
      isub,
      phoneContext,
      params: parameters.rest(),
    };
  },
};

export const telDefinition = /* @__PURE__ */ definitionOf(telReader, {
  equivalence: () => telEquivalence,
  format({ global, number, ext, isub, phoneContext, params = {} }) {
    const subscriber = shaped("number", global && /^[^+]/.test(number ?? "") ? `+${number}` : number, NUMBER);
    if (isub === "") refuseValue("isub", "cannot be empty");
    const hasContext = phoneContext != null || !subscriber.startsWith("+");
    return [
      `tel:${escapeValue(subscriber)}`,
      optional(";isub=", isub, `${NOT_PARAMCHAR}+`),
      ext == null ? "" : `;ext=${shaped("ext", ext, EXTENSION)}`,
      hasContext ? `;phone-context=${shaped("phoneContext", phoneContext, CONTEXT)}` : "",
      // §3 wants "+" escaped in a value, though its ABNF allows it.
      writeParameters(params, ORDER).replaceAll("+", "%2B"),
    ].join("");
  },
});

/**
 * Telephone numbers.
 *
 * @example
 * tel.format({ number: "*21#", phoneContext: "example.com" }); // => "tel:*21%23;phone-context=example.com"
 */
export const tel: Scheme<TelFields, Draft<TelFields, "number">> = /* @__PURE__ */ schemeBy(telDefinition);

/** §4: separators, case and the order of parameters do not count. A value's "+" stays bare here, as the ABNF allows. */
export const telEquivalence: Equivalence = {
  skips: ["remove-dot-segments"],
  normalize: (href) =>
    telDefinition
      .format(telReader.parse(href))
      .replaceAll("%2B", "+")
      .replace(/%..|[A-Z]/g, (unit) => (unit.length > 1 ? unit : lowerAscii(unit))),
};

/** §3: global-number-digits start with "+", which as a delimiter must not be escaped. */
function adviseOnPlus(field: Field, name: string, report: Report): void {
  if (field.decode(name).includes("+") && !field.text.startsWith("+"))
    field.warn(report, name, 'should start with its "+", unescaped');
}

/** §3: descriptor = domainname / global-number-digits, and a toplabel starts with a letter. */
function adviseOnContext(field: Field, report: Report): void {
  const context = field.decode("phoneContext");
  const toplabel = context.split(".").findLast(Boolean) ?? "";
  if (context.includes("+")) adviseOnPlus(field, "phoneContext", report);
  else if (!/^[a-z]/i.test(toplabel))
    field.warn(report, "phoneContext", 'should start with "+", or be a domain whose last label starts with a letter');
}

/** §3: `isub` or `ext` first, then `phone-context`, then the rest by name. */
export const adviseOnTel: SchemeAdvice = (input, report) => {
  const [number, ...parameters] = open(input, "tel").rest.split(";");
  adviseOnPlus(number, "number", report);
  let previous = "";
  for (const parameter of parameters) {
    const [written, value] = parameter.cut("=");
    const name = written.text.toLowerCase();
    if (name === "phone-context" && value) adviseOnContext(value, report);
    const rank = name === "phone-context" ? "1" : ORDER.includes(name) ? "0" : `2${name}`;
    if (rank < previous)
      report.warning("parameter-order", parameter.start, parameter.end, "this parameter should come earlier");
    previous = rank;
  }
};
