import { visible } from "../dom.js";

const PAGE_TERMS: readonly [RegExp, string][] = [
  [/^<input>: ?/, ""],
  [/which urikit\/node reads/, "which only the command reads"],
  [/\(see urikit extract\)/, "(choose “prose” under “Read as”)"],
  [/^this line stands above the header$/, "$&, and is left out"],
  [/(?:say |see )?`format: "[ct]sv"`/, "read it as a table"],
  [/`format: "lines"`/, "read it as a list"],
  [/`format: "html"`/, "choosing HTML under “Read as”"],
  [/say so with `charset: "utf-16le"`/, "save it as UTF-8"],
  [/say `column: (\d+)`/, "put $1 under “Column”"],
  [/(?<= (?:with|see) )`format`/, "“Read as”"],
  [/(?<=^|(?:with|see) )`column`/, "“Column”"],
  [/(?<=with )`charset`/, "“Charset”"],
  [/; give its URL with `base`$/, ""],
];

/** The library's messages name its options, for which the page has controls. */
export function inPageTerms(message: string): string {
  return visible(PAGE_TERMS.reduce((text, [term, own]) => text.replace(term, own), message));
}
