import { unknownName } from "../../syntax/core/choice.js";
import { cut } from "../../syntax/core/text.js";
import { ListError } from "../error.js";
import { Numbers } from "./stores.js";

// Which rows of a group are kept. The jobs on records and those on files share these, so they cannot disagree.

/** Which row of a group `dedupe` keeps. Of equals, the first. */
export type Preference = "first" | "last" | "shortest" | `max:${string}` | `min:${string}`;

/** Refuses a count of rows that is none. */
export function countOf(flag: string, count: number): number {
  if (!Number.isInteger(count) || count < 1)
    throw new ListError("wrong-option", `${flag} must be a whole number from 1`);
  return count;
}

/** Admits the first rows of each group. Groups are numbered as they come, so those of an earlier list are the lowest. */
export class Quota {
  readonly #max: number;
  readonly #admitsKnown: boolean;
  readonly #counts = new Numbers();
  #known = 0;
  #next = 0;

  /** With `admitsKnown` it admits the groups of the earlier list, and no other. */
  constructor(max = 1, admitsKnown = false) {
    this.#max = countOf("--max", max);
    this.#admitsKnown = admitsKnown;
  }

  get byteLength(): number {
    return this.#counts.byteLength;
  }

  /** Takes a row of the earlier list. All of those come first. */
  know(group: number): void {
    this.#known = this.#next = Math.max(this.#known, group + 1);
  }

  isKnown(group: number): boolean {
    return group < this.#known;
  }

  admits(group: number): boolean {
    if (this.isKnown(group) !== this.#admitsKnown) return false;
    if (this.#max === 1 && !this.#admitsKnown) {
      if (group < this.#next) return false;
      this.#next++;
      return true;
    }
    const count = this.#counts.get(group);
    this.#counts.set(group, count + 1);
    return count < this.#max;
  }
}

/** Gives a row's score, from its identifier or from the figure in its column. Higher is better. */
export interface Scoring {
  readonly column: string | undefined;
  scoreOf(url: () => string, figure: () => number | undefined): number;
}

/** Undefined for `first`, which needs none. */
export function scoringOf(prefer: Preference = "first"): Scoring | undefined {
  const [kind, column] = cut(prefer, ":");
  let rows = 0;
  if (prefer === "first") return undefined;
  if (prefer === "last") return { column: undefined, scoreOf: () => rows++ };
  if (prefer === "shortest") return { column: undefined, scoreOf: (url) => -url().length };
  if ((kind !== "max" && kind !== "min") || !column)
    throw unknownName("choice", prefer, ["first", "last", "shortest", "max:COLUMN", "min:COLUMN"]);
  // A row without a figure loses to any that has one.
  return {
    column,
    scoreOf: (_, figure) => (kind === "max" ? 1 : -1) * (figure() ?? (kind === "max" ? -Infinity : Infinity)),
  };
}

/**
 * Keeps the best rows of each group. The output has places, numbered in order: each of a group's first rows opens one, and
 * a later row takes the place of the group's worst, if it is better.
 */
export class Ranking {
  /** How many places there are. */
  size = 0;
  readonly #max: number;
  readonly #scores = new Numbers();
  /** The places of a group are a linked list, from its newest. Each link is a place plus one, and 0 is the end. */
  readonly #newest = new Numbers();
  readonly #earlier = new Numbers();

  constructor(max = 1) {
    this.#max = countOf("--max", max);
  }

  get byteLength(): number {
    return this.#scores.byteLength + this.#newest.byteLength + this.#earlier.byteLength;
  }

  /** A place for something that belongs to no group. */
  open(): number {
    return this.size++;
  }

  /** The place that a row `opens`, `takes` from another, or `loses` to the row that is in it. */
  offer(group: number, score: number): { place: number; outcome: "opens" | "takes" | "loses" } {
    let [worst, count] = [-1, 0];
    for (let link = this.#newest.get(group); link > 0; link = this.#earlier.get(link - 1), count++)
      if (worst < 0 || this.#scores.get(link - 1) < this.#scores.get(worst)) worst = link - 1;
    if (count === this.#max && !(score > this.#scores.get(worst))) return { place: worst, outcome: "loses" };
    const place = count === this.#max ? worst : this.open();
    this.#scores.set(place, score);
    if (count === this.#max) return { place, outcome: "takes" };
    if (count > 0) this.#earlier.set(place, this.#newest.get(group));
    this.#newest.set(group, place + 1);
    return { place, outcome: "opens" };
  }
}
