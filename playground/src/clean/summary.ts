// What was done, in words and as the command that does the same.
import { counted } from "../dom.js";
import type { Plan } from "./guess.js";
import { fileNameIn, type Job, type Outcome, type Reading } from "./job.js";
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
const quoted = (word: string): string => (/^\w[\w.-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

const words = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(" ");

/** A command with the flags that read the file as the page did. */
function lineOf(command: string, file: string, output: string, job: Job, { reading, format, column }: Plan): string {
  const { charset, defaultScheme } = job;
  const encoding = charset && `--encoding ${charset}`;
  if (reading === "prose") return words("urikit extract --format text", encoding, file, "|", command, "-o", output);
  const scheme = defaultScheme && `--default-scheme ${defaultScheme}`;
  const flags = [scheme, format && `--format ${format}`, column && `--column ${quoted(column)}`, encoding];
  return words(command, ...flags, file, "-o", output);
}

export function commandOf(job: Job, preset: string, outcome: Outcome): string {
  const dedupe = words(
    "urikit dedupe",
    preset !== "none" && `--preset ${preset}`,
    job.normalized && "--normalized",
    job.urls && outcome.reading !== "prose" && "--urls",
  );
  return lineOf(dedupe, "FILE", fileNameOf(outcome), job, outcome);
}

export const REPORT_NAME = "report.html";

export function reportCommandOf(job: Job, plan: Plan): string {
  return lineOf("urikit report", quoted(fileNameIn(job)), REPORT_NAME, job, plan);
}
