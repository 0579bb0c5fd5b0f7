// Adds up the facts of facts.ts. A `Round` holds the figures for the keys that fit in memory together, and a `Survey`
// holds the totals. All facts of one key reach the same round, so the result does not depend on how many rounds there
// are.

import { compareTexts } from "../../syntax/core/sort.js";
import { type ByteWriter, type Span, TAB } from "../bytes.js";
import type { KeyOptions } from "../keys/keyer.js";
import { Numbers } from "../keys/stores.js";
import { commandOn, type Invocation } from "./commands.js";
import { type Counted, Counts, statusesBy, TOP } from "./counts.js";
import { NO_STEP, PROBLEM, URL, VALUE } from "./facts.js";
import { First } from "./first.js";
import { Samples, Sources } from "./merges.js";
import { type ListProblem, type Overview, PLACES, type Place, PROBLEM_KINDS, STEPS } from "./overview.js";
import { ParamFigures, Remainders } from "./savings.js";

const MAX_REASONS = 6;
const ZERO = 0x30;
const SPACE = 0x20;
const AMPERSAND = 0x26;
const EQUALS = 0x3d;

/** Where the key starts in the fact at `start`. A loop is faster than `indexOf`, since most details are very short. */
export function keyStartIn(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] !== TAB) at++;
  return at + 1;
}

/** A cursor on one fact in some bytes, with the number of its key and whether that key is new. */
export class Fact {
  bytes: Uint8Array = new Uint8Array();
  view: DataView = new DataView(this.bytes.buffer);
  start = 0;
  /** The index of the key's first character, which gives the fact's kind. */
  keyStart = 0;
  end = 0;
  group = 0;
  isNew = false;

  moveTo(lines: ByteWriter, start: number, keyStart: number, end: number, group: number, isNew: boolean): this {
    this.bytes = lines.buffer;
    this.view = lines.view;
    this.start = start;
    this.keyStart = keyStart;
    this.end = end;
    this.group = group;
    this.isNew = isNew;
    return this;
  }

  /** Without the character of its kind. */
  get key(): Span {
    return this.span(this.keyStart + 1, this.end);
  }

  span(start: number, end: number): Span {
    return { view: this.view, start, end };
  }

  /** The index of the first `one` or `other` from `from` on. The caller must know that one of them is there. */
  find(from: number, one: number, other = one): number {
    let at = from;
    while (this.bytes[at] !== one && this.bytes[at] !== other) at++;
    return at;
  }
}

const mostFirst = (a: Counted, b: Counted): number => b.count - a.count || compareTexts(a.key, b.key);

/** The commonest keys of one kind, and the totals of keys and rows, over all rounds. */
class Ranking extends First<Counted> {
  keys = 0;
  rows = 0;

  constructor(count: number) {
    super(count, mostFirst);
  }
}

export class Survey {
  valid = 0;
  readonly statuses = new Numbers();
  readonly distinct = STEPS.map(() => 0);
  readonly samples = new Samples();
  readonly params = new ParamFigures();
  /** A ranking for each of `PLACES`, and then for each of `PROBLEM_KINDS`. */
  readonly rankings = [...PLACES.map(() => new Ranking(TOP)), ...PROBLEM_KINDS.map(() => new Ranking(MAX_REASONS))];

  /** `options` are those that the rows were read with. */
  overview(options: KeyOptions, invocation: Invocation): Overview {
    const statuses = statusesBy((index) => this.statuses.get(index + 2));
    const hasStatuses = this.statuses.get(0) < this.valid;
    const placeOf = (counted: Counted): Place => {
      const { key, count } = counted;
      return hasStatuses ? { key, count, statuses: counted.statuses } : { key, count };
    };
    const problems = this.#problems(invocation);
    const invalid = problems.find(({ kind }) => kind === "invalid")?.rows ?? 0;
    return {
      rows: this.valid + invalid,
      invalid,
      distinct: recordOf(STEPS, (step) => this.distinct[step] as number),
      merges: recordOf(STEPS, (step) => this.samples.of(step, options)),
      ...(hasStatuses && { statuses }),
      ...recordOf(PLACES, (kind) => (this.rankings[kind] as Ranking).items.map(placeOf)),
      params: this.params.top(),
      problems,
      totals: { ...recordOf(PLACES, (kind) => (this.rankings[kind] as Ranking).keys), params: this.params.size },
      ...invocation,
    };
  }

