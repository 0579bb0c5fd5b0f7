// Counts what dropping a parameter saves: the distinct URLs that have it, minus the resulting URLs that are new to the
// list.
import { redact } from "../../meaning/display/redact.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { decode } from "../bytes.js";
import { KeySet } from "../keys/key-set.js";
import { Numbers, Texts } from "../keys/stores.js";
import { TOP } from "./counts.js";
import { First } from "./first.js";
import type { Param } from "./overview.js";

/** The figures of each parameter's name. A name keeps its number from one round to the next. */
export class ParamFigures {
  readonly rows = new Numbers();
  readonly values = new Numbers();
  readonly saves = new Numbers();
  readonly #numbers = new KeySet();
  readonly #names = new Texts();

  get size(): number {
    return this.#numbers.size;
  }

  numberOf(view: DataView, start: number, end: number): number {
    const { size } = this.#numbers;
    const number = this.#numbers.groupIn(view, start, end, true);
    if (number === size) this.#names.set(number, new Uint8Array(view.buffer, view.byteOffset + start, end - start));
    return number;
  }

  /** The parameters that save the most URLs come first. Ties go to the parameter with more rows. */
  top(): Param[] {
    const { rows, values, saves } = this;
    const first = new First<number>(
      TOP,
      (a, b) => saves.get(b) - saves.get(a) || rows.get(b) - rows.get(a) || this.#names.compare(a, b),
    );
    for (let number = 0; number < this.size; number++) first.offer(number);
    return first.items.map((number) => ({
      name: redact(decodeReadable(decode(this.#names.get(number) as Uint8Array))),
      rows: rows.get(number),
      values: values.get(number),
      saves: saves.get(number),
    }));
  }
}

/** For each key in one round, the parameters whose removal turns some URL into that key. */
export class Remainders {
  readonly #pairs = new KeySet();
  readonly #pair = new DataView(new ArrayBuffer(8));
  readonly #groups = new Numbers();
  readonly #names = new Numbers();

  get byteLength(): number {
    return this.#pairs.byteLength + this.#groups.byteLength + this.#names.byteLength;
  }

  add(group: number, name: number): void {
    this.#pair.setUint32(0, group);
    this.#pair.setUint32(4, name);
    const index = this.#pairs.groupIn(this.#pair, 0, 8, true);
    this.#groups.set(index, group);
    this.#names.set(index, name);
  }

  /** Takes one from a name's saving for each key that would be new to the list. */
  finish(saves: Numbers, isInList: (group: number) => boolean): void {
    for (let index = 0; index < this.#pairs.size; index++)
      if (!isInList(this.#groups.get(index))) saves.add(this.#names.get(index), -1);
  }
}
