import { unknownName } from "../../syntax/core/choice.js";
import { cut } from "../../syntax/core/text.js";
import { decode, encode } from "../bytes.js";
import { requireCount } from "../error.js";
import { Kept } from "../keys/merges.js";
import { Numbers, Texts } from "../keys/stores.js";
import type { Entry, Job, Result, Selector, Shelf } from "./job.js";
import { Ranking } from "./ranking.js";

/** Which row of a group `dedupe` keeps. If rows tie, the first is kept. */
export type Preference<Column extends string | number = string | number> =
  "first" | "last" | "shortest" | `max:${Column}` | `min:${Column}`;

export interface DedupeSettings<R> {
  max?: number | undefined;
  prefer?: Preference | undefined;
  /** Invalid rows are compared with the earlier list too, by their text. */
  keysInvalid?: boolean | undefined;
  /** Called for each merge, with the rules that caused it and the `order` of its later row. */
  onRules?: ((rules: readonly string[], order: number) => void) | undefined;
  /**
   * Called for each dropped row, and may return a line to write. `into` is the kept record, or a key of the earlier
   * list.
   */
  onMerge?: ((record: R, into: { record: R } | { key: string }, rules: string[]) => string | undefined) | undefined;
}

/** Keeps the first rows of each group, or the best. A key that the earlier list has is dropped altogether. */
export function dedupeJob<R>(settings: DedupeSettings<R>): Job<R, string> {
  const { max = 1, prefer = "first", keysInvalid, onRules, onMerge } = settings;
  requireCount("max", max);
  const { scoreOf, column } = scoringOf(prefer);
  const isExplained = (onRules ?? onMerge) !== undefined;
  return {
    needs: {
      groups: true,
      invalidKey: keysInvalid ? "text" : undefined,
      figures: column === undefined ? undefined : [{ column, option: "prefer", takesDates: true }],
    },
    spec: scoreOf || isExplained ? undefined : { name: "dedupe", options: { max }, ranks: max },
    start(shelf) {
      const merges = isExplained ? new Merges(shelf, settings) : undefined;
      return scoreOf ? keepBest(max, scoreOf, shelf, merges) : keepFirst(max, merges);
    },
  };
}

/** Higher is better. */
type Score = (entry: Entry<unknown>) => number;

function scoringOf(prefer: Preference): { scoreOf?: Score; column?: string } {
  if (prefer === "first") return {};
  if (prefer === "last") return { scoreOf: ({ order }) => order };
  if (prefer === "shortest") return { scoreOf: ({ url }) => -url.length };
  const [kind, column] = cut(prefer, ":");
  if ((kind !== "max" && kind !== "min") || !column)
    throw unknownName("choice", prefer, ["first", "last", "shortest", "max:COLUMN", "min:COLUMN"]);
  const sign = kind === "max" ? 1 : -1;
  // A row without a figure loses to any that has one.
  const scoreOf: Score = (entry) =>
    Number.isNaN(entry.figureAt(0)) ? Number.NEGATIVE_INFINITY : sign * entry.figureAt(0);
  return { scoreOf, column };
}

function keepFirst<R>(max: number, merges: Merges<R> | undefined): Selector<R, string> {
  const isKept = (entry: Entry<R>): boolean => !entry.isKnown && (entry.rank < max || entry.kind !== "valid");
  if (merges === undefined) return { take: isKept };
  return {
    take(entry) {
      if (isKept(entry)) {
        if (entry.rank === 0 && entry.kind === "valid") merges.hold(entry.group, entry);
        return true;
      }
      const line = entry.isKnown ? merges.intoKnown(entry) : merges.into(entry.group, entry);
      return line !== undefined && [{ value: line, order: entry.order }];
    },
  };
}

