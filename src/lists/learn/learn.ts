import { ListError } from "../error.js";
import type { Records } from "../record-types.js";
import { requireList } from "../records.js";
import { type RuleFile, versionFor } from "../rules/own-format.js";
import { CaptureReader, COLUMNS } from "./captures.js";
import { Evidence } from "./evidence.js";
import { type Leftovers, learnSite } from "./site.js";

const LOOKED_FOR = `a digest (${COLUMNS.digest.join(", ")}), a canonical URL (${COLUMNS.canonical.join(", ")}) or a redirect (${COLUMNS.redirect.join(", ")})`;
export const NO_EVIDENCE = `no http(s) URL that was fetched without an error has a value in a column for ${LOOKED_FOR}`;

/** Takes records one at a time, and learns from them all at the end. */
export class Learner {
  /** How many captures were evidence. */
  size = 0;
  /** Filled in by `finish`. */
  readonly leftovers: Leftovers = { refused: [], unmerged: 0 };
  readonly #reader = new CaptureReader();
  readonly #evidence = new Evidence();
  #isEmpty = true;

  /** Returns whether the record was usable as evidence. */
  add(record: unknown): boolean {
    const { size } = this;
    this.#isEmpty = false;
    for (const capture of this.#reader.of(record)) this.size += Number(this.#evidence.add(capture));
    return this.size > size;
  }

  /** `name` is what the error calls the input if no record was evidence. */
  finish(name = "the records"): RuleFile {
    if (this.size === 0 && !this.#isEmpty)
      throw new ListError("wrong-option", `no evidence in ${name}: ${NO_EVIDENCE}`);
    const sections: RuleFile["sites"] = [];
    for (const [site, pages] of this.#evidence.sites()) sections.push(...learnSite(site, pages, this.leftovers));
    // The file gets the oldest version that allows its rules, so that more releases can open it.
    const isNew = sections.some(({ rules }) => rules.some(({ rule }) => versionFor(rule) > 1));
    return { "urikit-rules": isNew ? 2 : 1, sites: sections };
  }
}

/**
 * Learns what does not matter in each site's URLs, as a rule file that builds on `crawl` (docs/learn.md). A record is a
 * `Row`, or an object with a `url`, a `digest`, `canonical` or `redirect`, and perhaps a `status` and a `timestamp`. An
 * async iterable gives a promise.
 *
 * A host and its `www.` count as one. At most 100 candidate rules of each kind are tried on a host.
 *
 * @example
 * const file = learn([{ url: "https://example.com/a", status: 301, redirect: "/a/" }]);
 * keyOf("https://example.com/b/", { rules: [...crawl, ...loadRules(file)] }); // => "https://example.com/b"
 */
export function learn(records: Iterable<object>): RuleFile;
export function learn(records: AsyncIterable<object>): Promise<RuleFile>;
export function learn(records: Records<object>): RuleFile | Promise<RuleFile>;
export function learn(records: Records<object>): RuleFile | Promise<RuleFile> {
  requireList(records);
  const learner = new Learner();
  async function learnAsync(): Promise<RuleFile> {
    for await (const record of records) learner.add(record);
    return learner.finish();
  }
  if (Symbol.asyncIterator in records) return learnAsync();
  for (const record of records) learner.add(record);
  return learner.finish();
}
