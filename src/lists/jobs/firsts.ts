import type { Batch } from "../batch.js";
import { LINE, OWN } from "../batch-fields.js";
import { decode } from "../bytes.js";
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
  into: { file: string; line: number; url: string };
  /** The names of the rules and steps that made the two equal, or `identical`. */
  rules: string[];
}

/** A first row this long is worked out once and remembered, up to this much of them, so that cost stays linear. */
const LONG_BYTES = 512;
const MAX_REMEMBERED_BYTES = 32 * 1024 * 1024;

/** Remembers the first row of each group, to account for those that follow it. */
export class Firsts {
  readonly #context: RowContext;
  readonly #hasPlaces: boolean;
  /** Each file, with the first group that it began. */
  readonly #origins: { group: number; origin: Origin }[] = [];
  readonly #lines = new Numbers();
  /** The record, unless its identifier is the key. */
  readonly #records = new Texts();
  readonly #remembered = new Map<number, { kept: Kept; into: Merge["into"] }>();
  #rememberedBytes = 0;

  /** Without `hasPlaces`, no one asks where a first row stood. */
  constructor(context: RowContext, hasPlaces: boolean) {
    this.#context = context;
    this.#hasPlaces = hasPlaces;
  }

  get byteLength(): number {
    return this.#lines.byteLength + this.#records.byteLength;
  }

  add(group: number, batch: Batch, index: number): void {
    if (this.#origins.at(-1)?.origin !== batch.origin) this.#origins.push({ group, origin: batch.origin });
    const isOwn = batch.has(index, OWN);
    if (!isOwn) this.#records.set(group, batch.recordAt(index));
    if (!this.#hasPlaces) return;
    // In a table the identifier may stand on a later line of its record.
    const line = isOwn && batch.origin.layout.kind === "table" ? batch.rowAt(index)?.line : undefined;
    this.#lines.set(group, line ?? batch.firstLine + batch.field(index, LINE));
  }

  /** Whether a later row is plainly the same text as the first, which is the usual case and needs no `Row`. */
  isRepeat(group: number, batch: Batch, index: number): boolean {
    const first = this.#records.get(group);
    if (first === undefined || batch.has(index, OWN)) return first === undefined && batch.has(index, OWN);
    const record = batch.recordAt(index);
    if (record.length !== first.length) return false;
    for (let at = 0; at < first.length; at++) if (first[at] !== record[at]) return false;
    return true;
  }

  mergeOf(group: number, row: Row, key: Uint8Array): Merge {
    const { kept, into } = this.#remembered.get(group) ?? this.#recall(group, key);
    return { into, rules: kept.rulesFor(this.#spellingOf(row)) };
  }

  #spellingOf(row: Row): Spelling {
    return { input: this.#context.inputOf(row.url), options: this.#context.optionsOf(row) };
  }

  #recall(group: number, key: Uint8Array): { kept: Kept; into: Merge["into"] } {
    const { origin } = this.#origins.findLast((begun) => begun.group <= group) as { origin: Origin };
    const [record, line] = [this.#records.get(group), this.#lines.get(group)];
    const row = record && (Row.read(origin, record, line, 1) as Row);
    const url = row?.url ?? decode(key);
    const kept = new Kept(row ? this.#spellingOf(row) : { input: url, options: this.#context.options });
    const first = { kept, into: { file: origin.file, line: row?.line ?? line, url } };
    const { length } = record ?? key;
    if (length < LONG_BYTES) return first;
    this.#rememberedBytes += length;
    if (this.#rememberedBytes > MAX_REMEMBERED_BYTES) {
      this.#remembered.clear();
      this.#rememberedBytes = length;
    }
    this.#remembered.set(group, first);
    return first;
  }
}
