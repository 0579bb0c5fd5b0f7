import type { Command } from "commander";
import { redact } from "../../meaning/display/redact.js";
import { type DedupeFileOptions, type DedupeSummary, dedupe, type Mention, type Merge } from "../../node/files.js";
import { addExamples, addResultFlags, filesOf, jobOptionsOf, wholeNumber } from "../flags.js";
import { addByFlag, addKeyFlags, addMemoryFlag, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { optimizeOnlyHotCode } from "../optimizer.js";
import { placeOf, reporter } from "../reporter.js";
import { aligned } from "../terminal.js";

interface Flags extends KeyFlags, Pick<DedupeFileOptions, "max" | "prefer" | "seen"> {
  normalized?: true;
  explain?: true;
  stats?: true;
}

/** A kept row is quoted once for each row that is merged into it, so a long one is cut short. Its place is given. */
const MAX_QUOTED_LENGTH = 1000;

export function define(command: Command): void {
  addMemoryFlag(addByFlag(addResultFlags(addKeyFlags(command))))
    .description("keep the first of each group of equivalent rows, as written")
    .argument("[files...]")
    .option("--max <count>", "keep up to so many rows of each group (default: 1)", wholeNumber)
    .option(
      "--prefer <row>",
      "first, last, shortest, max:COLUMN or min:COLUMN; it is printed where its group first stood (default: first)",
    )
    .option("--seen <file>", "print only rows that no earlier run with this key file printed")
    .option("--normalized", "print normal forms")
    .option("--explain", "for each dropped row, note the row it was merged into and the rules that did it")
    .option("--stats", "count rows and merges on stderr")
    .action(run);
  addExamples(command, "urikit dedupe links.txt", "urikit dedupe --preset crawl --explain --stats export.csv.gz");
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { max, prefer, seen, normalized, stats, explain, json } = flags;
  const onMerge = explain && (json ? () => {} : showMerge);
  const options = {
    ...jobOptionsOf(flags),
    ...(await keyOptionsOf(flags)),
    max,
    prefer,
    seen,
    normalized,
    stats,
    onMerge,
  };
  const paths = filesOf(files, flags);
  // Other keys and rule files keep JavaScript at work on every row.
  if (flags.by === undefined && flags.rules === undefined) await optimizeOnlyHotCode(paths);
  const summary = await dedupe(paths, flags.output ?? "-", options);
  await reporter.close();
  if (stats) for (const line of statsOf(summary, flags).split("\n")) reporter.line(line);
}

function showMerge(row: Mention, { into, rules }: Merge): void {
  const isLong = into.url.length > MAX_QUOTED_LENGTH;
  // A password may run on past the cut.
  const kept = isLong
    ? `${redact(into.url.slice(0, 2 * MAX_QUOTED_LENGTH)).slice(0, MAX_QUOTED_LENGTH)}…`
    : redact(into.url);
  reporter.line(
    `${placeOf(row)}: merged: ${redact(row.url)} into ${into.file}:${into.line} ${kept} (${rules.join(", ")})`,
  );
}

function statsOf({ read, kept, merged, invalid, merges }: DedupeSummary, flags: Flags): string {
  const counts = { read, kept, merged, invalid };
  if (flags.json) return JSON.stringify({ ...counts, merges });
  const fate = flags.invalid === "drop" ? "dropped" : "among those kept";
  return aligned([
    ...Object.entries(counts).map(([name, count]) => [
      name,
      String(count),
      name === "invalid" && count > 0 ? fate : "",
    ]),
    ...Object.entries(merges).map(([rule, count]) => [`merged by ${rule}`, String(count)]),
  ]);
}
