import { BLOCK_BYTES, type Block } from "../lists/block.js";
import { ByteWriter, encode, NO_BYTES } from "../lists/bytes.js";
import type { List } from "../lists/list.js";
import { hasLayout, headerOf, requireSameLayout } from "../lists/one-table.js";
import type { Conversion } from "../lists/output/conversion.js";
import type { LinePlan } from "../lists/output/plan.js";
import { headingOf, PLAIN_STYLE, type Style } from "../lists/style.js";
import { type LineToWrite, type Output, type RowWriter, writeLine } from "../lists/writer.js";
import { styleOf } from "./in-place.js";
import { type SharedOutput, writeShared } from "./pass.js";
import { encodedSink, type Sink, type Target } from "./sink.js";
import { openTarget } from "./target.js";

/** A block's output is often a little longer than the block, and is best written in one piece. */
const FULL_BYTES = 2 * BLOCK_BYTES;

export interface OutletOptions {
  /** Whatever in the output could steer a terminal is escaped already, and it may be coloured. */
  isShown?: boolean | undefined;
  beforeWrite?: (() => void) | undefined;
  mayAddThread?: (() => boolean) | undefined;
}

/** The output of a job on its way to the target, under the header and with the line ends of the first list. */
export class Outlet implements Output {
  keptRows = 0;
  /** How many lines have been taken, besides the header. */
  written = 0;
  lineEnd = PLAIN_STYLE.lineEnd;
  /** No row reaches the target before the last has been taken. */
  holdsBack = false;
  readonly #target: Target;
  readonly #inputs: readonly string[];
  readonly #writer: RowWriter;
  readonly #beforeWrite: OutletOptions["beforeWrite"];
  readonly #mayAddThread: OutletOptions["mayAddThread"];
  readonly #lines = new ByteWriter();
  #sink: Sink;
  #first: List | undefined;
  #style: Style = PLAIN_STYLE;
  /** What goes above the rows, until it has been written. */
  #heading = NO_BYTES;
  /** The conversion to the output's format, until `#begin` has made its heading or its encoder. */
  #pending: Conversion | undefined;

  constructor(
    target: Target,
    inputs: readonly string[],
    writer: RowWriter,
    { isShown = false, beforeWrite, mayAddThread }: OutletOptions,
  ) {
    this.#target = target;
    this.#inputs = inputs;
    this.#writer = writer;
    this.#sink = openTarget(target, inputs, writer, isShown);
    this.#beforeWrite = beforeWrite;
    this.#mayAddThread = mayAddThread;
    this.#pending = writer.conversion;
  }

  get isFull(): boolean {
    return this.#lines.length >= FULL_BYTES;
  }

