import { equivalent, explain, isValid, normalize, type Rule, tryParse } from "urikit";
import { dedupe } from "urikit/crawl";
import { findLinks } from "urikit/links";

export interface Group {
  kept: string;
  duplicates: { url: string; reasons: string[] }[];
}

/** A line that is one URL is taken as it is. Any other is searched, and a link keeps its spelling if that is a URL. */
export function urlsIn(text: string): string[] {
  return text.split("\n").flatMap((written) => {
    const line = written.trim();
    if (/^[a-z]+:\/\/\S+$/i.test(line) && isValid(line)) return line;
    return findLinks(line).map((link) => (tryParse(link.text)?.href === link.href ? link.text : link.href));
  });
}

export function groupsOf(urls: readonly string[], rules: readonly Rule[]): Group[] {
  const options = { rules };
  const groups = new Map<string, Group>();
  for (const kept of dedupe(urls, options)) groups.set(normalize(kept, options), { kept, duplicates: [] });

  const met = new Set<Group>();
  for (const url of urls) {
    const group =
      groups.get(normalize(url, options)) ??
      ([...groups.values()].find(({ kept }) => equivalent(kept, url, options)) as Group);
    if (met.has(group)) group.duplicates.push({ url, reasons: reasonsFor(group.kept, url, rules) });
    met.add(group);
  }
  return [...groups.values()];
}

function reasonsFor(a: string, b: string, rules: readonly Rule[]): string[] {
  if (a === b) return ["identical"];
  const names = [a, b].flatMap((url) => explain(url, { rules }).steps.map(({ rule }) => rule));
  return names.length > 0 ? [...new Set(names)] : ["the same name"];
}
