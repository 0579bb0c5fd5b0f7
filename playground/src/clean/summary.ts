// What was done, in words and as the command that does the same.
import { counted } from "../dom.js";
import type { Job, Outcome, Reading } from "./job.js";

export const READINGS = new Map<Reading, string>([
  ["lines", "a list"],
  ["tsv", "a table with tabs"],
  ["csv", "a table (CSV)"],
  ["jsonl", "a table (JSON Lines)"],
  ["cdx", "a table (CDX)"],
  ["log", "a log"],
  ["html", "HTML"],
  ["xml", "XML"],
  ["prose", "prose"],
]);

export function summaryOf({ reading, read, kept, merges, misses, doubts }: Outcome): string {
  const [unit, missed] =
    reading === "prose"
      ? ["link", `${counted(misses.length, "line")} gave no link`]
      : ["row", `${misses.length.toLocaleString("en")} invalid and kept`];
  const counts = [
    `${kept.toLocaleString("en")} kept`,
    `${merges.length.toLocaleString("en")} merged`,
    misses.length > 0 && missed,
    doubts.length > 0 && `${doubts.length.toLocaleString("en")} to check`,
  ];
  const name = reading === "markup" ? "HTML or XML" : READINGS.get(reading);
  return `Read as ${name}. ${counted(read, unit)}: ${counts.filter(Boolean).join(", ")}.`;
}

/** For a POSIX shell. */
const quoted = (word: string): string => (/^\w+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function commandOf(job: Job, preset: string, { reading }: Outcome): string {
  const { column, charset, defaultScheme, urls, normalized } = job;
  const isProse = reading === "prose";
  const words = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(" ");
  const encoding = charset && `--encoding ${charset}`;
  const dedupe = words("urikit dedupe", preset !== "none" && `--preset ${preset}`, normalized && "--normalized");
  if (isProse) return words("urikit extract --format text", encoding, "FILE |", dedupe);
  const format = job.reading && `--format ${job.reading}`;
  const scheme = defaultScheme && `--default-scheme ${defaultScheme}`;
  return words(dedupe, urls && "--urls", scheme, format, column && `--column ${quoted(column)}`, encoding, "FILE");
}