  #problems(invocation: Invocation): ListProblem[] {
    return PROBLEM_KINDS.flatMap((kind, index) => {
      const { rows, items } = this.rankings[PLACES.length + index] as Ranking;
      const reasons = items.map(({ key, count, example }) => ({ reason: key.slice(1), rows: count, example }));
      return rows === 0 ? [] : { kind, rows, reasons, command: commandOn(kind, reasons, invocation) };
    });
  }
}

function recordOf<Name extends string, T>(names: readonly Name[], valueAt: (index: number) => T): Record<Name, T> {
  return Object.fromEntries(names.map((name, index) => [name, valueAt(index)])) as Record<Name, T>;
}

/** The part of a survey that belongs to one table of keys. */
export class Round {
  readonly #survey: Survey;
  readonly #sources: Sources;
  readonly #remainders = new Remainders();
  readonly #counts: readonly Counts[];
  /** For the key of a place or a problem, its number among those of its kind. */
  readonly #numbers = new Numbers();

  constructor(survey: Survey) {
    this.#survey = survey;
    this.#sources = new Sources(survey.samples);
    this.#counts = survey.rankings.map(() => new Counts());
  }

  byteLength(): number {
    const stores = [this.#sources, this.#remainders, this.#numbers, ...this.#counts];
    return stores.reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  add(fact: Fact): void {
    const { bytes, start, keyStart } = fact;
    const kind = bytes[keyStart] as number;
    const digit = (bytes[start] as number) - ZERO;
    if (kind === URL.charCodeAt(0)) this.#addUrl(fact, digit);
    else if (kind === VALUE.charCodeAt(0)) this.#addValue(fact, digit);
    else if (kind !== PROBLEM.charCodeAt(0)) this.#count(fact, kind - ZERO, digit);
    else this.#count(fact, PLACES.length + (bytes[keyStart + 1] as number) - ZERO, 0, fact.span(start, keyStart - 1));
  }

  finish(): void {
    const { params, rankings } = this.#survey;
    this.#remainders.finish(params.saves, (group) => this.#sources.has(group, 0));
    for (const [kind, counts] of this.#counts.entries()) {
      const ranking = rankings[kind] as Ranking;
      ranking.keys += counts.size;
      for (const counted of counts.top()) ranking.offer(counted);
    }
  }

  #count(fact: Fact, kind: number, statusClass: number, example?: Span): void {
    const counts = this.#counts[kind] as Counts;
    if (fact.isNew) this.#numbers.set(fact.group, counts.open(fact.key, example));
    counts.add(this.#numbers.get(fact.group), statusClass);
    (this.#survey.rankings[kind] as Ranking).rows++;
  }

  #addValue(fact: Fact, rows: number): void {
    const { params } = this.#survey;
    const name = params.numberOf(fact.view, fact.keyStart + 1, fact.find(fact.keyStart, EQUALS));
    params.rows.add(name, rows);
    if (fact.isNew) params.values.add(name, 1);
  }

  #addUrl(fact: Fact, statusClass: number): void {
    const survey = this.#survey;
    const { bytes, start, keyStart, group } = fact;
    const steps = (bytes[start + 1] as number) - NO_STEP;
    const namesEnd = fact.find(start + 2, SPACE, TAB);
    if (steps === 0) this.#remainders.add(group, survey.params.numberOf(fact.view, start + 2, namesEnd));
    if (steps & 1) {
      survey.valid++;
      survey.statuses.add(statusClass, 1);
      if (!this.#sources.has(group, 0)) this.#addSavings(fact, start + 2, namesEnd);
    }
    // The fact's source belongs to the first of its steps. The later steps left the key unchanged.
    let source = bytes[namesEnd] === SPACE ? fact.span(namesEnd + 1, keyStart - 1) : undefined;
    for (let step = 0; step < STEPS.length; step++) {
      if (!(steps & (1 << step))) continue;
      if (!this.#sources.has(group, step)) (survey.distinct[step] as number)++;
      this.#sources.add(group, step, source, fact);
      source = undefined;
    }
  }

  #addSavings({ bytes, view }: Fact, start: number, end: number): void {
    const { params } = this.#survey;
    for (let from = start, at = start + 1; from < end; at++) {
      if (at < end && bytes[at] !== AMPERSAND) continue;
      params.saves.add(params.numberOf(view, from, at), 1);
      from = at + 1;
    }
  }
}
