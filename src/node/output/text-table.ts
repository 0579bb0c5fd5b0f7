// CSV or TSV whose rows wait on disk, since its columns are known only after the last row.
import { setImmediate } from "node:timers/promises";
import { ByteWriter, concat, decode, encode, LF } from "../../lists/bytes.js";
import { recordsOf } from "../../lists/formats/table-scanner.js";
import { readHeldLine } from "../../lists/output/held.js";
import type { Cells, Value, Writer } from "../../lists/output/values.js";
import type { Style } from "../../lists/style.js";
import type { Encoder } from "../sink.js";
import { Tape } from "../tape.js";
import { TemporaryFolder } from "../temporary.js";
import { type Heading, requireRoomFor } from "./held-table.js";

const OPEN_BRACKET = 0x5b;
const PIECE_BYTES = 256 * 1024;

/**
 * Takes two kinds of line: held lines (src/lists/output/held.ts), and "ready" lines, which the kernel has written in
 * the output's format and which lack only the columns that turn up later.
 */
export class TextTable implements Encoder {
  readonly #writer: Writer;
  readonly #style: Style;
  readonly #heading: Heading;
  /** The columns of the lines that are ready. */
  readonly #members: readonly string[];
  readonly #names: Set<string>;
  readonly #folder = new TemporaryFolder();
  #tape: Tape | undefined;

  constructor(writer: Writer, style: Style, heading: Heading, members: readonly string[] = []) {
    this.#writer = writer;
    this.#style = style;
    this.#heading = heading;
    this.#members = members;
    this.#names = new Set(heading.names);
  }

  write(lines: Uint8Array): Uint8Array[] {
    for (const held of this.#heldIn(lines)) {
      for (const name of "names" in held ? held.names : this.#members) this.#names.add(name);
      requireRoomFor(this.#names.size);
    }
    this.#tape ??= new Tape(this.#folder.next());
    this.#tape.frame.write(lines);
    this.#tape.endFrameIfFull();
    return [];
  }

  async *end(): AsyncGenerator<Uint8Array> {
    const { last } = this.#heading;
    const { start, lineEnd } = this.#style;
    const found = this.#names.size === 0 ? ["url"] : [...this.#names];
    const names = last === undefined ? found : [...found.filter((name) => name !== last), last];
    yield concat([start, encode(this.#writer.header?.(names) + lineEnd)]);
    const piece = new ByteWriter();
    for (const lines of this.#linesUnder(names)) {
      piece.write(lines);
      if (piece.length < PIECE_BYTES) continue;
      yield piece.bytes;
      piece.length = 0;
      // Gives the event loop a turn, so that a signal such as Ctrl-C is handled.
      await setImmediate();
    }
    yield piece.bytes;
  }

  dispose(): void {
    this.#tape?.close();
    this.#folder.remove();
  }

  *#linesUnder(names: readonly string[]): Generator<string | Uint8Array> {
    const { lineEnd } = this.#style;
    const members = this.#members;
    const delimiter = this.#writer.delimiter as string;
    const places = new Map(names.map((name, place) => [name, place]));
    const isInOrder = members.every((name, place) => name === names[place]);
    const ending = delimiter.repeat(Math.max(0, names.length - members.length)) + lineEnd;
    const lineOf = (cells: Cells): string => {
      const values = new Array<Value>(names.length).fill(null);
      for (const [index, name] of cells.names.entries())
        values[places.get(name) as number] = cells.values[index] ?? null;
      return this.#writer.line({ names, values }) + lineEnd;
    };
    for (const frame of this.#tape?.read() ?? []) {
      for (const held of this.#heldIn(frame.bytes)) {
        if ("names" in held) yield lineOf(held);
        else if (isInOrder && ending === "\n") yield held;
        else if (isInOrder) for (const line of decode(held.subarray(0, -1)).split("\n")) yield line + ending;
        else
          for (const { cells } of recordsOf(held, delimiter.charCodeAt(0), true))
            yield lineOf({ names: members, values: cells });
      }
    }
  }

  /** The cells of each held line, and between them each run of lines that are ready. */
  *#heldIn({ buffer, byteOffset, length }: Uint8Array): Generator<Cells | Uint8Array> {
    const lines = Buffer.from(buffer, byteOffset, length);
    for (let start = 0, end = 0; start < length; start = end) {
      const isHeld = lines[start] === OPEN_BRACKET;
      end = (isHeld ? lines.indexOf(LF, start) : lines.indexOf("\n[", start)) + 1 || length;
      yield isHeld ? readHeldLine(lines.toString("utf8", start, end), this.#heading.names) : lines.subarray(start, end);
    }
  }
}
