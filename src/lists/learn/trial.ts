import { normalForm } from "../../meaning/normalize/normal-form.js";
import { crawl } from "../../meaning/rules/safe-rules.js";
import type { Uri } from "../../syntax/uri/uri.js";
import type { RuleEntry } from "../rules/own-format.js";
import { differ, type Page } from "./evidence.js";
import { ruleFor } from "./guesses.js";

/** The pages that have one key under the rules so far. Only `MAX_PAGES` of them are kept, as a sample. */
interface Group {
  readonly key: Uri;
  readonly pages: readonly Page[];
}

/** A group that a new rule would give another key. */
export interface Move {
  readonly group: Group;
  readonly key: Uri;
}

/** The evidence against some moves. */
export interface Objections {
  /** One pair of pages for each merge of pages that are known to differ. */
  readonly conflicts: readonly (readonly [Page, Page])[];
  /** How many merges the evidence neither supports nor contradicts. */
  readonly doubts: number;
}

const MAX_PAGES = 4;

function joined(a: readonly Page[], b: readonly Page[]): readonly Page[] {
  const least = a[MAX_PAGES - 1]?.contents.length ?? -1;
  if (b.every(({ contents }) => contents.length <= least)) return a;
  return [...a, ...b].sort((x, y) => y.contents.length - x.contents.length).slice(0, MAX_PAGES);
}

/** The keys of a host's pages, as rules are added. */
export class Trial {
  #rules = crawl;
  readonly #pages: readonly Page[];
  #made: Map<string, Group> | undefined;
  /** For each key that a rule has changed, what it became. */
  readonly #moved = new Map<Uri, Uri>();

  /**
   * A cache, since the same moves are checked when a rule's paths are chosen, and again when it is accepted or refused.
   */
  readonly #objections = new WeakMap<readonly Move[], Objections>();

  constructor(pages: readonly Page[]) {
    this.#pages = pages;
  }

  /** The groups are built on first use, since most hosts suggest no rule. */
  get #groups(): Map<string, Group> {
    this.#made ??= new Map(this.#pages.map((page) => [page.uri.href, { key: page.uri, pages: [page] }]));
    return this.#made;
  }

  keyOf({ uri }: Page): Uri {
    let key = uri;
    for (let next = this.#moved.get(key); next !== undefined; next = this.#moved.get(key)) key = next;
    return key;
  }

  /** Whether a rule would still change the key of any of these pages. */
  changes(entry: RuleEntry, pages: readonly Page[]): boolean {
    const rule = ruleFor(entry);
    return pages.map((page) => this.keyOf(page)).some((key) => rule.apply(key) !== key);
  }

  /** The keys that a rule would change if it applied to all paths. */
  movesUnder(entry: RuleEntry): Move[] {
    const rule = ruleFor(entry);
    const rules = Object.freeze([...this.#rules, rule]);
    // Most URLs are ruled out by a piece of text that they lack.
    const piece =
      entry.from ?? entry.pairs?.[0] ?? entry.extensions?.[0] ?? /^[\w.-]*/.exec(entry.params?.[0] ?? "")?.[0] ?? "";
    const moves: Move[] = [];
    for (const [href, group] of this.#groups) {
      const changed = href.includes(piece) ? rule.apply(group.key) : group.key;
      const key = changed === group.key ? changed : normalForm(changed, { rules });
      if (key.href !== href) moves.push({ group, key });
    }
    return moves;
  }

  /**
   * Whether a new rule and the earlier rules would undo each other for ever. A URL would then get none of the rules.
   */
  isEndless(entry: RuleEntry, moves: readonly Move[]): boolean {
    if (entry.patterns === undefined && entry.from === undefined) return false;
    const rules = [...this.#rules.slice(crawl.length), ruleFor(entry)];
    return moves.some(({ key }) => rules.some((rule) => rule.apply(key) !== key));
  }

  objectionsTo(moves: readonly Move[]): Objections {
    const known = this.#objections.get(moves);
    if (known !== undefined) return known;
    const merged = new Map<string, readonly Page[]>();
    const conflicts: [Page, Page][] = [];
    let doubts = 0;
    for (const { group, key } of moves) {
      const { pages } = group;
      const earlier = merged.get(key.href) ?? this.#groups.get(key.href)?.pages;
      merged.set(key.href, earlier ? joined(earlier, pages) : pages);
      if (earlier === undefined || earlier.some(({ cluster }) => pages.some((page) => page.cluster === cluster)))
        continue;
      const other = earlier.find((each) => pages.some((page) => differ(page, each)));
      if (other === undefined) doubts++;
      else conflicts.push([pages.find((page) => differ(page, other)) as Page, other]);
    }
    this.#objections.set(moves, { conflicts, doubts });
    return { conflicts, doubts };
  }

  accept(entry: RuleEntry, moves: readonly Move[]): void {
    this.#rules = Object.freeze([...this.#rules, ruleFor(entry)]);
    for (const { group } of moves) this.#groups.delete(group.key.href);
    for (const { group, key } of moves) {
      const earlier = this.#groups.get(key.href);
      const merged = earlier
        ? { key: earlier.key, pages: joined(earlier.pages, group.pages) }
        : { key, pages: group.pages };
      this.#groups.set(key.href, merged);
      this.#moved.set(group.key, merged.key);
    }
  }
}
