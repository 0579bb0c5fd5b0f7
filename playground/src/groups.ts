import { type Rule, tryParse } from "urikit";
import { findLinks } from "urikit/links";
import { dedupe } from "urikit/lists";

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
  const groups = urls.map((kept): Group => ({ kept, duplicates: [] }));
  return [
    ...dedupe(groups, {
      rules,
      url: ({ kept }) => kept,
      onMerge: ({ kept: url }, { into, rules: reasons }) => into.duplicates.push({ url, reasons }),
    }),
  ];
}
