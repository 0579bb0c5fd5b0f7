import { type FindOptions, findLinks } from "../links/find.js";

/** A delimiter run (CommonMark §6.2), or the tildes of GFM's strikethrough (§6.5 there). */
export interface DelimiterRun {
  readonly mark: string;
  readonly length: number;
  readonly canOpen: boolean;
  readonly canClose: boolean;
  /** How many of its marks have no partner, and so are text. */
  unpaired: number;
}

const PUNCTUATION = /[\p{P}\p{S}]/u;
const WHITE_SPACE = /^$|[\p{Zs}\t\n\f\r]/u;
const RUNS = /\*+|_+|~+/g;
const MORE_OF_URL = /^\.?[A-Za-z\d/(&=#%+@-]/;

export function delimiterRunAt(text: string, start: number, end: number): DelimiterRun {
  const mark = text.charAt(start);
  const length = end - start;
  const before = [...text.slice(Math.max(0, start - 2), start)].at(-1) ?? "";
  const [after = ""] = text.slice(end, end + 2);
  const flanks = (inner: string, outer: string): boolean =>
    !WHITE_SPACE.test(inner) && (!PUNCTUATION.test(inner) || WHITE_SPACE.test(outer) || PUNCTUATION.test(outer));
  const isMarkup = mark !== "~" || length <= 2;
  const [isLeft, isRight] = [isMarkup && flanks(after, before), isMarkup && flanks(before, after)];
  const canOpen = isLeft && (mark !== "_" || !isRight || PUNCTUATION.test(before));
  const canClose = isRight && (mark !== "_" || !isLeft || PUNCTUATION.test(after));
  return { mark, length, canOpen, canClose, unpaired: length };
}

/** Rules 9 and 10 of §6.2. */
function canPair(opener: DelimiterRun, closer: DelimiterRun): boolean {
  if (opener.mark !== closer.mark) return false;
  if (opener.mark === "~") return opener.length === closer.length;
  return !(opener.canClose || closer.canOpen) || (opener.length + closer.length) % 3 !== 0 || closer.length % 3 === 0;
}

/** Lowers the `unpaired` of the runs that open and close emphasis. */
export function pairRuns(runs: readonly DelimiterRun[]): void {
  const openers: DelimiterRun[] = [];
  // For each kind of closer, how many openers are known not to suit it. This keeps the search linear.
  const floors = new Map<string, number>();
  for (const run of runs) {
    const kind = `${run.mark}${run.canOpen}${run.length % 3}`;
    for (let index = openers.length - 1; run.canClose && run.unpaired > 0; index--) {
      const opener = index < (floors.get(kind) ?? 0) ? undefined : openers[index];
      if (opener === undefined) {
        floors.set(kind, openers.length);
        break;
      }
      if (!canPair(opener, run)) continue;
      const count = Math.min(opener.unpaired, run.unpaired);
      opener.unpaired -= count;
      run.unpaired -= count;
      openers.length = index + Number(opener.unpaired > 0);
      for (const [other, floor] of floors) floors.set(other, Math.min(floor, openers.length));
    }
    if (run.canOpen && run.unpaired > 0) openers.push(run);
  }
}

/**
 * The offsets of the `*`, `_` and `~` that belong to a bare link, as in `example.com/__init__.py`. CommonMark has no
 * bare links and would make emphasis of them; GFM's autolinks (§6.9) keep them.
 */
export function marksInLinks(source: string, options: FindOptions): Set<number> {
  const offsets = new Set<number>();
  for (const { text, start } of findLinks(source, options)) {
    const seen = new Set<string>();
    for (const { 0: run, index } of text.matchAll(RUNS)) {
      const end = index + run.length;
      // Any other run may close emphasis that opened before the link.
      if (!seen.delete(run)) {
        if (index === 0 || !MORE_OF_URL.test(text.slice(end, end + 2))) continue;
        if (!/[\p{L}\d]/u.test(text.charAt(index - 1))) seen.add(run);
      }
      for (let offset = index; offset < end; offset++) offsets.add(start + offset);
    }
  }
  return offsets;
}
