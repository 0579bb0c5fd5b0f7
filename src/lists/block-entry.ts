// The rows of a block as jobs see them.
import { Block } from "./block.js";
import {
  BLANK,
  DIRECTIVE,
  INVALID,
  KEYED,
  KNOWN,
  LOCATED,
  MAX_RANK,
  OWN,
  PASSIVE,
  PLANNED,
  UNMET,
} from "./block-layout.js";
import { ByteWriter, decode, type Span, type SpanReader } from "./bytes.js";
import type { RowProblem } from "./context.js";
import type { Entry, Shelf } from "./jobs/job.js";
import type { Keyer, Spelling } from "./keys/keyer.js";
import { Numbers, Texts } from "./keys/stores.js";
import type { Origin, Row } from "./row.js";

/** A block with fewer rows, such as the single row of a `BlockShelf`, is not worth decoding as a whole. */
const MANY_ROWS = 16;

/** A cursor over the rows of a block. It reads the block's columns, and makes a `Row` only when `record` is read. */
export class BlockEntry implements Entry<Row> {
  readonly block: Block;
  index = 0;
  /** Undefined for a job that needs no keys. */
  readonly #keyer: Keyer | undefined;
  #row: Row | null | undefined;
  #keyText: string | undefined;
  #planned: { view: DataView; start: number; end: number } | undefined;
  #spanText: SpanReader | undefined;
  readonly #isFleeting: boolean;

  /**
   * `isFleeting` promises that nobody keeps a row. A row's text can then be sliced from the block's, which is faster.
   */
  constructor(block: Block, keyer: Keyer | undefined, isFleeting = false) {
    this.block = block;
    this.#keyer = keyer;
    this.#isFleeting = isFleeting;
  }

  /** Moves to a record that is known to be a row. */
  at(index: number): this {
    this.index = index;
    this.#row = undefined;
    this.#keyText = undefined;
    return this;
  }

