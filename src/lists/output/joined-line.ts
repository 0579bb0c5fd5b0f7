// A shortcut for the lines of a join in CSV or TSV. The kernel writes each row's part of the line once, on any thread, so a
// line is its rows' parts one after another. It declines where a row has no part, and `JoinedColumns#rowOf` then runs.
import { ByteWriter, encode, QUOTE, type Span, spanOf } from "../bytes.js";
import type { Layout } from "../formats/layout.js";
import type { Joined, Partner } from "../jobs/join.js";
import { namesOf } from "./cells.js";
import type { JoinedColumns } from "./joined.js";
import { type LinePlan, planOf } from "./plan.js";
import { numberValue, textIn } from "./values.js";

type Columns = Pick<JoinedColumns<unknown, unknown>, "lists" | "shown" | "sumNames">;
type Merged = NonNullable<Partner<unknown>["merged"]>;

export class JoinedLines {
  readonly #columns: Columns;
  readonly #delimiter: string;
  /** For each list, the part of a row that has no partner in it. */
  readonly #blanks: readonly Span[];
  /** The parts of the last line that have totals. */
  readonly #merged = new ByteWriter();

  constructor(columns: Columns, delimiter: string) {
    this.#columns = columns;
    this.#delimiter = delimiter;
    this.#blanks = columns.shown.map(({ length }) => spanOf(encode(delimiter.repeat(length))));
  }

  /** How a list's parts are written: its cells that are shown, each after a delimiter unless it starts the line. */
  planFor(side: number, layout: Layout): LinePlan | undefined {
    const names = namesOf(layout);
    if (names === undefined || JSON.stringify(names) !== JSON.stringify(this.#columns.lists[side]?.names))
      return undefined;
    const shown = new Set(this.#columns.shown[side]);
    return planOf(layout, names, this.#delimiter, (column) => [
      shown.has(names[column] as string) ? ["cell", side + column > 0 ? this.#delimiter : ""] : ["skip", ""],
    ]);
  }

  /** It lasts until the next. */
  lineOf(joined: Joined<unknown>): Span[] | undefined {
    if (joined[0] === undefined) return undefined;
    const line = new Array<Span>(joined.length);
    this.#merged.length = 0;
    for (let side = 0; side < joined.length; side++) {
      const partner = joined[side];
      let part = partner === undefined ? this.#blanks[side] : partner.planned;
      if (part && partner?.merged) part = this.#withTotals(side, part, partner.merged);
      if (part === undefined) return undefined;
      line[side] = part;
    }
    return line;
  }

  /** As `JoinedColumns#differences`. The kernel writes two cells alike only if they are equal. */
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

  /** The part of a row that stands for all of its key. */
  #withTotals(side: number, part: Span, { sums, differing }: Merged): Span | undefined {
    const { lists, shown, sumNames } = this.#columns;
    const summed = sumNames[side] as readonly string[];
    // A total of the identifier's column, or of one that the list lacks, has no cell of its own.
    if (summed.some((name, index) => name === lists[side]?.urlName || (!shown[side]?.includes(name) && !Number.isNaN(sums[index]))))
      return undefined;
    const merged = this.#merged;
    const start = merged.length;
    let at = part.start + Math.sign(side);
    for (const name of shown[side] as readonly string[]) {
      if (at > part.start) merged.writeByte(this.#delimiter.charCodeAt(0));
      const end = this.#endOfCell(part, at);
      const index = summed.lastIndexOf(name);
      const total = index < 0 ? "" : textIn(numberValue(sums[index]));
      for (let digit = 0; digit < total.length; digit++) merged.writeByte(total.charCodeAt(digit));
      if (index < 0 && !differing.has(name)) merged.copy(part.view, at, end);
      at = end + 1;
    }
    return { view: merged.view, start, end: merged.length };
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
