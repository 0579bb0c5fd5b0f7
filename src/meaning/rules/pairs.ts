// The pairs of a query, as text. It imports nothing, so that `stripTracking` stays small.

/** `query.split("&")`, which calls into the runtime and so is slower. */
export function pairsOf(query: string): string[] {
  const pairs: string[] = [];
  let start = 0;
  for (let end = query.indexOf("&"); end >= 0; start = end + 1, end = query.indexOf("&", start))
    pairs.push(query.slice(start, end));
  pairs.push(query.slice(start));
  return pairs;
}

/** The query with only the pairs that `keep` accepts, each as it was written; null if none is left. */
export function filterPairs(query: string, keep: (pair: string) => boolean): string | null {
  let kept: string | null = null;
  for (const pair of pairsOf(query)) if (keep(pair)) kept = kept === null ? pair : `${kept}&${pair}`;
  return kept?.length === query.length ? query : kept;
}

/** The name of a pair, as written. */
export function nameIn(pair: string): string {
  const index = pair.indexOf("=");
  return index < 0 ? pair : pair.slice(0, index);
}
