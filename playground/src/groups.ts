import { equivalent, explain, type Rule, tryNormalize, tryParse } from "urikit";
import { dedupe } from "urikit/crawl";
import { findLinks } from "urikit/links";

export interface Group {
  kept: string;
  duplicates: { url: string; reasons: string[] }[];
}

/**
 * If most lines start with a scheme this is a list, and every line is a row, as for `urikit dedupe`. Other text is
 * searched for links, each of which keeps its spelling if that is a URL.
 */
export function urlsIn(text: string): { urls: string[]; isList: boolean } {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const isList = lines.filter((line) => /^[a-z][a-z\d+.-]*:\S/i.test(line)).length * 2 > lines.length;
  if (isList) return { urls: lines, isList };
  return {
    urls: findLinks(text).map((link) => (tryParse(link.text)?.href === link.href ? link.text : link.href)),
    isList,
  };
}

/** An invalid row is a group of its own, so that nothing is lost. */
export function groupsOf(urls: readonly string[], rules: readonly Rule[]): Group[] {
  const options = { rules };
  const groups = Array.from(dedupe(urls, options), (kept): Group => ({ kept, duplicates: [] }));
  const byForm = new Map(groups.map((group) => [tryNormalize(group.kept, options), group]));
  byForm.delete(null);

  const met = new Set<Group>();
  for (const url of urls) {
    const form = tryNormalize(url, options);
    if (form === null) continue;
    // A few schemes have normal forms that differ and are equivalent all the same.
    const group =
      byForm.get(form) ?? ([...byForm.values()].find(({ kept }) => equivalent(kept, url, options)) as Group);
    if (met.has(group)) group.duplicates.push({ url, reasons: reasonsFor(group.kept, url, rules) });
    met.add(group);
  }
  return groups;
}

function reasonsFor(a: string, b: string, rules: readonly Rule[]): string[] {
  if (a === b) return ["identical"];
  const names = [a, b].flatMap((url) => explain(url, { rules }).steps.map(({ rule }) => rule));
  return names.length > 0 ? [...new Set(names)] : ["the same name"];
}
