// Finds sample merges. A key's sources are the keys that the previous step gave its rows, so two different sources are
// a merge.
import { redact } from "../../meaning/display/redact.js";
import { compareTexts } from "../../syntax/core/sort.js";
import { ByteWriter, bytesIn, decode, NO_BYTES, type Span, TAB } from "../bytes.js";
import type { KeyOptions } from "../keys/keyer.js";
import { Kept } from "../keys/merges.js";
import { Numbers, Texts } from "../keys/stores.js";
import { RULES } from "./facts.js";
import { First } from "./first.js";
import { type SampleMerge, STEPS } from "./overview.js";

const DRAWN = 200;
const SHOWN = 3;

// Flags for a key. Each is shifted left by the index of the step that it is about.
const IS_OWN_SOURCE = 1;
const HAS_OTHER_SOURCE = 1 << STEPS.length;
const IS_MERGED = HAS_OTHER_SOURCE << STEPS.length;

interface Drawn {
  readonly lot: number;
  readonly urls: [string, string];
}

/** FNV-1a. Samples are chosen by this fixed hash, so that they do not depend on how the list was spilled. */
function lotOf({ view, start, end }: Span): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ view.getUint8(index), 0x01000193);
  return hash;
}

const textOf = (span: Span): string => decode(bytesIn(span));
const lengthOf = ({ urls }: SampleMerge): number => urls[0].length + urls[1].length;

export class Samples {
  readonly drawn = STEPS.map(
    () => new First<Drawn>(DRAWN, (a, b) => a.lot - b.lot || compareTexts(a.urls[0], b.urls[0])),
  );

  /** The shortest example of each of the commonest causes. */
  of(step: number, reading: KeyOptions): SampleMerge[] {
    const options = { ...reading, rules: RULES[step] };
    const byCause = new Map<string, SampleMerge[]>();
    for (const { urls } of this.drawn[step]?.items ?? []) {
      const rules = new Kept({ input: urls[0], options, added: 0 })
        .rulesFor({ input: urls[1], options, added: 0 })
        .sort();
      byCause.set(`${rules}`, [...(byCause.get(`${rules}`) ?? []), { urls, rules }]);
    }
    // A cause that only combines others shows nothing new.
    const isNew = ([merge]: SampleMerge[]): boolean =>
      merge?.rules.length === 1 || merge?.rules.some((rule) => !byCause.has(rule)) === true;
    return [...byCause.values()]
      .filter(isNew)
      .sort((a, b) => b.length - a.length)
      .slice(0, SHOWN)
      .map((merges) => merges.reduce((shortest, merge) => (lengthOf(merge) < lengthOf(shortest) ? merge : shortest)))
      .map(({ urls, rules }) => ({ urls: [redact(urls[0]), redact(urls[1])], rules }));
  }
}

/** The sources of the keys in one table. */
export class Sources {
  readonly #samples: Samples;
  readonly #known = new Numbers();
  /** For a key, its first other source under each step: the step's index, the source, and a tab. */
  readonly #others = new Texts();
  readonly #scratch = new ByteWriter();

  constructor(samples: Samples) {
    this.#samples = samples;
  }

  get byteLength(): number {
    return this.#known.byteLength + this.#others.byteLength;
  }

  /** Whether a step has given this key. */
  has(group: number, step: number): boolean {
    return (this.#known.get(group) & ((IS_OWN_SOURCE | HAS_OTHER_SOURCE) << step)) !== 0;
  }

  /**
   * Records a source of a key. Undefined means that the key is its own source, and an empty source was too long to
   * keep.
   */
  add(group: number, step: number, source: Span | undefined, fact: { readonly key: Span }): void {
    const known = this.#known.get(group) >> step;
    let learned = source === undefined ? IS_OWN_SOURCE : HAS_OTHER_SOURCE;
    const mayMerge = known & (source === undefined ? HAS_OTHER_SOURCE : IS_OWN_SOURCE | HAS_OTHER_SOURCE);
    if (mayMerge && !(known & IS_MERGED) && this.#draw(group, step, known, source, fact.key)) learned |= IS_MERGED;
    if (source !== undefined && !(known & (IS_OWN_SOURCE | HAS_OTHER_SOURCE))) this.#keep(group, step, source);
    this.#known.set(group, this.#known.get(group) | (learned << step));
  }

  #keep(group: number, step: number, { view, start, end }: Span): void {
    const sources = this.#scratch;
    sources.length = 0;
    const before = this.#others.get(group);
    if (before) sources.write(before);
    sources.writeByte(`${step}`.charCodeAt(0));
    sources.copy(view, start, end);
    sources.writeByte(TAB);
    this.#others.copy(group, { view: sources.view, start: 0, end: sources.length });
  }

  /**
   * Offers a merge as a sample. False if no merge is shown, because the source is the one already known or was too
   * long.
   */
  #draw(group: number, step: number, known: number, source: Span | undefined, key: Span): boolean {
    const drawn = this.#samples.drawn[step] as First<Drawn>;
    const lot = lotOf(key);
    if (lot > (drawn.last?.lot ?? lot)) return true;
    const others = decode(this.#others.get(group) ?? NO_BYTES).split("\t");
    const first = known & IS_OWN_SOURCE ? textOf(key) : (others.find((each) => each[0] === `${step}`)?.slice(1) ?? "");
    const second = textOf(source ?? key);
    if (first === second || second === "") return false;
    if (first !== "") drawn.offer({ lot, urls: [first, second] });
    return true;
  }
}
