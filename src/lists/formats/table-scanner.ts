import { CR, decode, LF, QUOTE, TAB } from "../bytes.js";

const SPACE = 0x20;

/** For a table of one column, whose commas are all data. No byte has this value. */
export const NO_DELIMITER = -1;

/**
 * Walks the cells of CSV (RFC 4180) and TSV on bytes. It gives spans and decodes nothing, which makes it ten times as
 * fast as a parser that gives strings.
 */
export class TableScanner {
  /** Where the next cell starts. */
  index = 0;
  /** The span of the cell last passed. If `isQuoted`, the span includes the quotes but not the spaces around them. */
  start = 0;
  end = 0;
  /** The index of the delimiter or line end after that cell. */
  stop = 0;
  isQuoted = false;
  /**
   * The cell starts with a quote and spans lines, but text follows its closing quote. The opening quote was probably
   * data.
   */
  isStray = false;
  /** How many line breaks the cell holds. */
  lineBreaks = 0;
  readonly #bytes: Uint8Array;
  readonly #delimiter: number;
  readonly #isLast: boolean;
  /** The bytes as text, if each byte is one character. Slicing this text is five times as fast as decoding a cell. */
  readonly #ascii: string | undefined;

  /** Unless `isLast`, more bytes may follow. `text` is what the bytes decode to, if that is at hand. */
  constructor(bytes: Uint8Array, delimiter: number, isLast: boolean, text?: string) {
    this.#ascii = text?.length === bytes.length ? text : undefined;
    this.#bytes = bytes;
    this.#delimiter = delimiter;
    this.#isLast = isLast;
  }

  /** Passes a cell, and says what ends it. "short" means that the bytes ran out before it did. */
  next(): "delimiter" | "record" | "short" {
    const bytes = this.#bytes;
    const delimiter = this.#delimiter;
    const { length } = bytes;
    let index = this.index;
    this.start = index;
    this.isQuoted = this.isStray = false;
    this.lineBreaks = 0;
    const opening = this.#passSpaces(index);
    if (bytes[opening] === QUOTE) index = this.#passQuotes(opening);
    if (index < 0) return "short";
    const closing = index;
    let byte = 0;
    for (; index < length; index++) {
      byte = bytes[index] as number;
      if (byte === delimiter || (byte <= CR && (byte === LF || byte === CR))) break;
    }
    this.stop = index;
    this.end = this.isQuoted ? closing : index;
    this.index = Math.min(length, index + 1);
    if (index < length && byte === delimiter) return "delimiter";
    // A CR that comes last may be half of a CRLF.
    if (!this.#isLast && index + Number(byte === CR) >= length) return "short";
    if (byte === CR && bytes[index + 1] === LF) this.index++;
    return "record";
  }

  /** The text of the cell last passed. */
  get text(): string {
    const start = this.start + Number(this.isQuoted);
    const end = this.end - Number(this.isQuoted);
    const text = this.#ascii?.slice(start, end) ?? decode(this.#bytes.subarray(start, end));
    return this.isQuoted && text.includes('"') ? text.replaceAll('""', '"') : text;
  }

  /** People and some programs put spaces beside the quotes of CSV. RFC 4180 gives such a cell no other meaning. */
  #passSpaces(start: number): number {
    let index = start;
    while (this.#bytes[index] === SPACE && this.#delimiter !== TAB) index++;
    return index;
  }

  /** Passes a quoted cell, and returns the index at which to go on scanning, or -1 if more bytes are needed. */
  #passQuotes(opening: number): number {
    const bytes = this.#bytes;
    // Spreadsheets quote the cells of TSV, but most other programs write quotes as data. So a cell of TSV counts as
    // quoted only if it closes properly and does not hold both a tab and a line break, which would suggest swallowed
    // rows. A quote after a space may be data too, so it must close properly on the same line.
    const isTsv = this.#delimiter === TAB;
    const mayBeData = isTsv || opening > this.start;
    let lineBreaks = 0;
    let hasTab = false;
    for (let index = opening + 1; index < bytes.length; index++) {
      const byte = bytes[index] as number;
      if (byte > QUOTE) continue;
      if (byte === LF || (byte === CR && bytes[index + 1] !== LF)) lineBreaks++;
      hasTab ||= byte === TAB;
      if (mayBeData && (hasTab || !isTsv) && lineBreaks > 0) return this.start;
      if (byte !== QUOTE || bytes[++index] === QUOTE) continue;
      const next = bytes[this.#passSpaces(index)];
      if (next === undefined && !this.#isLast) return -1;
      this.isQuoted = next === undefined || next === this.#delimiter || next === LF || next === CR;
      if (mayBeData && !this.isQuoted) return this.start;
      this.start = opening;
      this.isStray = !this.isQuoted && lineBreaks > 0;
      this.lineBreaks = lineBreaks;
      return index;
    }
    return mayBeData && this.#isLast ? this.start : -1;
  }
}

/** A record that has been split into its cells. */
export interface TableRecord {
  readonly cells: string[];
  readonly hasQuotes: boolean;
  /** Its span without its line end, and where the next record starts. */
  readonly start: number;
  readonly end: number;
  readonly next: number;
  /** How many lines come before it, and how many it has. */
  readonly linesBefore: number;
  readonly lines: number;
}

/** The whole records at the start of a table. */
export function* recordsOf(bytes: Uint8Array, delimiter: number, isLast: boolean): Generator<TableRecord> {
  const scanner = new TableScanner(bytes, delimiter, isLast);
  for (let linesBefore = 0; scanner.index < bytes.length; ) {
    const start = scanner.index;
    const cells: string[] = [];
    let ending = "delimiter";
    let lines = 1;
    let hasQuotes = false;
    while (ending === "delimiter") {
      ending = scanner.next();
      if (ending === "short") return;
      cells.push(scanner.text);
      hasQuotes ||= scanner.isQuoted;
      lines += scanner.lineBreaks;
    }
    yield { cells, hasQuotes, start, end: scanner.stop, next: scanner.index, linesBefore, lines };
    linesBefore += lines;
  }
}
