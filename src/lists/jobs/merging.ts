import type { Batch } from "../batch.js";
import { LINE, OWN } from "../batch-fields.js";
import { compareBytes, decode, NO_BYTES } from "../bytes.js";
import type { RowContext } from "../context.js";
import { Kept, type Spelling } from "../keys/merges.js";
import { Numbers, Texts } from "../keys/stores.js";
import { type Origin, Row } from "../row.js";

/**
 * The row that another was merged into, and why.
 *
 * @example
 * const merges: Merge[] = [];
 * await dedupe("examples/export.csv", { write() {} }, { rules: crawl, onMerge: (_, merge) => merges.push(merge) });
 * [merges[1].into.line, merges[1].rules]; // => [7, ["sort-query", "drop-tracking-params"]]
 */
export interface Merge {
  into: Mention;
  /** The names of the rules and steps that made the two equal; or `identical`, or `seen`. */
  rules: string[];
}

/** Names a row. */
export type Mention = Pick<Row, "file" | "line" | "column" | "url">;

/** A kept row, recalled. */
interface Holder {
  readonly mention: Mention;
  readonly kept: Kept;
}

/** A row this long is worked out once and remembered, up to this much of them, so that cost stays linear. */
const LONG_BYTES = 512;
const MAX_REMEMBERED_BYTES = 32 * 1024 * 1024;

/** Remembers the row that holds each place in the output, to account for those that are merged into it. */
export class Holders {
  readonly #context: RowContext;
  readonly #hasLines: boolean;
  readonly #origins: Origin[] = [];
  readonly #originIndices = new Numbers();
  readonly #lines = new Numbers();
  /** The record, unless its identifier is the key. */
  readonly #records = new Texts();
  readonly #remembered = new Map<number, Holder>();
  #rememberedBytes = 0;

  /** Without `hasLines`, no one asks where a row stood. */
  constructor(context: RowContext, hasLines: boolean) {
    this.#context = context;
    this.#hasLines = hasLines;
  }

  get byteLength(): number {
    return this.#originIndices.byteLength + this.#lines.byteLength + this.#records.byteLength;
  }

  set(place: number, batch: Batch, index: number): void {
    if (this.#origins.at(-1) !== batch.origin) this.#origins.push(batch.origin);
    if (this.#origins.length > 1) this.#originIndices.set(place, this.#origins.length - 1);
    if (this.#remembered.size > 0) this.#remembered.delete(place);
    // In other formats the record tells in which column, and on which of its lines, the identifier stands.
    const isKeyEnough = batch.has(index, OWN) && (!this.#hasLines || batch.origin.layout.kind === "lines");
    if (!isKeyEnough) this.#records.set(place, batch.recordAt(index));
    else if (this.#records.has(place)) this.#records.set(place, NO_BYTES);
    if (this.#hasLines) this.#lines.set(place, batch.firstLine + batch.field(index, LINE));
  }

  /** Whether a row is plainly the same text as a holder, which is the usual case and needs no `Row`. */
  isRepeat(place: number, batch: Batch, index: number): boolean {
    const record = this.#records.get(place);
    return record?.length ? compareBytes(record, batch.recordAt(index)) === 0 : batch.has(index, OWN);
  }

  /** The holder of a place, and the rules that gave it and another row this key. */
  mergeOf(place: number, row: Row, key: Uint8Array): Merge {
    const { kept, mention } = this.#remembered.get(place) ?? this.#recall(place, key);
    return { into: mention, rules: kept.rulesFor(this.#spellingOf(row)) };
  }

  #spellingOf(row: Row): Spelling {
    return { input: this.#context.inputOf(row.url), options: this.#context.optionsOf(row) };
  }

  #recall(place: number, key: Uint8Array): Holder {
    const origin = this.#origins[this.#originIndices.get(place)] as Origin;
    const [record, line] = [this.#records.get(place), this.#lines.get(place)];
    const row = record?.length ? Row.read(origin, record, line, 1) : null;
    const url = row?.url ?? decode(key);
    const kept = new Kept(row ? this.#spellingOf(row) : { input: url, options: this.#context.options });
    const holder = { kept, mention: { file: origin.file, line: row?.line ?? line, column: row?.column ?? 1, url } };
    const length = record?.length || key.length;
    if (length < LONG_BYTES) return holder;
    this.#rememberedBytes += length;
    if (this.#rememberedBytes > MAX_REMEMBERED_BYTES) {
      this.#remembered.clear();
      this.#rememberedBytes = length;
    }
    this.#remembered.set(place, holder);
    return holder;
  }
}
