import type { FindOptions } from "../../find/links/find.js";
import { Locator, type Place } from "../../find/links/locator.js";
import { Decoded, type Escaping } from "../../find/values/decoded.js";
import { linksInValue } from "../../find/values/links.js";
import { Pending } from "../../find/values/pending.js";
import { type DocumentFault, type DocumentLink, type LinkStream, TOO_LONG } from "../../find/values/stream.js";
import { encode } from "../../lists/bytes.js";
import { bestShape, CSV_DELIMITERS, delimitersAreData } from "../../lists/formats/table-layout.js";
import { NO_DELIMITER, TableScanner } from "../../lists/formats/table-scanner.js";
import type { Input } from "../../lists/input/input.js";

/** RFC 4180 §2 */
const DOUBLED_QUOTES: Escaping = { pattern: /""/g, decode: () => '"' };

/** The delimiter of CSV, as the list commands find it. */
export async function delimiterOf(input: Input): Promise<number> {
  const shape = await bestShape(input, CSV_DELIMITERS, {});
  const isSingle = shape.width === 1 || delimitersAreData(shape, true);
  return isSingle ? NO_DELIMITER : shape.delimiter.charCodeAt(0);
}

/** The links in the cells of CSV or TSV, a chunk at a time. */
export class TableStream implements LinkStream {
  fault: (DocumentFault & Place) | undefined;
  readonly #options: FindOptions;
  readonly #delimiter: number;
  readonly #pending = new Pending();
  readonly #locator = new Locator();
  /** The number of the current cell in its record. */
  #column = 1;
  /** How many cells the last record had, and how many consecutive records have had that many. */
  #width = 0;
  #agreeing = 0;

  constructor(options: FindOptions, delimiter: number) {
    this.#options = options;
    this.#delimiter = delimiter;
  }

  write(chunk: string): DocumentLink[] {
    this.#locator.add(chunk);
    return this.#pending.add(chunk) ? this.#read(false) : [];
  }

  end(isCut: boolean): DocumentLink[] {
    if (this.fault !== undefined) return [];
    const links = this.#read(!isCut);
    if (this.#pending.text !== "") this.#fail("the table is cut off, or a quote opens in this cell and does not close");
    return links;
  }

  #read(isLast: boolean): DocumentLink[] {
    const { text, start: offset } = this.#pending;
    // The scanner looks only at ASCII. With one byte for each UTF-16 unit, its indices are those of the text.
    const scanner = new TableScanner(encode(text.replace(/[^\0-\x7F]/g, "x")), this.#delimiter, isLast);
    const links: DocumentLink[] = [];
    let passed = 0;
    let isShort = false;
    while (scanner.index < text.length) {
      const ending = scanner.next();
      if (ending === "short" || scanner.isStray) break;
      const { start, end, isQuoted } = scanner;
      // A last row without a line end may be whole. It counts as cut off only if it has fewer cells than the rows
      // above.
      isShort = end === text.length && this.#agreeing > 1 && this.#column < this.#width && !isQuoted;
      if (isShort) break;
      const cell = isQuoted
        ? new Decoded(text.slice(start + 1, end - 1), offset + start + 1, DOUBLED_QUOTES)
        : new Decoded(text.slice(start, end), offset + start);
      for (const link of linksInValue(cell.text, this.#options)) {
        const source = cell.source(link.start, link.end);
        const { line, column } = this.#locator.moveTo(source.start);
        links.push({ line, column, text: source.text, href: link.href });
      }
      passed = scanner.index;
      if (ending === "delimiter") this.#column++;
      else this.#endRecord();
    }
    this.#pending.pass(passed);
    const place = this.#locator.moveTo(this.#pending.start);
    if (isShort) this.#fail("the table is cut off: its last row lacks cells and a line end");
    if (scanner.isStray)
      this.#fail("a quote opens this cell and does not close it; it may have swallowed the next rows");
    if (this.#pending.isTooLong) this.fault ??= { ...TOO_LONG, ...place };
    return links;
  }

  #endRecord(): void {
    this.#agreeing = this.#column === this.#width ? this.#agreeing + 1 : 1;
    this.#width = this.#column;
    this.#column = 1;
  }

  #fail(message: string): void {
    this.fault ??= { code: "damaged", message, ...this.#locator.moveTo(this.#pending.start) };
  }
}
