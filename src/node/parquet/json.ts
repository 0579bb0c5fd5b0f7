import { type ByteWriter, decode, type Span } from "../../lists/bytes.js";
import { checkRowLength } from "../reading.js";
import type { ColumnCursor } from "./column.js";
import { type Collection, damageIn, type Field, type Leaf, type Nesting } from "./schema.js";
import { copyAsString, storedIn } from "./span.js";

/** The depth of a value that does not lie on the wanted path. */
const OFF_PATH = -1;

/** The span of a value's JSON in the output, and its stored bytes if it is text. */
export interface Found {
  readonly start: number;
  readonly end: number;
  readonly text: Span | undefined;
}

/**
 * Puts rows together from their columns as JSON, and finds the value at one path on the way. In its methods, `depth` is
 * how many names of that path lead to the value.
 */
export class JsonRenderer {
  private found: Found | undefined;
  private rowStart = 0;

  /** `cursors` is indexed by `Leaf.index`, and has holes for the columns that are not read. */
  constructor(
    private readonly cursors: readonly ColumnCursor[],
    private readonly path: readonly string[],
    private readonly out: ByteWriter,
  ) {}

  /** Writes these fields of the next row. */
  row(fields: readonly Field[]): Found | undefined {
    this.found = undefined;
    this.rowStart = this.out.length;
    this.struct(fields, 0);
    return this.found;
  }

  private value(nesting: Nesting, depth: number): void {
    const start = this.out.length;
    let text: Span | undefined;
    if (nesting.kind === "leaf") text = this.leaf(nesting);
    else if (nesting.kind === "struct") this.struct(nesting.fields, depth);
    else if (this.cursorOf(nesting.leaves[0]).definition < nesting.definition) this.absent(nesting);
    else if (nesting.kind !== "optional") this.items(nesting, depth);
    else {
      this.value(nesting.value, depth);
      return;
    }
    if (depth === this.path.length) this.found = { start, end: this.out.length, text: text && { ...text } };
  }

  private leaf(leaf: Leaf): Span | undefined {
    const value = this.cursorOf(leaf).take();
    if (value === null) throw damageIn(leaf);
    const text = leaf.isText ? value : undefined;
    if (!text || !copyAsString(this.out, text)) this.put(leaf.spell(storedIn(value, leaf.element.type)));
    return text;
  }

  private struct(fields: readonly Field[], depth: number): void {
    this.put("{");
    for (const field of fields) {
      if (field !== fields[0]) this.put(",");
      this.put(field.label);
      this.value(field.nesting, this.depthUnder(field.name, depth));
    }
    this.put("}");
  }

  /**
   * Writes a null, or an empty list or map. Each column below it has one entry without a value, which is passed over.
   */
  private absent({ kind, leaves }: Collection): void {
    for (const leaf of leaves) if (this.cursorOf(leaf).take() !== null) throw damageIn(leaf);
    this.put(kind === "optional" ? "null" : kind === "map" ? "{}" : "[]");
  }

  private items({ key, value, leaves, repetition }: Collection, depth: number): void {
    this.put(key ? "{" : "[");
    for (let index = 0; index === 0 || this.cursorOf(leaves[0]).repetition === repetition; index++) {
      if (index > 0) this.put(",");
      this.value(value, this.depthUnder(key ? this.key(key) : String(index), depth));
      checkRowLength(this.out.length - this.rowStart);
    }
    this.put(key ? "}" : "]");
  }

  /** Writes the key of a map as a member's name, which must be a string, and gives that name. */
  private key(nesting: Nesting): string {
    const start = this.out.length;
    this.value(nesting, OFF_PATH);
    const json = decode(this.out.since(start));
    const name: string = json.startsWith('"') ? JSON.parse(json) : json;
    this.out.length = start;
    this.put(`${JSON.stringify(name)}:`);
    return name;
  }

  /** The depth of the member `name`. A name in another letter case is on the path only until a value has been found. */
  private depthUnder(name: string, depth: number): number {
    const wanted = depth === OFF_PATH ? undefined : this.path[depth];
    if (wanted?.length !== name.length) return OFF_PATH;
    return name === wanted || (!this.found && name.toLowerCase() === wanted.toLowerCase()) ? depth + 1 : OFF_PATH;
  }

  private cursorOf(leaf: Leaf | undefined): ColumnCursor {
    return this.cursors[leaf?.index ?? 0] as ColumnCursor;
  }

  /** Most pieces are a few ASCII characters, for which a loop is faster than the encoder. */
  private put(json: string): void {
    const { out } = this;
    out.reserve(json.length);
    const { buffer, length } = out;
    let at = 0;
    for (; at < json.length && json.charCodeAt(at) < 0x80; at++) buffer[length + at] = json.charCodeAt(at);
    out.length += at;
    if (at < json.length) out.write(json.slice(at));
  }
}