  /**
   * The first list sets the output's header and style. Throws for a later list whose rows do not fit under that header.
   * `replaced` is the input that the target replaces.
   */
  admit(list: List, replaced: List | undefined): void {
    const { echoes, conversion } = this.#writer;
    if (conversion ? list.isEmpty : !echoes || !hasLayout(list)) return;
    if (this.#first === undefined) this.#follow(list, replaced);
    else if (echoes) requireSameLayout(list, this.#first, this.#writer);
  }

  #follow(list: List, replaced: List | undefined): void {
    const writer = this.#writer;
    const header = writer.echoes ? headerOf(list, writer) : undefined;
    const conversion = writer.conversionOf(list.origin);
    this.#first = list;
    if (conversion === undefined && list.origin.layout.kind !== "packed") {
      this.#pending = undefined;
      this.#style = styleOf(this.#target, replaced ?? list, replaced ? "all" : "separator");
      this.#heading = headingOf(this.#style, header);
    } else if (conversion?.writer?.header) {
      this.#style = styleOf(this.#target, list, "none");
    }
    if (this.#pending) this.holdsBack = this.#isEncoded(this.#pending);
    this.lineEnd = this.holdsBack ? PLAIN_STYLE.lineEnd : this.#style.lineEnd;
  }

  /** How the kernel writes the lines of a list that has been admitted. */
  planFor({ origin }: List): LinePlan | undefined {
    if (!this.holdsBack) return this.#writer.planFor(origin, undefined);
    const members = this.#members;
    return members && origin.layout.kind === "json" ? this.#writer.planFor(origin, members) : undefined;
  }

  /**
   * The names of the members in the first list's first objects, if they can be column names as they are. The kernel's
   * plan expects these members, since most later objects have the same.
   */
  get #members(): readonly string[] | undefined {
    const names = this.#first?.origin.layout.kind === "json" ? this.#first.names : undefined;
    return names?.length && names.every((name) => name !== "" && name.isWellFormed()) ? names : undefined;
  }

  /** The names of the output's columns. Undefined if they are known only after all rows have been seen. */
  #header(conversion: Conversion): readonly string[] | undefined {
    const { columns, echoes, hasLateColumns } = this.#writer;
    if (hasLateColumns) return undefined;
    return columns ?? conversion.headerOf(echoes ? this.#first?.origin.layout : undefined);
  }

  #isEncoded(conversion: Conversion): boolean {
    return conversion.format === "sitemap" || conversion.holds(this.#header(conversion));
  }

  /**
   * Makes the heading or the encoder of a converted output. It is called late, so that a job can name its columns
   * first.
   */
  #begin(): void {
    const conversion = this.#pending;
    if (conversion === undefined) return;
    this.#pending = undefined;
    const { echoes, settings, base } = this.#writer;
    const header = this.#header(conversion);
    const first = echoes ? this.#first : undefined;
    this.holdsBack = this.#isEncoded(conversion);
    if (this.holdsBack) {
      const heading = { names: header ?? [], last: settings.addColumn, isMade: settings.columns !== undefined };
      const members = this.#members;
      const options = { heading, members, style: this.#style, first, target: this.#target, inputs: this.#inputs, base };
      this.#sink = encodedSink(this.#sink, async () =>
        (await import("./output/encoders.js")).encoderOf(conversion, options, this.#mayAddThread?.()),
      );
    } else if (header && conversion.writer?.header && (first || !echoes)) {
      this.#heading = headingOf(this.#style, encode(conversion.writer.header(header)));
    }
  }

  copy(source: DataView, start: number, end: number): void {
    this.#lines.copy(source, start, end);
    this.#endLine();
  }

  write(line: LineToWrite): void {
    if (line === undefined) return;
    writeLine(this.#lines, line);
    this.#endLine();
  }

  async flush(): Promise<void> {
    const { bytes } = this.#lines;
    // The buffer is emptied first, so that a failed write is not repeated by a later flush.
    this.#lines.length = 0;
    await this.#send(bytes);
  }

  /** Counts the gathered lines of a block, and writes them unless another thread has done so. */
  async takeBlock(block: Block): Promise<void> {
    this.keptRows += block.keptRows;
    this.written += block.outLines;
    await this.#send(block.output);
  }

  /** Lets any thread write from here on, if the target allows that. */
  async share(): Promise<SharedOutput | undefined> {
    if (this.#first) this.#begin();
    if (this.#pending) return undefined;
    if (this.#sink.shared) await this.flush();
    return this.#sink.shared;
  }

  /** Writes what is left, and puts an output file in place. */
  async close(): Promise<void> {
    this.#begin();
    await this.flush();
    await this.#sink.close();
  }

  dispose(): void {
    this.#sink.dispose();
  }

  #endLine(): void {
    this.#lines.writeAscii(this.lineEnd);
    this.written++;
  }

  async #send(lines: Uint8Array): Promise<void> {
    if (lines.length > 0) this.#begin();
    const pieces = [this.#heading, lines].filter(({ length }) => length > 0);
    this.#heading = NO_BYTES;
    for (const bytes of pieces) {
      this.#beforeWrite?.();
      if (this.#sink.shared) writeShared(this.#sink.shared, bytes);
      else await this.#sink.write(bytes);
    }
  }
}
