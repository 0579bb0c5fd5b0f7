import { decode, encode } from "../bytes.js";
import { ListError } from "../error.js";
import type { Open } from "../list.js";
import { openFields } from "./fields.js";

// The CDX File Format (2015), by the names that index servers give the fields. Other letters stand for themselves.
// biome-ignore format: a table
const NAMES: Record<string, string> = {
  N: "urlkey", b: "timestamp", a: "url", m: "mime", s: "status", k: "digest", c: "digest", r: "redirect", M: "meta",
  S: "length", V: "offset", g: "filename", e: "ip",
};

/** The usual legends, by their count of fields, for a file that has none. */
const LEGENDS: Record<number, string> = { 7: "NbamskS", 9: "NbamskrVg", 10: "NbamskrMVg", 11: "NbamskrMSVg" };

/** CDX with or without a legend, and CDXJ. */
export const openCdx: Open = async (input, options) => {
  const head = decode((await input.sample(1)).bytes);
  const line = head.trim();
  if (/^[!@]|^\S+ \S+ (?:\S+ ){0,2}\{/.test(line))
    return (await import("./json-lines.js")).openJsonRecords(input, options, "cdxj");

  const [first, ...rest] = line.split(/[ \t]+/);
  const hasLegend = first === "CDX";
  const count = rest.length + 1;
  const letters = hasLegend ? rest : [...(LEGENDS[count] ?? "Nbams".padEnd(count, "-").slice(0, count))];
  const names = letters.map((letter) => NAMES[letter] ?? letter);
  if (line !== "" && !names.includes("url") && options.column === undefined) {
    input.throwIfFailed();
    throw new ListError("unreadable", `${input.name}: this is not CDX with a field for the URL ("a" in its legend)`);
  }
  if (!hasLegend) return openFields(input, options, { format: "cdx", names });
  // Its line end stays, as a blank line.
  const text = head.trimEnd();
  const lines = text.split(/\r\n?|\n/);
  input.skip(encode(text).length);
  return {
    ...openFields(input, options, { format: "cdx", names }, lines.length),
    header: { text: lines.at(-1) as string, names: letters },
  };
};
