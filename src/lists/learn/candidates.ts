import { UNWRITABLE } from "../../meaning/rules/site-rules.js";
import { cut } from "../../syntax/core/text.js";
import type { RuleEntry } from "../rules/own-format.js";
import type { Page } from "./evidence.js";
import { groupBy } from "./groups.js";
import { guessesFor } from "./guesses.js";
import { holdsSecret } from "./secrets.js";

/** Two URLs of one page. `cost` is how many rules it takes to merge them. */
export interface Example {
  readonly pages: readonly [Page, Page];
  readonly cost: number;
}

/** The URLs of each page of a host, for the pages that have several URLs. */
export type Clusters = readonly (readonly Page[])[];

export interface Candidate {
  readonly entry: RuleEntry;
  readonly examples: readonly Example[];
}

/**
 * A URL is compared only with this many of its cluster's first URLs, and as many of the latest, to keep the work
 * linear.
 */
const NEIGHBOURS = 3;
/** This many names that differ only in their numbers, such as gallery7_page, are treated as one parameter. */
const MIN_FAMILY = 3;

interface Hint {
  readonly entry: RuleEntry;
  readonly example: Example;
}

/** For each URL after the first, yields the fewest rules that would merge it with an earlier URL. */
function* hintsIn(same: readonly Page[]): Generator<Hint> {
  for (const [index, page] of same.entries()) {
    const first = same.slice(0, Math.min(index, NEIGHBOURS));
    const latest = same.slice(Math.max(0, index - NEIGHBOURS), index);
    let best: { entries: RuleEntry[]; example: Example } | undefined;
    for (const other of new Set([...first, ...latest])) {
      const entries = guessesFor(page.uri, other.uri);
      // A `drop-pairs` guess is only an alternative to `drop-params` for the same parameter, so it adds no cost.
      const cost = entries?.filter(({ pairs }) => pairs === undefined).length ?? Number.POSITIVE_INFINITY;
      if (entries && (best === undefined || cost < best.example.cost))
        best = { entries, example: { pages: [page, other], cost } };
      if (cost === 1) break;
    }
    if (best !== undefined) for (const entry of best.entries) yield { entry, example: best.example };
  }
}

function* hintsInClusters(clusters: Clusters): Generator<Hint> {
  for (const cluster of clusters) {
    const shortestFirst = cluster.toSorted((a, b) => a.uri.href.length - b.uri.href.length);
    const stems = [...groupBy(shortestFirst, ({ stem }) => stem).values()];
    for (const same of stems) yield* hintsIn(same);
    yield* hintsIn(stems.map(([first]) => first as Page));
  }
}

function familiesOf(candidates: readonly Candidate[]): Candidate[] {
  const numbered = candidates.filter(
    ({ entry }) => /\d/.test(`${entry.params}`) && /[a-z]{3}/i.test(`${entry.params}`),
  );
  return [...groupBy(numbered, ({ entry }) => `${entry.params}`.replace(/\d+/g, "*"))]
    .filter(([, members]) => members.length >= MIN_FAMILY)
    .map(([name, members]) => ({
      entry: { rule: "drop-params", params: [name] },
      examples: members.flatMap(({ examples }) => examples),
    }));
}

/** Marks the end of a path. A path cannot contain this character. */
const END = "#";

/**
 * Narrows a `replace-path` rule by adding the text that surrounds it in all its examples, since it was seen only there.
 */
function narrowed({ entry, examples }: Candidate): Candidate {
  const { from, to = "" } = entry;
  if (from === undefined) return { entry, examples };
  const around = examples.map(({ pages }) => {
    const path =
      pages
        .map(({ uri }) => uri.path)
        .sort((a, b) => b.length - a.length)
        .find((each) => each.includes(from)) ?? from;
    const index = entry.at === "end" ? path.length - from.length : path.indexOf(from);
    const before = path.slice(0, index);
    const after = path.slice(index + from.length);
    const slash = after.indexOf("/");
    return [
      before.slice(Math.max(0, before.lastIndexOf("/"))),
      slash < 0 ? after + END : after.slice(0, slash + 1),
    ] as const;
  });
  const wordsOf = (text: string): string[] => text.split(/([/#._~;,-])/);
  const before = from.startsWith("/")
    ? ""
    : commonStart(around.map(([text]) => wordsOf(text).reverse()))
        .reverse()
        .join("");
  const [after, end] = cut(
    from.endsWith("/") ? "" : commonStart(around.map(([, text]) => wordsOf(text))).join(""),
    END,
  );
  const at = entry.at ?? (end === null ? undefined : "end");
  if (UNWRITABLE.test(before + after)) return { entry, examples };
  return { entry: { ...entry, from: before + from + after, to: before + to + after, ...(at && { at }) }, examples };
}

function commonStart([first = [], ...others]: readonly string[][]): string[] {
  const length = first.findIndex((word, index) => others.some((words) => words[index] !== word));
  return length < 0 ? first : first.slice(0, length);
}

function spellsOutSecret({ params = [], pairs = [], from = "", to = "" }: RuleEntry): boolean {
  return [...params, ...pairs, from, to].some(holdsSecret);
}

/** The rules that the pages of a host suggest. */
export function candidatesIn(clusters: Clusters): Candidate[] {
  const candidates = Array.from(
    groupBy(hintsInClusters(clusters), ({ entry }) => JSON.stringify(entry)).values(),
    (hints) => ({
      entry: (hints[0] as Hint).entry,
      examples: hints.map(({ example }) => example),
    }),
  );
  return [...familiesOf(candidates), ...candidates.map(narrowed)].filter(({ entry }) => !spellsOutSecret(entry));
}
