import { visible } from "../dom.js";

const PAGE_TERMS: readonly [RegExp, string][] = [
  [/^<input>: ?/, ""],
  [/which urikit\/node reads/, "which only the command reads"],
  [/(?:say )?--format (?:csv|tsv)/, "read it as a table"],
  [/--format lines/, "read it as a list"],
  [/(?<= (?:with|see) )--format\b/, "“Read as”"],
  [/(?<=^|(?:with|see) )--column\b/, "“Column”"],
  [/(?<=with )--encoding\b/, "“Charset”"],
];

/** The library's messages name the command's flags, for which the page has controls. */
export function inPageTerms(message: string): string {
  return visible(PAGE_TERMS.reduce((text, [term, own]) => text.replace(term, own), message));
}
