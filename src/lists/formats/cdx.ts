import { decode, encode } from "../bytes.js";
import { ListError } from "../error.js";
import { firstLineOf, skipHeader } from "../input/text.js";
import type { Open } from "../list.js";
import { hasAbsoluteUrl } from "./columns.js";
import { openFields } from "./fields.js";

// The letters of the CDX File Format (2015), with the names that index servers use. Any other letter is its own name.
// biome-ignore format: a table
const NAMES: Record<string, string> = {
  N: "urlkey", b: "timestamp", a: "url", m: "mime", s: "status", k: "digest", c: "digest", r: "redirect", M: "meta",
  S: "length", V: "offset", g: "filename", e: "ip",
};

/** The usual legends, by their count of fields, for a file that has none. */
const LEGENDS: Record<number, string> = { 7: "NbamskS", 9: "NbamskrVg", 10: "NbamskrMVg", 11: "NbamskrMSVg" };

/**
 * Guesses the legend of a file without one. An index server may send any fields, so the usual legend is used only if
 * the URL is where that legend expects it.
 */
function legendOf(fields: readonly string[]): string[] {
  const usual = [...(LEGENDS[fields.length] ?? "Nbams".padEnd(fields.length, "-").slice(0, fields.length))];
  const url = fields.findIndex((field) => hasAbsoluteUrl([field]));
  if (url < 0 || /:|^-$/.test(fields[usual.indexOf("a")] ?? "")) return usual;
  return fields.map((field, index) => (index === url ? "a" : /^\d{14}$/.test(field) ? "b" : "-"));
}

/** CDX with or without a legend, and CDXJ. */
export const openCdx: Open = async (input, options) => {
  const line = await firstLineOf(input);
  if (/^[!@]|^\S+ \S+ (?:\S+ ){0,2}\{/.test(line))
    return (await import("./json-lines.js")).openJsonRecords(input, options, "cdxj");

  const fields = line.split(/[ \t]+/);
  const hasLegend = fields[0] === "CDX";
  const letters = hasLegend ? fields.slice(1) : legendOf(fields);
  // wget's legend is "a b a …": its first field repeats the URL, where other programs write a SURT key.
  const copy = letters.indexOf("a") < letters.lastIndexOf("a") ? letters.indexOf("a") : undefined;
  const names = letters.map((letter, index) => (index === copy ? "urlkey" : (NAMES[letter] ?? letter)));
  if (line !== "" && !names.includes("url") && options.column === undefined) {
    input.throwIfFailed();
    throw new ListError("unreadable", `${input.name}: this is not CDX with a field for the URL ("a" in its legend)`);
  }
  if (!hasLegend) return openFields(input, options, { format: "cdx", names });
  // A legend's first character declares its separator, so a leading space must be kept.
  const legend = decode((await input.sample(1)).bytes)
    .trimEnd()
    .split(/[\r\n]/)
    .at(-1) as string;
  const header = { bytes: encode(legend), names: letters };
  return openFields(input, options, { format: "cdx", names, copy }, await skipHeader(input, legend), header);
};
