import type { Command } from "commander";
import { redirects } from "../../node/redirects.js";
import { addOutputFormatFlag, filesOf, jobOptionsOf, repeatable, usageError } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addKeyFlags, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { plural, reporter } from "../reporter.js";

interface Flags extends KeyFlags {
  flatten?: true;
}

export function define(command: Command): void {
  addOutputFormatFlag(addKeyFlags(command), "csv")
    .summary("find the chains, loops and conflicts in a redirect map")
    .description(
      "Follow each row of a redirect map to its final target. Exit 1 if there are chains, loops or conflicts.",
    )
    .argument("[map]", "a table of sources and targets, or a crawler's export (default: standard input)")
    .option("--flatten", "replace each target with the final target, instead of adding columns")
    .action(run);
  repeatable(
    command,
    "--column",
    "the column of sources and, given again (repeatable), that of targets (default: columns with names such as from and to)",
  );
  groupFlags(command, ["--base", "--flatten", "--column", "--output"]);
  addExamples(
    command,
    "urikit redirects --base https://example.com map.csv",
    "urikit redirects --base https://example.com --flatten map.csv -o flat.csv",
  );
}

async function run(map: string | undefined, flags: Flags): Promise<void> {
  const [input = "-", second] = filesOf([map ?? []].flat(), flags);
  if (second !== undefined) throw usageError("redirects reads one map");
  const { flatten } = flags;
  const options = { ...jobOptionsOf(flags), ...(await keyOptionsOf(flags)), flatten };
  const { problems, read } = await redirects(input, flags.output ?? "-", options);
  const { chain, loop, conflict } = problems;
  if (loop + conflict + (flatten ? 0 : chain) > 0) process.exitCode = 1;
  await reporter.close();
  if (chain + loop + conflict === 0) return;
  const chains = `${chain} ${flatten ? "flattened" : "in a chain"}`;
  reporter.line(`${plural(read, "row")}: ${chains}, ${loop} in a loop, ${conflict} in conflict`);
}
