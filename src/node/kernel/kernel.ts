import type { Batch } from "../../lists/batch.js";
import { FIELDS, HINTED } from "../../lists/batch-fields.js";
import { splitLines } from "../../lists/formats/lines.js";
import type { Gather } from "../../lists/jobs/output.js";
import type { Syntax } from "../../lists/row.js";
import type { Trigger } from "../../meaning/normalize/built-in.js";
import { NORMAL_ESCAPE, NORMAL_QUERY } from "../../meaning/normalize/shortcut.js";
import { asciiOf, type CharSet, URI_LITERALS } from "../../syntax/core/char-set.js";
import { MAX_SHORTCUT_LENGTH } from "../../syntax/core/limits.js";
import { NORMAL_HOST } from "../../syntax/host/domain.js";
import { escapeByte } from "../../syntax/percent/escape.js";
import { KernelMemory } from "./memory.js";

/** A set as the kernel's two look-ups by nibble want it. */
function classOf(set: CharSet): Uint8Array {
  const [member, bytes] = [new RegExp(`[${set}]`), new Uint8Array(16)];
  for (let code = 0; code < 128; code++)
    if (member.test(String.fromCharCode(code))) bytes[code & 15] = (bytes[code & 15] as number) | (1 << (code >> 4));
  return bytes;
}

/** The parts of the vector kernel that keep no state between batches. Each does what its namesake in lists/ does. */
export class Kernel {
  readonly #memory: KernelMemory;

  static create(): Kernel | undefined {
    const memory = KernelMemory.create();
    return memory && new Kernel(memory);
  }

  private constructor(memory: KernelMemory) {
    this.#memory = memory;
  }

  readonly splitLines: Syntax["split"] = (bytes, isLast, spans) => {
    if (isLast || bytes.length > MAX_SPLIT_BYTES) return splitLines(bytes, isLast, spans, HINTED);
    const memory = this.#memory;
    const [input, table] = memory.scratch(bytes.length, 4 * FIELDS * bytes.length);
    memory.write(input, bytes);
    const count = memory.exports.split(input, bytes.length, table);
    spans.adopt(memory.words(table, FIELDS * count).slice(), count);
    return memory.exports.splitEnd.value;
  };

  readonly gather: Gather = (sources, spans) => {
    const memory = this.#memory;
    const [size, count] = [sources.reduce((sum, { length }) => sum + length, 0), spans.length / 2];
    const [input, from, output, ends] = memory.scratch(size, spans.byteLength, size + count, 4 * count);
    sources.reduce((address, bytes) => {
      memory.write(address, bytes);
      return address + bytes.length;
    }, input);
    memory.write(from, spans);
    const length = memory.exports.gather(input, from, count, output, ends);
    return { bytes: memory.bytes(output, length), ends: memory.words(ends, count) };
  };

  /** Makes `sieve` take URLs in normal form in which this is not found. */
  setTrigger({ inPath = "", fragment, emptyQuery, unsortedQuery, params = [] }: Trigger): void {
    const memory = this.#memory;
    const { CLASSES, ESCAPES, NAMES, setConditions } = memory.exports;
    // A rule may match a name once it is decoded, so a name with "+" or an escape is declined.
    const sets = [
      NORMAL_HOST,
      asciiOf(URI_LITERALS.path, inPath),
      NORMAL_QUERY,
      asciiOf(NORMAL_QUERY, "&=+"),
      asciiOf(NORMAL_QUERY, "&"),
      URI_LITERALS.fragment,
    ];
    for (const [index, set] of sets.entries()) memory.write(CLASSES.value + 16 * index, classOf(set));

    const [escapes, isNormal] = [memory.bytes(ESCAPES.value, 1 << 16), new RegExp(NORMAL_ESCAPE)];
    for (let byte = 0; byte < 256; byte++) {
      const written = escapeByte(byte);
      escapes[written.charCodeAt(1) | (written.charCodeAt(2) << 8)] = Number(isNormal.test(written));
    }
    const names = memory.bytes(NAMES.value, 1 << 15).fill(0);
    for (const prefix of params) {
      const known = [...prefix.slice(0, 3)];
      const start = known.reduce((bits, character, index) => bits | ((character.charCodeAt(0) & 31) << (5 * index)), 0);
      for (let index = start; index < names.length; index += 1 << (5 * known.length)) names[index] = 1;
    }
    setConditions(
      MAX_SHORTCUT_LENGTH,
      !fragment,
      Boolean(emptyQuery || unsortedQuery || params.length > 0),
      Boolean(unsortedQuery),
    );
  }

  /** Flags the rows that are their own keys. It answers for over nine in ten of the web's URLs. */
  sieve({ bytes, table, count }: Batch): void {
    const memory = this.#memory;
    const [input, rows] = memory.scratch(bytes.length, table.byteLength);
    memory.write(input, bytes);
    memory.write(rows, table);
    memory.exports.sieve(input, rows, count);
    table.set(memory.words(rows, table.length));
  }
}

/** Room is set aside for a line in every byte, which is too much for the rare block that holds a huge line. */
const MAX_SPLIT_BYTES = 1 << 20;
