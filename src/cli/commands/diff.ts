import { type Command, Option } from "commander";
import type { Only } from "../../lists/jobs/diff.js";
import { diff } from "../../node/files.js";
import { addUrlsFlag, forEachFile, jobOptionsOf, usageError } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addByFlag, addKeyFlags, addMemoryFlag, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { optimizeOnlyHotCode } from "../optimizer.js";

interface Flags extends KeyFlags {
  only?: Only;
  all?: true;
}

export function define(command: Command): void {
  forEachFile(addMemoryFlag(addByFlag(addUrlsFlag(addKeyFlags(command)))))
    .summary("print the URLs that one list has and another lacks")
    .description("Print the rows of the new list whose URLs are not in the old list.")
    .argument("<old>", 'the earlier list, or "-" for standard input')
    .argument("[new]", "the later list, which may be in another format (default: standard input)")
    .addOption(
      new Option(
        "--only <rows>",
        "which rows to print: new (only in the new list), gone (only in the old list), or both (rows of the new list that the old one also has) (default: new)",
      ).choices(["new", "gone", "both"]),
    )
    .option("--all", "print every such row, instead of only the first for each key")
    .action(run);
  groupFlags(command, ["--only", "--all", "--preset", "--output"], { "Matching rows:": ["--by"] });
  addExamples(
    command,
    "urikit diff --preset crawl last-week.cdx.gz today.csv",
    "urikit diff --only gone --by path old-sitemap.xml sitemap.xml",
  );
}

async function run(earlier: string, later: string | undefined, flags: Flags): Promise<void> {
  const laters = [later ?? [], flags.file ?? []].flat();
  if (laters.length === 0 && process.stdin.isTTY) throw usageError("diff needs two lists, OLD and NEW");
  const options = { ...jobOptionsOf(flags), ...(await keyOptionsOf(flags)), only: flags.only, all: flags.all };
  await optimizeOnlyHotCode([earlier, ...laters]);
  await diff(earlier, laters.length > 0 ? laters : "-", flags.output ?? "-", options);
}
