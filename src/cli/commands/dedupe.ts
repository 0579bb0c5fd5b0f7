import type { Command } from "commander";
import { redact } from "../../meaning/display/redact.js";
import { type DedupeFileOptions, type DedupeSummary, dedupe, type Mention, type Merge } from "../../node/files.js";
import { addResultFlags, FILES_HELP, filesOf, jobOptionsOf, wholeNumber } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addByFlag, addKeyFlags, addMemoryFlag, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { optimizeOnlyHotCode } from "../optimizer.js";
import { placeOf, reporter } from "../reporter.js";
import { aligned } from "../terminal.js";

interface Flags extends KeyFlags, Pick<DedupeFileOptions, "max" | "prefer" | "seen"> {
  normalized?: true;
  explain?: true;
  stats?: true;
}

/** `--explain` quotes a kept URL once for each of its duplicates, so a very long one is cut to this length. */
const MAX_QUOTED_LENGTH = 1000;

export function define(command: Command): void {
  addMemoryFlag(addByFlag(addResultFlags(addKeyFlags(command))))
    .summary("remove the rows whose URLs are duplicates")
    .description(
      "Remove duplicates. Rows whose URLs have the same key form a group, and the first row of each group is printed as it was written.",
    )
    .argument("[files...]", FILES_HELP)
    .option("--max <count>", "keep up to this many rows of each group (default: 1)", wholeNumber)
    .option(
      "--prefer <row>",
      "which row of a group to keep: first, last, shortest (URL), or max:COLUMN or min:COLUMN for the highest or lowest value; it takes the place of the group's first row (default: first)",
    )
    .option("--seen <file>", "remember keys in this file, and leave out the rows that earlier runs with it printed")
    .option("--normalized", "print each URL in its normal form, instead of as it was written")
    .option("--explain", "for each dropped row, report which row it duplicates and which rules made them equal")
    .option("--stats", "print the counts of rows read, kept and merged on stderr")
    .action(run);
  groupFlags(command, ["--preset", "--column", "--output", "--stats", "--explain", "--normalized"], {
    "Choosing the rows to keep:": ["--by", "--prefer", "--max", "--seen"],
  });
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
  // With `--by` or `--rules`, JavaScript runs for every row, and so should be optimised as usual.
  if (flags.by === undefined && flags.rules === undefined) await optimizeOnlyHotCode(paths);
  const summary = await dedupe(paths, flags.output ?? "-", options);
  await reporter.close();
  if (stats) for (const line of statsOf(summary, flags).split("\n")) reporter.line(line);
}

function showMerge(row: Mention, { into, rules }: Merge): void {
  const isLong = into.url.length > MAX_QUOTED_LENGTH;
  // Redact before cutting, since a password that is cut in two would not be recognised.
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