/** A better row may always come, so nothing is given until the end. Each row then goes where its group first stood. */
function keepBest<R>(max: number, scoreOf: Score, shelf: Shelf<R>, merges: Merges<R> | undefined): Selector<R, string> {
  const ranking = new Ranking(max);
  const orders = new Numbers();
  /** The lines that `onMerge` returned. Each gets a place of its own, so that it is written in order among the rows. */
  const lines = new Texts();

  function open(order: number): number {
    const place = ranking.open();
    orders.set(place, order);
    return place;
  }

  function offer(entry: Entry<R>): string | undefined {
    const { place, outcome } = ranking.offer(entry.group, scoreOf(entry));
    const line = outcome === "opens" ? undefined : merges?.into(place, entry, outcome === "takes");
    if (outcome === "opens") orders.set(place, entry.order);
    if (outcome !== "loses") shelf.put(place, entry);
    return line;
  }

  return {
    take(entry) {
      let line: string | undefined;
      if (entry.isKnown) line = merges?.intoKnown(entry);
      else if (entry.kind === "valid") line = offer(entry);
      else shelf.put(open(entry.order), entry);
      if (line !== undefined) lines.set(open(entry.order), encode(line));
      return false;
    },
    *finish(): Generator<Result<R, string>> {
      for (let place = 0; place < ranking.size; place++) {
        const entry = shelf.get(place);
        const order = orders.get(place);
        yield entry ? { entry, order } : { value: decode(lines.get(place) as Uint8Array), order };
      }
    },
    byteLength: () => ranking.byteLength + orders.byteLength + lines.byteLength,
  };
}

/**
 * Explaining a merge takes time in proportion to the kept URL. To keep the cost linear, the explanation of a URL of
 * this length or more is cached, up to `MAX_REMEMBERED` characters in all.
 */
const LONG_URL = 512;
const MAX_REMEMBERED = 32 * 1024 * 1024;

/** A row that is kept so far. It has no record if only its key was needed. */
interface Holder<R> {
  readonly record?: R;
  readonly kept: Kept;
}

/** Works out why rows were dropped, and calls `onRules` and `onMerge`. Its methods return `onMerge`'s line. */
class Merges<R> {
  readonly #shelf: Shelf<R>;
  readonly #settings: DedupeSettings<R>;
  readonly #remembered = new Map<number, Holder<R>>();
  #rememberedLength = 0;

  constructor(shelf: Shelf<R>, settings: DedupeSettings<R>) {
    this.#shelf = shelf;
    this.#settings = settings;
  }

  /** Stores a kept row. A row that equals its key is not stored, unless `onMerge` will need its file and line. */
  hold(place: number, entry: Entry<R>): void {
    if (this.#settings.onMerge || !entry.isOwnKey) this.#shelf.put(place, entry);
  }

  intoKnown(entry: Entry<R>): string | undefined {
    const { onRules, onMerge } = this.#settings;
    onRules?.(["seen"], entry.order);
    return onMerge?.(entry.record, { key: decode(entry.key) }, ["seen"]);
  }

  /** Reports that a row was merged into the row at `place`. With `replaces`, the new row is kept instead. */
  into(place: number, entry: Entry<R>, replaces = false): string | undefined {
    const { onRules, onMerge } = this.#settings;
    if (onMerge === undefined && entry.isOwnKey && this.#shelf.get(place) === undefined)
      return void onRules?.(["identical"], entry.order);
    const { record, kept } = this.#remembered.get(place) ?? this.#recall(place, entry);
    const rules = kept.rulesFor(entry.spelling);
    if (replaces) this.#remembered.delete(place);
    onRules?.(rules, entry.order);
    if (replaces) return onMerge?.(record as R, { record: entry.record }, rules);
    return onMerge?.(entry.record, { record: record as R }, rules);
  }

  #recall(place: number, other: Entry<R>): Holder<R> {
    const held = this.#shelf.get(place);
    const spelling = held?.spelling ?? { input: decode(other.key), added: 0, options: other.spelling.options };
    const holder = { record: held?.record, kept: new Kept(spelling) };
    if (spelling.input.length < LONG_URL) return holder;
    if (this.#rememberedLength > MAX_REMEMBERED) {
      this.#remembered.clear();
      this.#rememberedLength = 0;
    }
    this.#rememberedLength += spelling.input.length;
    this.#remembered.set(place, holder);
    return holder;
  }
}

/**
 * Counts merges by rule. Tied rules are ordered by their first merge in the input, so spilling cannot change the order.
 */
export class RuleCounts {
  readonly #rules = new Map<string, { count: number; order: number; place: number }>();

  readonly add = (rules: readonly string[], order: number): void => {
    for (const [place, rule] of rules.entries()) {
      const known = this.#rules.get(rule);
      if (known !== undefined && known.order <= order) known.count++;
      else this.#rules.set(rule, { count: 1 + (known?.count ?? 0), order, place });
    }
  };

  /** Most first. */
  sorted(): Record<string, number> {
    const rules = [...this.#rules].sort(([, a], [, b]) => b.count - a.count || a.order - b.order || a.place - b.place);
    return Object.fromEntries(rules.map(([rule, { count }]) => [rule, count]));
  }
}