  /** Moves to a record. False if the record is blank, and so is not a row. */
  moveTo(index: number): boolean {
    this.at(index);
    if (this.#keyer === undefined && !this.block.has(index, BLANK | KEYED) && this.record === null)
      this.block.flags[index] = BLANK;
    return !this.block.has(index, BLANK);
  }

  get record(): Row {
    const { block, index } = this;
    // A job with a keyer asks for few whole rows, so decoding the entire block would be wasted.
    const isSliced = this.#isFleeting && this.#keyer === undefined && !block.origin.syntax.binary;
    this.#row ??= isSliced
      ? block.rowAt(index, block.buffer, this.#textOf(block.starts, block.ends))
      : block.lastingRowAt(index);
    return this.#row as Row;
  }

  get kind(): Entry<Row>["kind"] {
    if (this.block.has(this.index, INVALID)) return "invalid";
    return this.block.has(this.index, PASSIVE | BLANK) ? "passive" : "valid";
  }

  get isDirective(): boolean {
    return this.block.has(this.index, DIRECTIVE);
  }

  get order(): number {
    return this.block.orders[this.index] as number;
  }

  get url(): string {
    return this.isOwnKey ? this.keyText : this.record.url;
  }

  get spelling(): Spelling {
    return (this.#keyer as Keyer).spellingOf(this.isOwnKey ? this.keyText : this.record);
  }

  get key(): Uint8Array {
    return this.block.keyAt(this.index);
  }

  get keyText(): string {
    this.#keyText ??= this.#textOf(this.block.keyStarts, this.block.keyEnds);
    return this.#keyText;
  }

  /** The text of the current row's span, given the columns that hold where such spans start and end. */
  #textOf(starts: Uint32Array, ends: Uint32Array): string {
    const { block, index } = this;
    if (block.count < MANY_ROWS) return decode(block.buffer.subarray(starts[index], ends[index]));
    this.#spanText ??= block.spanReader();
    return this.#spanText(starts[index] as number, ends[index] as number);
  }

  get planned(): Span | undefined {
    const { block, index } = this;
    if (!block.has(index, PLANNED)) return undefined;
    this.#planned ??= { view: block.view, start: 0, end: 0 };
    const span = this.#planned;
    span.view = block.view;
    span.start = block.plannedStarts[index] as number;
    span.end = block.plannedEnds[index] as number;
    return span;
  }

  get problem(): RowProblem {
    return (this.#keyer as Keyer).problemOf(this.record);
  }

  get origin(): Origin {
    return this.block.origin;
  }

  get isOwnKey(): boolean {
    return this.block.has(this.index, OWN);
  }

  get group(): number {
    return this.block.groups[this.index] as number;
  }

  get rank(): number {
    return (this.block.ranks[this.index] as number) & MAX_RANK;
  }

  get isKnown(): boolean {
    return ((this.block.ranks[this.index] as number) & KNOWN) !== 0;
  }

  get side(): number {
    return this.block.side;
  }

  get absentColumns(): readonly (string | number)[] {
    return this.block.absentColumns;
  }

  figureAt(column: number): number {
    return this.block.figures[column]?.[this.index] as number;
  }

  get meetsConditions(): boolean {
    return !this.block.has(this.index, UNMET);
  }

  get unmetCondition(): string {
    return (this.#keyer as Keyer).unmetCondition(this.keyText, this.record);
  }
}

// A packed row consists of these fields, its figures, its record, and its key unless the key lies within the record.
const ORDER = 0;
const LINE = 8;
const FLAGS = 16;
const FIGURE_COUNT = 18;
const INDENT = 20;
const RECORD_LENGTH = 24;
/** From the start of the record. */
const KEY_OFFSET = 28;
const KEY_LENGTH = 32;
const FIGURES = 36;

/** Writes a row as bytes that `unpackRows` can load into another block. Its group and rank are not kept. */
export function packRow(block: Block, index: number, packed: ByteWriter): void {
  const start = block.starts[index] as number;
  const end = block.ends[index] as number;
  const keyStart = block.has(index, KEYED) ? (block.keyStarts[index] as number) : start;
  const keyEnd = block.has(index, KEYED) ? (block.keyEnds[index] as number) : start;
  const isKeyInside = keyStart >= start && keyEnd <= end;
  const { figures } = block;
  packed.reserve(FIGURES + 8 * figures.length);
  const { view, length: at } = packed;
  view.setFloat64(at + ORDER, block.orders[index] as number);
  view.setFloat64(at + LINE, block.lines[index] as number);
  view.setUint16(at + FIGURE_COUNT, figures.length);
  view.setUint16(at + FLAGS, (block.flags[index] as number) & ~(LOCATED | PLANNED));
  view.setUint32(at + INDENT, block.indents[index] as number);
  view.setUint32(at + RECORD_LENGTH, end - start);
  view.setUint32(at + KEY_OFFSET, (isKeyInside ? keyStart : end) - start);
  view.setUint32(at + KEY_LENGTH, keyEnd - keyStart);
  for (let column = 0; column < figures.length; column++)
    view.setFloat64(at + FIGURES + 8 * column, figures[column]?.[index] as number);
  packed.length += FIGURES + 8 * figures.length;
  packed.copy(block.view, start, end);
  if (!isKeyInside) packed.copy(block.view, keyStart, keyEnd);
}

/** Fills in the columns of a block whose bytes are rows that `packRow` wrote. */
export function unpackRows(block: Block): void {
  const { view } = block;
  for (let at = 0; at < block.length; ) {
    const figureCount = view.getUint16(at + FIGURE_COUNT);
    const start = at + FIGURES + 8 * figureCount;
    const end = start + view.getUint32(at + RECORD_LENGTH);
    const keyStart = start + view.getUint32(at + KEY_OFFSET);
    const keyEnd = keyStart + view.getUint32(at + KEY_LENGTH);
    const index = block.add(start, end, view.getFloat64(at + LINE), view.getUint32(at + INDENT));
    block.orders[index] = view.getFloat64(at + ORDER);
    for (let column = 0; column < figureCount; column++)
      block.setFigure(index, column, view.getFloat64(at + FIGURES + 8 * column));
    block.flags[index] = view.getUint16(at + FLAGS);
    block.keyStarts[index] = keyStart;
    block.keyEnds[index] = keyEnd;
    at = Math.max(end, keyEnd);
  }
  block.recordsEnd = block.length;
}

/** Keeps rows packed, outside the JavaScript heap. */
export class BlockShelf implements Shelf<Row> {
  readonly #keyer: Keyer | undefined;
  readonly #rows = new Texts();
  readonly #origins: Origin[] = [];
  readonly #originIndices = new Numbers();
  readonly #packed = new ByteWriter();
  #entry: BlockEntry | undefined;

  constructor(keyer: Keyer | undefined) {
    this.#keyer = keyer;
  }

  get byteLength(): number {
    return this.#rows.byteLength + this.#originIndices.byteLength;
  }

  put(place: number, { block, index }: BlockEntry): void {
    if (this.#origins.at(-1) !== block.origin) this.#origins.push(block.origin);
    if (this.#origins.length > 1) this.#originIndices.set(place, this.#origins.length - 1);
    this.#packed.length = 0;
    packRow(block, index, this.#packed);
    this.#rows.copy(place, { view: this.#packed.view, start: 0, end: this.#packed.length });
  }

  get(place: number): BlockEntry | undefined {
    const packed = this.#rows.spanAt(place);
    if (packed === undefined) return undefined;
    this.#entry ??= new BlockEntry(new Block(), this.#keyer);
    const { block } = this.#entry;
    block.clear();
    block.origin = this.#origins[this.#originIndices.get(place)] as Origin;
    block.copy(packed.view, packed.start, packed.end);
    unpackRows(block);
    this.#entry.moveTo(0);
    return this.#entry;
  }
}
