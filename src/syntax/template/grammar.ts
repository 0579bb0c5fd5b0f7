import { ALPHA, type CharSet, DIGIT, SUB_DELIMS, UNRESERVED } from "../core/char-set.js";
import { matchEnd, nameOf } from "../core/text.js";
import { runOf } from "../percent/runs.js";
import { IPRIVATE, UCSCHAR } from "../rfc/ucschar.js";

/** UTF-16 offsets into the template. `end` is exclusive, and equals `start` where something is missing. */
interface Span {
  start: number;
  end: number;
}

/** RFC 6570 §2.1. The text is as written. */
export interface Literal extends Span {
  kind: "literal";
  text: string;
}

/** §2.3 and §2.4. Escapes are part of a name, and are not decoded. */
export interface Varspec extends Span {
  name: string;
  maxLength: number | null;
  explode: boolean;
}

// §2.2: op-level2 = "+" / "#"; op-level3 = "." / "/" / ";" / "?" / "&"
const OPERATORS = ["+", "#", ".", "/", ";", "?", "&"] as const;

/** §2.2. The span includes the braces. */
export interface Expression extends Span {
  kind: "expression";
  operator: (typeof OPERATORS)[number] | null;
  variables: Varspec[];
}

/** The first place at which a text leaves the grammar, in the shape that `UriError` takes. */
export interface TemplateFault extends Span {
  kind: "fault";
  code: "invalid-literal" | "expression-unclosed" | "operator-reserved" | "invalid-variable" | "invalid-prefix";
  message: string;
}

export interface Template {
  kind: "template";
  parts: (Literal | Expression)[];
}

// §2.1: literals are a URI's characters, ucschar and iprivate. §1.5 takes ucschar without RFC 3987's ban on bidi marks.
// Departure: the ABNF leaves out "'", though §3.1 copies every reserved character, and the public suites accept it.
const LITERALS: CharSet = `${UNRESERVED}${SUB_DELIMS}:/?#\\[\\]@${UCSCHAR}\\u200E\\u200F\\u202A-\\u202E${IPRIVATE}`;
// §2.3: varchar = ALPHA / DIGIT / "_" / pct-encoded
const VARCHAR: CharSet = `${ALPHA}${DIGIT}_`;
// §2.2: op-reserve = "=" / "," / "!" / "@" / "|"
const RESERVED_OPERATOR = /[=,!@|]/y;
const DIGITS = /\d+/y;

function fault(code: TemplateFault["code"], start: number, end: number, message: string): TemplateFault {
  return { kind: "fault", code, start, end, message };
}

function unexpected(code: TemplateFault["code"], text: string, index: number, place: string): TemplateFault {
  const character = String.fromCodePoint(text.codePointAt(index) ?? 0);
  const reason = character === "%" ? "must start an escape" : `is not allowed ${place}`;
  return fault(code, index, index + character.length, `${nameOf(character)} ${reason}`);
}

/** Where the characters of `set` and the escapes that start at `start` end. */
function runEnd(set: CharSet, text: string, start: number): number {
  const run = runOf(set);
  for (let end = start; ; ) {
    const next = matchEnd(run, text, end);
    if (next === end) return end;
    end = next;
  }
}

/** §2.3: varname = varchar *( ["."] varchar ) */
function varnameEnd(text: string, start: number): number {
  let end = runEnd(VARCHAR, text, start);
  while (end > start && text[end] === ".") {
    const next = runEnd(VARCHAR, text, end + 1);
    if (next === end + 1) break;
    end = next;
  }
  return end;
}

/** §2.3: varspec = varname [ prefix / explode ] */
function parseVarspec(text: string, start: number): Varspec | TemplateFault {
  const nameEnd = varnameEnd(text, start);
  if (nameEnd === start) {
    return text[start] === "," || text[start] === "}"
      ? fault("invalid-variable", start, start, "a variable's name is missing")
      : unexpected("invalid-variable", text, start, "at the start of a variable's name");
  }
  const name = text.slice(start, nameEnd);
  const explode = text[nameEnd] === "*";
  if (text[nameEnd] !== ":") return { start, end: explode ? nameEnd + 1 : nameEnd, name, maxLength: null, explode };
  // §2.4.1: max-length = %x31-39 0*3DIGIT
  const end = matchEnd(DIGITS, text, nameEnd + 1);
  const digits = text.slice(nameEnd + 1, end);
  return /^[1-9]\d{0,3}$/.test(digits)
    ? { start, end, name, maxLength: Number(digits), explode }
    : fault("invalid-prefix", nameEnd + 1, end, "a prefix needs a length from 1 to 9999, without leading zeros");
}

/** §2.2: expression = "{" [ operator ] varspec *( "," varspec ) "}" */
function parseExpression(text: string, start: number): Expression | TemplateFault {
  if (!text.includes("}", start))
    return fault("expression-unclosed", start, text.length, 'the expression lacks its closing "}"');
  // Departure: the ABNF admits these, but they have no meaning, so no processor can expand them.
  if (matchEnd(RESERVED_OPERATOR, text, start + 1) > start + 1)
    return fault("operator-reserved", start + 1, start + 2, `the operator "${text[start + 1]}" is reserved`);
  const operator = OPERATORS.find((character) => character === text[start + 1]) ?? null;
  const variables: Varspec[] = [];
  for (let index = start + (operator === null ? 1 : 2); ; ) {
    const varspec = parseVarspec(text, index);
    if ("code" in varspec) return varspec;
    variables.push(varspec);
    index = varspec.end + 1;
    if (text[varspec.end] === "}") return { kind: "expression", start, end: index, operator, variables };
    if (text[varspec.end] !== ",") return unexpected("invalid-variable", text, varspec.end, "after a variable");
  }
}

function parseLiteral(text: string, start: number): Literal | TemplateFault {
  const end = runEnd(LITERALS, text, start);
  return end > start
    ? { kind: "literal", start, end, text: text.slice(start, end) }
    : unexpected("invalid-literal", text, start, "outside an expression");
}

/** §2: URI-Template = *( literals / expression ), at level 4. */
export function parseTemplate(text: string): Template | TemplateFault {
  const parts: Template["parts"] = [];
  for (let index = 0; index < text.length; ) {
    const part = text[index] === "{" ? parseExpression(text, index) : parseLiteral(text, index);
    if (part.kind === "fault") return part;
    parts.push(part);
    index = part.end;
  }
  return { kind: "template", parts };
}
