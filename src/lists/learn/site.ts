import { registrableDomainOf } from "../../meaning/sites/public-suffix.js";
import type { RuleEntry, RuleFile } from "../rules/own-format.js";
import { alignedCandidatesIn } from "./alignment.js";
import { type Candidate, type Clusters, candidatesIn, type Example } from "./candidates.js";
import { hostOf, type Page } from "./evidence.js";
import { groupBy } from "./groups.js";
import { type Place, placesFor } from "./placing.js";
import { withoutSecrets } from "./secrets.js";
import { MIN_HOSTS, outweigh, rankOf, thresholdOf, whyRefused } from "./thresholds.js";
import { type Objections, Trial } from "./trial.js";

/**
 * Only this many candidates, those with the most examples, are tried, since each costs a pass over the host's pages.
 */
const MAX_TRIALS = 100;

/** A rule that had enough examples, and was not learned. */
export interface Refusal {
  readonly host: string;
  readonly entry: RuleEntry;
  readonly reason: string;
}

/** What the learned rules leave undone. */
export interface Leftovers {
  readonly refused: Refusal[];
  /** How many URLs redirect to, or name as canonical, a URL on their own host that still has a different key. */
  unmerged: number;
}

interface Host {
  readonly name: string;
  readonly clusters: Clusters;
  readonly candidates: readonly Candidate[];
  readonly trial: Trial;
}

const byRank = (a: Candidate, b: Candidate): number =>
  rankOf(a.entry) - rankOf(b.entry) || b.examples.length - a.examples.length;

function withEvidence(entry: RuleEntry, examples: readonly Example[], { conflicts }: Objections): RuleEntry {
  const urlsOf = (pages: readonly Page[]): string[] => pages.map(({ uri }) => withoutSecrets(uri.href));
  const plainest = examples.reduce((best, example) => (example.cost < best.cost ? example : best));
  const counterexample = conflicts[0] && { counterexample: urlsOf(conflicts[0]) };
  return {
    ...entry,
    evidence: { for: examples.length, against: conflicts.length, example: urlsOf(plainest.pages), ...counterexample },
  };
}

/** The `server` rules that several hosts of a site suggest, and that no host contradicts. */
function sharedRules(hosts: readonly Host[]): RuleEntry[] {
  const habits = hosts.flatMap(({ candidates }) =>
    candidates.filter(({ entry }) => thresholdOf(entry).reach === "server"),
  );
  const shared = [...groupBy(habits, ({ entry }) => JSON.stringify(entry)).values()].filter(
    ({ length }) => length >= MIN_HOSTS,
  );
  const candidates = shared.map((same) => ({
    entry: (same[0] as Candidate).entry,
    examples: same.flatMap(({ examples }) => examples),
  }));
  return candidates
    .sort(byRank)
    .slice(0, MAX_TRIALS)
    .flatMap(({ entry, examples }) => {
      const trials = hosts.map(({ trial }) => ({ trial, moves: trial.movesUnder(entry) }));
      if (trials.some(({ trial, moves }) => trial.objectionsTo(moves).conflicts.length > 0)) return [];
      for (const { trial, moves } of trials) trial.accept(entry, moves);
      return withEvidence(entry, examples, { conflicts: [], doubts: 0 });
    });
}

/** Learns a host's own rules one at a time. Each is tested together with the rules accepted before it. */
function ownRules({ name, clusters, candidates, trial }: Host, refused: Refusal[]): RuleEntry[] {
  const rules: RuleEntry[] = [];

  function tryEach(kind: readonly Candidate[]): void {
    let trials = 0;
    for (const { entry, examples } of kind) {
      const threshold = thresholdOf(entry);
      if (examples.length < threshold.minExamples || trials === MAX_TRIALS) continue;
      const open = examples.filter(({ pages: [a, b] }) => trial.keyOf(a).href !== trial.keyOf(b).href);
      if (open.length < threshold.minExamples || !open.some(({ pages }) => trial.changes(entry, pages))) continue;
      trials++;
      const everywhere = trial.movesUnder(entry);
      const places = placesFor(entry, open, everywhere, trial);
      const support = places.flatMap((place) => place.examples);
      const moves = places.length === 1 ? (places[0] as Place).moves : places.flatMap((place) => place.moves);
      const objections = trial.objectionsTo(moves);
      if (trial.isEndless(entry, moves)) continue;
      if (outweigh(support.length, objections, threshold)) {
        const paths = places.map(({ pattern }) => pattern).sort();
        const placed = paths[0] === "/*" ? entry : { ...entry, paths };
        trial.accept(placed, moves);
        rules.push(withEvidence(placed, support, objections));
      } else {
        const against = trial.objectionsTo(everywhere);
        refused.push({
          host: name,
          entry: withEvidence(entry, open, against),
          reason: whyRefused(open.length, against, threshold),
        });
      }
    }
  }

  // Each kind has its own count of trials, so that a host's many parameters do not crowd out its substitutions.
  for (const kind of groupBy(candidates.toSorted(byRank), ({ entry }) => entry.rule).values()) tryEach(kind);
  // URLs are aligned as the simpler rules have left them.
  tryEach(alignedCandidatesIn(clusters, trial));
  return rules;
}

function leadsToOtherKey(page: Page, { name, trial }: Host): boolean {
  return [...page.redirects, ...page.canonicals].some(
    ({ page: target, isVoid }) =>
      !isVoid &&
      target &&
      target !== page &&
      hostOf(target.uri) === name &&
      trial.keyOf(target).href !== trial.keyOf(page).href,
  );
}

/** The rules of a registrable domain: those for all its hosts, and then each host's own. */
export function learnSite(site: string, pages: readonly Page[], left: Leftovers): RuleFile["sites"] {
  const hosts = [...groupBy(pages, ({ uri }) => hostOf(uri))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, own]): Host => {
      const clusters = [...groupBy(own, (page) => page.cluster).values()].filter(({ length }) => length > 1);
      return { name, clusters, candidates: candidatesIn(clusters), trial: new Trial(own) };
    });
  const hasWww = (name: string): boolean => /[a-z]$/.test(name) && registrableDomainOf(name) !== null;
  const sections = [{ hosts: [site, `*.${site}`], rules: sharedRules(hosts) }];
  for (const host of hosts) {
    const rules = ownRules(host, left.refused);
    sections.push({ hosts: hasWww(host.name) ? [host.name, `www.${host.name}`] : [host.name], rules });
    left.unmerged += host.clusters.flat().filter((page) => leadsToOtherKey(page, host)).length;
  }
  return sections.filter(({ rules }) => rules.length > 0);
}
