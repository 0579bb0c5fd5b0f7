// A shortcut for the lines of a join in CSV or TSV. On any thread, the kernel writes each row's "part": its cells as
// they will appear in the output. A line is then its rows' parts in turn. If a row has no part, `JoinedColumns#rowOf`
// runs.
import { type ByteWriter, bytesIn, QUOTE, type Span } from "../bytes.js";
import type { Layout } from "../formats/layout.js";
import { recordsOf } from "../formats/table-scanner.js";
import type { Joined, Partner } from "../jobs/join.js";
import type { LineToWrite } from "../writer.js";
import { namesOf } from "./cells.js";
import type { JoinedColumns, JoinedList } from "./joined.js";
import { type LinePlan, planOf } from "./plan.js";
import { type Cells, numberValue, textIn } from "./values.js";

type Columns = Pick<JoinedColumns<unknown, unknown>, "lists" | "shown" | "sumNames">;
type Merged = NonNullable<Partner<unknown>["merged"]>;

export class JoinedLines {
  readonly #columns: Columns;
  readonly #delimiter: string;
  /** For each list, the empty cells to write when a row has no partner in that list. */
  readonly #blanks: readonly string[];
  #joined: Joined<unknown> = [];

  constructor(columns: Columns, delimiter: string) {
    this.#columns = columns;
    this.#delimiter = delimiter;
    this.#blanks = columns.shown.map(({ length }) => delimiter.repeat(length));
  }

  /**
   * The kernel's plan for a list's parts: the cells that are shown, each after a delimiter unless it starts the line.
   */
  planFor(side: number, layout: Layout): LinePlan | undefined {
    const names = namesOf(layout);
    const list = this.#columns.lists[side] as JoinedList;
    if (names === undefined || JSON.stringify(names) !== JSON.stringify(list.names)) return undefined;
    // If the identifier's own column is summed, the general code must fill it in from the record.
    if (this.#columns.sumNames[side]?.includes(list.urlName)) return undefined;
    const shown = new Set(this.#columns.shown[side]);
    return planOf(layout, names, this.#delimiter, (column) => [
      shown.has(names[column] as string) ? ["cell", side + column > 0 ? this.#delimiter : ""] : ["skip", ""],
    ]);
  }

  /** Undefined if a row has no part. Otherwise the line must be written before the next is asked for. */
  lineOf(joined: Joined<unknown>): LineToWrite {
    for (let side = 0; side < joined.length; side++) {
      const partner = joined[side];
      if (partner === undefined ? side === 0 : !this.#hasPart(side, partner)) return undefined;
    }
    this.#joined = joined;
    return this.#write;
  }

  /** Splits a part back into cells, for a line that the general code must make. */
  cellsIn(side: number, part: Span): Cells {
    const [record] = recordsOf(bytesIn(part), this.#delimiter.charCodeAt(0), true);
    return { names: this.#columns.shown[side] as string[], values: record?.cells.slice(Math.sign(side)) ?? [] };
  }

  /** A shortcut of `JoinedColumns#differences`. It compares bytes, since the kernel writes only equal cells alike. */
  differences(side: number, { planned: a }: Partner<unknown>, { planned: b }: Partner<unknown>): string[] | undefined {
    if (a === undefined || b === undefined) return undefined;
    const { lists, shown, sumNames } = this.#columns;
    let inA = a.start + Math.sign(side);
    let inB = b.start + Math.sign(side);
    return shown[side]?.filter((name) => {
      const length = this.#endOfCell(a, inA) - inA;
      const otherLength = this.#endOfCell(b, inB) - inB;
      let isSame = length === otherLength;
      for (let at = 0; at < length && isSame; at++) isSame = a.view.getUint8(inA + at) === b.view.getUint8(inB + at);
      inA += length + 1;
      inB += otherLength + 1;
      return !isSame && name !== lists[side]?.urlName && !sumNames[side]?.includes(name);
    });
  }

  #hasPart(side: number, { planned, merged }: Partner<unknown>): boolean {
    if (planned === undefined || merged === undefined) return planned !== undefined;
    const { shown, sumNames } = this.#columns;
    // A total of a column that the list lacks has no cell to go in.
    return (sumNames[side] as string[]).every(
      (name, index) => Number.isNaN(merged.sums[index]) || shown[side]?.includes(name),
    );
  }

  readonly #write = (line: ByteWriter): void => {
    const joined = this.#joined;
    for (let side = 0; side < joined.length; side++) {
      const partner = joined[side];
      const part = partner?.planned;
      if (part === undefined) line.writeAscii(this.#blanks[side] as string);
      else if (partner?.merged) this.#writeMerged(side, part, partner.merged, line);
      else line.copy(part.view, part.start, part.end);
    }
  };

  /**
   * Writes the part of a row that `sum` has merged: totals go in the summed columns, and cells that differed are left
   * empty.
   */
  #writeMerged(side: number, part: Span, { sums, differing }: Merged, line: ByteWriter): void {
    const { shown, sumNames } = this.#columns;
    let at = part.start + Math.sign(side);
    for (const name of shown[side] as string[]) {
      if (at > part.start) line.writeAscii(this.#delimiter);
      const end = this.#endOfCell(part, at);
      const index = (sumNames[side] as string[]).indexOf(name);
      if (index >= 0) line.writeAscii(textIn(numberValue(sums[index])));
      else if (!differing.has(name)) line.copy(part.view, at, end);
      at = end + 1;
    }
  }

  /** In a part, a cell that holds a quote is in quotes, so the delimiters between cells follow an even count of them. */
  #endOfCell({ view, end }: Span, start: number): number {
    const delimiter = this.#delimiter.charCodeAt(0);
    let isInQuotes = false;
    for (let at = start; at < end; at++) {
      const byte = view.getUint8(at);
      if (byte === delimiter && !isInQuotes) return at;
      if (byte === QUOTE) isInQuotes = !isInQuotes;
    }
    return end;
  }
}
