// Takes rows of JSON apart into columns again. It follows the schema through the text, because JSON.parse would round
// large numbers, and reorder or merge the keys of a map.
import type { SchemaElement } from "hyparquet";
import { unconvertFloat16 } from "hyparquet-writer/src/unconvert.js";
import { elementOf, JSON_KEY, type Leaf, type Shape } from "./parquet-schema.js";
import { meaningOf, plain, type Stored } from "./parquet-values.js";

export class Column {
  values: (Stored | null)[] = [];
  definitionLevels: number[] = [];
  repetitionLevels: number[] = [];
  readonly read: (json: Scanner) => Stored;

  constructor(readonly leaf: Leaf) {
    this.read = valueReader(elementOf(leaf));
  }

  add(value: Stored | null, definition: number, repetition: number): void {
    this.values.push(value);
    this.definitionLevels.push(definition);
    this.repetitionLevels.push(repetition);
  }
}

const BARE_VALUE = /[\w.+-]+/y;

export class Scanner {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Passes `token` if it comes next. */
  accept(token: string): boolean {
    if (!this.sees(token)) return false;
    this.at += token.length;
    return true;
  }

  sees(token: string): boolean {
    while (this.text[this.at] === " ") this.at++;
    return this.text.startsWith(token, this.at);
  }

  expect(token: string): void {
    if (!this.accept(token)) throw new Error(`expected ${JSON.stringify(token)}`);
  }

  string(): string {
    this.expect('"');
    const start = this.at;
    let end = this.text.indexOf('"', start);
    while (end >= 0 && this.isEscaped(end)) end = this.text.indexOf('"', end + 1);
    if (end < 0) throw new Error("a string does not end");
    this.at = end + 1;
    const raw = this.text.slice(start, end);
    return raw.includes("\\") ? JSON.parse(`"${raw}"`) : raw;
  }

  /** A number, true or false. */
  bare(): string {
    this.sees("");
    BARE_VALUE.lastIndex = this.at;
    const token = BARE_VALUE.exec(this.text)?.[0];
    if (token === undefined) throw new Error("expected a number");
    this.at += token.length;
    return token;
  }

  private isEscaped(at: number): boolean {
    let start = at;
    while (this.text[start - 1] === "\\") start--;
    return (at - start) % 2 === 1;
  }
}

/** Adds the value that comes next in `json` to its columns. */
export function shred(shape: Shape, json: Scanner, columns: Column[], repetition: number): void {
  if (shape.kind === "leaf") {
    const column = columns[shape.index] as Column;
    column.add(column.read(json), shape.definition, repetition);
  } else if (shape.kind === "struct") {
    let separator = "{";
    for (const field of shape.fields) {
      json.expect(separator);
      if (json.string() !== field.name) throw new Error(`expected the column ${field.name}`);
      json.expect(":");
      shred(field.shape, json, columns, repetition);
      separator = ",";
    }
    json.expect("}");
  } else {
    const [open, close] = shape.kind === "map" ? ["{", "}"] : ["[", "]"];
    if (shape.kind !== "optional") json.expect(open);
    if (json.accept(shape.kind === "optional" ? "null" : close)) {
      for (const { index } of shape.leaves) columns[index]?.add(null, shape.definition - 1, repetition);
    } else if (shape.kind === "optional") shred(shape.value, json, columns, repetition);
    else {
      let level = repetition;
      do {
        if (shape.kind === "map") shred(shape.key, keyScanner(json), columns, level);
        shred(shape.value, json, columns, level);
        level = shape.repetition;
      } while (json.accept(","));
      json.expect(close);
    }
  }
}

function keyScanner(json: Scanner): Scanner {
  const key = json.string();
  json.expect(":");
  return new Scanner(key.startsWith(JSON_KEY) ? key.slice(JSON_KEY.length) : JSON.stringify(key));
}

/** The inverse of `speller` with `keepsTypes`. */
function valueReader(element: SchemaElement): (json: Scanner) => Stored {
  const { kind } = meaningOf(element);
  const integer = (json: Scanner) => BigInt(kind === "decimal" ? json.bare().replace(".", "") : json.bare());
  const float = (json: Scanner) => (json.accept('"NaN"') ? Number.NaN : Number(json.bare()));
  switch (element.type) {
    case "BOOLEAN":
      return (json) => json.bare() === "true";
    case "INT32":
      return (json) => Number(BigInt.asIntN(32, integer(json)));
    case "INT64":
      return (json) => BigInt.asIntN(64, integer(json));
    case "FLOAT":
    case "DOUBLE":
      return float;
  }
  if (kind === "float16") return (json) => unconvertFloat16(float(json)) as Uint8Array;
  if (kind !== "decimal") return readBytes;
  return (json) => signedBytes(integer(json), element.type === "BYTE_ARRAY" ? undefined : element.type_length);
}

function readBytes(json: Scanner): Uint8Array {
  if (!json.accept('{"base64":')) {
    const text = json.string();
    if (!text.isWellFormed()) throw new Error("a string is not Unicode");
    return plain(Buffer.from(text));
  }
  const bytes = Buffer.from(json.string(), "base64");
  json.expect("}");
  return plain(bytes);
}

/** Big-endian two's complement, by default in as few bytes as hold the value and its sign. */
function signedBytes(value: bigint, length = ((value < 0n ? ~value : value).toString(2).length >> 3) + 1): Uint8Array {
  const hex = BigInt.asUintN(8 * length, value).toString(16);
  return plain(Buffer.from(hex.padStart(2 * length, "0"), "hex"));
}
