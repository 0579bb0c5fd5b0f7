import { type CharSet, SUB_DELIMS, UNRESERVED } from "../syntax/core/char-set.js";
import { errorIn, requireString, UriError } from "../syntax/core/error.js";
import { escapeData, escapeText, wellFormed } from "../syntax/percent/escape.js";
import { type Expression, parseTemplate, type Varspec } from "../syntax/template/grammar.js";

type Scalar = string | number | bigint | boolean | null | undefined;

/**
 * The values of a template's variables. Null and undefined are undefined, and so is an empty list or object.
 *
 * @example
 * const variables: Variables = { path: ["a", "b"], filter: { size: 2 }, page: undefined };
 * expand("{/path*}{?filter*,page}", variables); // => "/a/b?size=2"
 */
export type Variables = Readonly<
  Record<string, Scalar | readonly Scalar[] | Readonly<Record<string, Scalar>> | ReadonlyMap<string, Scalar>>
>;

interface Behaviour {
  readonly first: string;
  readonly separator: string;
  /** What follows the name of an empty value. Only operators that write names have it. */
  readonly ifEmpty?: string;
  readonly encode: (text: string) => string;
}

const URI_CHARACTERS: CharSet = `${UNRESERVED}${SUB_DELIMS}:/?#\\[\\]@`;
const IS_UNRESERVED = new RegExp(`^[${UNRESERVED}]*$`);
const unreserved = (text: string): string => (IS_UNRESERVED.test(text) ? text : escapeData(text, UNRESERVED));
const reserved = (text: string): string => escapeText(wellFormed(text), URI_CHARACTERS);

/** RFC 6570 Appendix A. */
const BEHAVIOURS: Readonly<Record<NonNullable<Expression["operator"]> | "", Behaviour>> = {
  "": { first: "", separator: ",", encode: unreserved },
  "+": { first: "", separator: ",", encode: reserved },
  "#": { first: "#", separator: ",", encode: reserved },
  ".": { first: ".", separator: ".", encode: unreserved },
  "/": { first: "/", separator: "/", encode: unreserved },
  ";": { first: ";", separator: ";", ifEmpty: "", encode: unreserved },
  "?": { first: "?", separator: "&", ifEmpty: "=", encode: unreserved },
  "&": { first: "&", separator: "&", ifEmpty: "=", encode: unreserved },
};

function named(name: string, value: string, { ifEmpty }: Behaviour): string {
  if (ifEmpty === undefined) return value;
  return value === "" ? name + ifEmpty : `${name}=${value}`;
}

/** §2.4.1: it counts characters, and where escapes are kept it splits none. */
function prefixOf(text: string, length: number, keepsEscapes: boolean): string {
  const unit = keepsEscapes ? /%[C-F][\dA-F](?:%[89AB][\dA-F]){1,3}|%[\dA-F]{2}|./gisu : /./gsu;
  return (text.slice(0, 12 * length).match(unit) ?? []).slice(0, length).join("");
}

/** §3.2.1. Undefined for a variable that is undefined. */
function expandVariable(
  template: string,
  varspec: Varspec,
  value: Variables[string],
  behaviour: Behaviour,
): string | undefined {
  const { name, maxLength, explode, start, end } = varspec;
  const { separator, ifEmpty, encode } = behaviour;
  if (value === undefined || value === null) return undefined;
  if (typeof value !== "object") {
    const text = maxLength === null ? String(value) : prefixOf(String(value), maxLength, encode === reserved);
    return named(name, encode(text), behaviour);
  }
  const isList = Array.isArray(value);
  const isPlain = isList || value instanceof Map || Object.prototype.toString.call(value) === "[object Object]";
  if (!isPlain) throw errorIn(template, "invalid-value", `"${name}" is no text, list or plain object`, start, end);
  const members: string[] = [];
  for (const [key, member] of isList || value instanceof Map ? value.entries() : Object.entries(value)) {
    if (member === undefined || member === null) continue;
    if (typeof member === "object") throw errorIn(template, "invalid-value", `"${name}" is nested`, start, end);
    const text = encode(String(member));
    if (isList) members.push(explode ? named(name, text, behaviour) : text);
    else if (!explode) members.push(encode(String(key)), text);
    else
      members.push(
        ifEmpty === undefined ? `${encode(String(key))}=${text}` : named(encode(String(key)), text, behaviour),
      );
  }
  if (members.length === 0) return undefined;
  if (maxLength !== null)
    throw errorIn(template, "invalid-prefix", `a prefix needs a text, and "${name}" is none`, start, end);
  return explode ? members.join(separator) : named(name, members.join(","), behaviour);
}

/** A program has few templates, and expands each many times. */
const MAX_KEPT = 512;
const MAX_KEPT_LENGTH = 2048;
const kept = new Map<string, (string | Expression)[]>();

function partsOf(template: string): (string | Expression)[] {
  const known = kept.get(template);
  if (known !== undefined) return known;
  const parsed = parseTemplate(template);
  if (parsed.kind === "fault") throw new UriError(template, parsed);
  const parts = parsed.parts.map((part) => (part.kind === "literal" ? reserved(part.text) : part));
  if (kept.size === MAX_KEPT) kept.clear();
  if (template.length <= MAX_KEPT_LENGTH) kept.set(template, parts);
  return parts;
}

/**
 * Expands a URI template (RFC 6570, level 4). A fault throws `UriError`, with its place in the template.
 *
 * @example
 * expand("/users/{id}{?q,tags*}", { id: 7, q: "a b", tags: ["x", "y"] }); // => "/users/7?q=a%20b&tags=x&tags=y"
 */
export function expand(template: string, variables: Variables): string {
  requireString(template);
  // A Map has no properties, so every variable would be undefined.
  if (Symbol.iterator in variables) throw new TypeError("variables must be a plain object; see Object.fromEntries");
  let result = "";
  for (const part of partsOf(template)) {
    if (typeof part === "string") {
      result += part;
      continue;
    }
    const behaviour = BEHAVIOURS[part.operator ?? ""];
    let lead = behaviour.first;
    for (const varspec of part.variables) {
      const value = Object.hasOwn(variables, varspec.name) ? variables[varspec.name] : undefined;
      const text = expandVariable(template, varspec, value, behaviour);
      if (text === undefined) continue;
      result += lead + text;
      lead = behaviour.separator;
    }
  }
  return result;
}
