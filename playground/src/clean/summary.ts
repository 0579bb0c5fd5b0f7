// What was done, in words and as the command that does the same.
import { counted } from "../dom.js";
import type { Job, Outcome, Reading } from "./job.js";
import { fileNameOf } from "./result.js";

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

export function summaryOf({ reading, kept, merges, invalid, leftOut, doubts }: Outcome): string {
  const isProse = reading === "prose";
  const figure = (items: readonly unknown[]): string => items.length.toLocaleString("en");
  const read = kept.length + merges.length + (isProse ? 0 : leftOut.length);
  const counts = [
    `${figure(kept)} kept`,
    `${figure(merges)} merged`,
    invalid.length > 0 && `${figure(invalid)} invalid and kept`,
    leftOut.length > 0 &&
      (isProse ? `${counted(leftOut.length, "line")} gave no link` : `${figure(leftOut)} without a URL left out`),
    doubts.length > 0 && `${figure(doubts)} to check`,
  ];
  return `Read as ${READINGS.get(reading)}. ${counted(read, isProse ? "link" : "row")}: ${counts.filter(Boolean).join(", ")}.`;
}

/** For a POSIX shell. */
const quoted = (word: string): string => (/^\w+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function commandOf(job: Job, preset: string, outcome: Outcome): string {
  const { reading, column } = outcome;
  const { charset, defaultScheme, urls, normalized } = job;
  const isProse = reading === "prose";
  const words = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(" ");
  const encoding = charset && `--encoding ${charset}`;
  const dedupe = words("urikit dedupe", preset !== "none" && `--preset ${preset}`, normalized && "--normalized");
  const output = `-o ${fileNameOf(outcome)}`;
  if (isProse) return words("urikit extract --format text", encoding, "FILE |", dedupe, output);
  const format = outcome.format && `--format ${outcome.format}`;
  const scheme = defaultScheme && `--default-scheme ${defaultScheme}`;
  return words(
    dedupe,
    urls && "--urls",
    scheme,
    format,
    column && `--column ${quoted(column)}`,
    encoding,
    "FILE",
    output,
  );
}
