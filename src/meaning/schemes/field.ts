import { errorIn, orUndefined } from "../../syntax/core/error.js";
import { MAX_LENGTH } from "../../syntax/core/limits.js";
import type { Report } from "../../syntax/core/problem.js";
import { decode, decodeOctets } from "../../syntax/percent/decode.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { schemeOf } from "../../syntax/uri/split.js";

/** A stretch of an identifier, still escaped. It knows its place, so that an error can name the field and point at it. */
export class Field {
  readonly input: string;
  readonly start: number;
  readonly text: string;

  constructor(input: string, start: number, text: string) {
    this.input = input;
    this.start = start;
    this.text = text;
  }

  get end(): number {
    return this.start + this.text.length;
  }

  slice(from: number, to?: number): Field {
    return new Field(this.input, this.start + from, this.text.slice(from, to));
  }

  /** What stands before the first `separator`, and what follows it if there is one. */
  cut(separator: string): [Field, Field | undefined] {
    return this.#cutAt(this.text.indexOf(separator), separator);
  }

  cutLast(separator: string): [Field, Field | undefined] {
    return this.#cutAt(this.text.lastIndexOf(separator), separator);
  }

  #cutAt(index: number, separator: string): [Field, Field | undefined] {
    return index < 0 ? [this, undefined] : [this.slice(0, index), this.slice(index + separator.length)];
  }

  split(separator: string): [Field, ...Field[]] {
    let start = this.start;
    const fields = this.text.split(separator).map((text) => {
      const field = new Field(this.input, start, text);
      start = field.end + separator.length;
      return field;
    });
    return fields as [Field, ...Field[]];
  }

  /** The items of a list, less the empty ones. */
  items(separator: string): Field[] {
    return this.split(separator).filter(({ text }) => text !== "");
  }

  /** The text that its escapes stand for, which must be UTF-8. */
  decode(name: string): string {
    this.#checkEscapes(name);
    return orUndefined(() => decode(this.text)) ?? this.refuse(name, "has escapes that are not UTF-8");
  }

  /** The same for a field that is bytes. One that is not UTF-8 becomes U+DC00 plus its value. */
  octets(name: string): string {
    this.#checkEscapes(name);
    return decodeOctets(this.text);
  }

  /** The text as written, for a field that stays escaped. A control character could end a request line. */
  verbatim(name: string): string {
    this.#forbid(name, /[\0-\x1F\x7F]|\p{Cs}/u);
    return this.text;
  }

  #checkEscapes(name: string): void {
    this.#forbid(name, /%(?![\da-f]{2})|[\0-\x1F\x7F]|\p{Cs}/iu);
  }

  #forbid(name: string, character: RegExp): void {
    const index = this.text.search(character);
    if (index >= 0) this.slice(index, index + 1).refuse(name, "has a character that must be escaped");
  }

  /** The decoded text, which must match `shape`. */
  matching(name: string, shape: Shape): string {
    const text = this.required(name).decode(name);
    return shape.pattern.test(text) ? text : this.refuse(name, `must be ${shape.expected}`);
  }

  required(name: string): Field {
    return this.text === "" ? this.missing(name) : this;
  }

  /** Throws for a field that should have followed this one. */
  missing(name: string): never {
    throw errorIn(this.input, "field-missing", `the field "${name}" is missing`, this.end, this.end);
  }

  /** Warns of a departure from the scheme's grammar that leaves the meaning clear, so that `parse` accepts it. */
  warn(report: Report, name: string, reason: string): void {
    report.warning("field-irregular", this.start, this.end, `the field "${name}" ${reason}`);
  }

  refuse(name: string, reason: string): never {
    throw errorIn(this.input, "field-invalid", `the field "${name}" ${reason}`, this.start, this.end);
  }
}

/** What a field must look like, for reading and writing alike. */
export interface Shape {
  readonly pattern: { test(text: string): boolean };
  readonly expected: string;
}

/** Checks that `input` has one of `schemes`. Gives that, in lower case, with what lies between it and the fragment. */
export function open<const Name extends string>(
  identifier: Identifier,
  ...schemes: Name[]
): { scheme: Name; body: Field; fragment: Field | undefined; rest: Field } {
  const input = boundedText(identifier);
  const written = schemeOf(input) ?? "";
  const scheme = schemes.find((name) => name === written.toLowerCase());
  if (scheme === undefined) return new Field(input, 0, written).refuse("scheme", `must be ${schemes.join(" or ")}`);
  const rest = new Field(input, 0, input).slice(scheme.length + 1);
  const [body, fragment] = rest.cut("#");
  return { scheme, body, fragment, rest };
}

/** The text of an identifier, which is refused if it is past the limit. */
export function boundedText(identifier: Identifier): string {
  const input = textOf(identifier);
  if (input.length > MAX_LENGTH) throw errorIn(input, "too-long", `the input is longer than ${MAX_LENGTH} characters`);
  return input;
}

/** Whether a generic parser would find "." or ".." between the slashes of `text`. */
export function hasDotSegment(text: string): boolean {
  return /(?:^|\/)(?:\.|%2e){1,2}(?![^/?#])/i.test(text);
}

/** `name=value` pairs, decoded. A name alone has the value "". */
export function readPairs(pairs: readonly Field[], name: string): [name: string, value: string][] {
  return pairs.map((pair) => {
    const [key, value] = pair.cut("=");
    return [key.octets(name), value?.octets(name) ?? ""];
  });
}
