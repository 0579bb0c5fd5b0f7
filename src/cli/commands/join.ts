import { type Command, Option } from "commander";
import type { JoinCounts } from "../../lists/jobs/join.js";
import { join } from "../../node/join.js";
import { nameOf } from "../../node/source.js";
import { addOutputFormatFlag, forEachFile, jobOptionsOf, repeatable, repeated, usageError } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addByFlag, addKeyFlags, addMemoryFlag, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { plural, reporter } from "../reporter.js";

interface Flags extends KeyFlags {
  inner?: true;
  full?: true;
  sum?: string[];
}

export function define(command: Command): void {
  repeatable(forEachFile(addOutputFormatFlag(addMemoryFlag(addByFlag(addKeyFlags(command))), "csv")), "--decimal")
    .summary("combine the columns of several tables by URL")
    .description(
      "Print each row of the first file, with the columns of the rows in the other files that have the same URL. The output is CSV by default.",
    )
    .argument("[files...]", 'two or more lists, in any formats; "-" is standard input')
    .option(
      "--sum <column>",
      "before joining, merge the rows that share a key in each file that has this column, and add the column up (repeatable)",
      repeated,
    )
    .addOption(new Option("--inner", "print only the rows that have a match in every other file").conflicts("full"))
    .option("--full", "at the end, also print the rows of the other files that have no match in the first")
    .action(run);
  groupFlags(command, ["--preset", "--column", "--output", "--sum", "--inner", "--full"], {
    "Matching rows:": ["--by"],
  });
  addExamples(
    command,
    "urikit join --preset crawl crawl.csv gsc.csv",
    "urikit join --preset crawl --full --sum Clicks --sum Views crawl.csv gsc.zip ga4.csv -o audit.xlsx",
  );
}

async function run(files: string[], flags: Flags): Promise<void> {
  const inputs = [...files, ...(flags.file ?? [])];
  if (inputs.length < 2) throw usageError("join needs at least two lists");
  const { inner, full, sum } = flags;
  const options = { ...jobOptionsOf(flags), ...(await keyOptionsOf(flags)), inner, full, sum };
  const summary = await join(inputs, flags.output ?? "-", options);
  await reporter.close();
  const names = inputs.map(nameOf);
  for (const [side, counts] of summary.files.entries())
    for (const note of notesOn(counts)) reporter.line(`${names[side]}: ${note}`);
  const unmatched = summary.files.map(
    ({ unmatched, rows }, side) => `${unmatched} of ${plural(rows, "row")} in ${names[side]}`,
  );
  reporter.line(`no partner: ${unmatched.join(", ")}`);
}

/** Warns of repeated and emptied cells, which would otherwise distort a total without the user noticing. */
function notesOn({ repeated: keys, differing }: JoinCounts): string[] {
  const notes: string[] = [];
  if (keys > 0)
    notes.push(
      `${plural(keys, "key")} matched several rows here, so the partners' cells are repeated; --sum COLUMN merges such rows`,
    );
  if (differing.length > 0)
    notes.push(
      `left empty where merged rows differ: ${differing.map((name) => JSON.stringify(name)).join(", ")}; --sum adds a column up`,
    );
  return notes;
}
