// The columns of a join: all those of the first list, and then those of each other list except its URL.
import { columnsMeant, folded } from "../formats/columns.js";
import type { Joined, Partner } from "../jobs/join.js";
import { distinctNames } from "./values.js";

/** Values under their names. `V` is what a cell holds. */
export interface Named<V> {
  readonly names: readonly string[];
  readonly values: readonly (V | null)[];
}

/** What is known of a list before its rows are joined. */
export interface JoinedList {
  /** The prefix for a column's name that another list also has. */
  readonly stem: string;
  /** The names seen at the start of the list. A later row of JSON may have more. */
  readonly names: readonly string[];
  readonly urlName: string;
}

export interface CellAccess<R, V> {
  cellsOf(partner: Partner<R>, side: number): Named<V>;
  /** A record's identifier, as a cell. */
  urlOf(record: R): V;
  numberOf(sum: number): V | null;
  isSame(a: V | null, b: V | null): boolean;
}

/** A file's name without its folder and its extensions. */
export function stemOf(file: string): string {
  const name = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
  return name.replace(/^<(.*)>$/s, "$1").replace(/(?<=.)(?:\.[a-z\d]{1,8})?(?:\.(?:gz|zst|xz|bz2))?$/i, "");
}

export class JoinedColumns<R, V> {
  readonly names: readonly string[];
  readonly lists: readonly JoinedList[];
  /** For each list, the names of its columns that the output has. */
  readonly shown: readonly (readonly string[])[];
  readonly #access: CellAccess<R, V>;
  /** For each list, the place in the output of each of its columns. */
  readonly #places: readonly Map<string, number>[];
  /** For each list, its name for each column of `sum`. */
  readonly sumNames: readonly (readonly string[])[];
  readonly #taken: ReadonlySet<string>;

  constructor(lists: readonly JoinedList[], sums: readonly (string | number)[], access: CellAccess<R, V>) {
    const shown = lists.map(({ names, urlName }, side) =>
      side === 0 ? [...new Set([...names, urlName])] : names.filter((name) => name !== urlName),
    );
    const sets = shown.map((names) => new Set(names.map(folded)));
    const clashes = (name: string, side: number): boolean =>
      sets.some((set, other) => other !== side && set.has(folded(name)));
    const given = shown.flatMap((names, side) =>
      names.map((name) => (side > 0 && clashes(name, side) ? `${lists[side]?.stem}.${name}` : name)),
    );
    let place = 0;
    this.names = distinctNames(given);
    this.lists = lists;
    this.shown = shown;
    this.#access = access;
    this.#places = shown.map((names) => new Map(names.map((name) => [name, place++])));
    this.sumNames = lists.map(({ names }) => sums.map((sum) => names[columnsMeant(names, sum)[0] ?? -1] ?? `${sum}`));
    this.#taken = new Set(this.names.map(folded));
  }

  /**
   * The cells of one row of the output. Its `names` is `this.names` itself, unless a row has new columns, which go
   * last.
   */
  rowOf(joined: Joined<R>): Named<V> {
    const values = new Array<V | null>(this.names.length).fill(null);
    let late: Map<string, V | null> | undefined;
    for (let side = 0; side < joined.length; side++) {
      const partner = joined[side];
      if (partner === undefined) continue;
      const { stem, urlName } = this.lists[side] as JoinedList;
      this.#eachCell(side, partner, (name, value) => {
        const place = this.#places[side]?.get(name);
        if (place !== undefined) values[place] = value;
        else if (name !== urlName) {
          late ??= new Map();
          late.set(side === 0 && !this.#taken.has(folded(name)) ? name : `${stem}.${name}`, value);
        }
      });
    }
    const first = joined.find(Boolean) as Partner<R>;
    const urlPlace = this.#places[0]?.get(this.lists[0]?.urlName as string) as number;
    values[urlPlace] ??= this.#access.urlOf(first.record);
    if (late === undefined) return { names: this.names, values };
    return { names: distinctNames([...this.names, ...late.keys()]), values: [...values, ...late.values()] };
  }

  /** The columns in which two rows of a list differ, not counting the URL and the summed columns. */
  differences(side: number, a: Partner<R>, b: Partner<R>): string[] {
    const { cellsOf, isSame } = this.#access;
    const own = cellsOf(a, side);
    const other = cellsOf(b, side);
    const isMerged = (name: string): boolean =>
      name === this.lists[side]?.urlName || Boolean(this.sumNames[side]?.includes(name));
    if (own.names === other.names)
      return own.names.filter(
        (name, index) => !isSame(own.values[index] ?? null, other.values[index] ?? null) && !isMerged(name),
      );
    const ofOwn = new Map(own.names.map((name, index) => [name, own.values[index]]));
    const ofOther = new Map(other.names.map((name, index) => [name, other.values[index]]));
    const names = [...new Set([...own.names, ...other.names])];
    return names.filter((name) => !isSame(ofOwn.get(name) ?? null, ofOther.get(name) ?? null) && !isMerged(name));
  }

  #eachCell(side: number, partner: Partner<R>, put: (name: string, value: V | null) => void): void {
    const { merged } = partner;
    const { names, values } = this.#access.cellsOf(partner, side);
    const sumNames = merged ? (this.sumNames[side] as string[]) : [];
    for (let index = 0; index < names.length; index++) {
      const name = names[index] as string;
      put(name, merged && (sumNames.includes(name) || merged.differing.has(name)) ? null : (values[index] ?? null));
    }
    for (const [index, total] of merged?.sums.entries() ?? [])
      if (!Number.isNaN(total)) put(sumNames[index] as string, this.#access.numberOf(total));
  }
}
