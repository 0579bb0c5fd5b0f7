import type { Command } from "commander";
import { Learner } from "../../lists/learn/learn.js";
import { reportOn } from "../../lists/learn/report.js";
import { redact } from "../../meaning/display/redact.js";
import { learnWith } from "../../node/learn.js";
import { addInvalidFlag, addListFlags, filesOf, jobOptionsOf, type ListFlags } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { plural, reporter } from "../reporter.js";

export function define(command: Command): void {
  addInvalidFlag(
    addListFlags(command),
    "with keep or drop, exit 0 even if rows are invalid; such rows are never used (default: exit 1)",
  )
    .summary("learn from a crawl which URLs are the same page")
    .description(
      "Learn rules for each site from the content digests, canonical URLs and redirects in a crawl. Print them as a file for --rules.",
    )
    .argument(
      "[files...]",
      "CDX, CDXJ, WARC, crawl.log, or a crawler's export such as Screaming Frog's (default: standard input)",
    )
    .action(run);
  groupFlags(command, ["--output"]);
  addExamples(
    command,
    "urikit learn crawl.cdx.gz -o learned.json",
    "urikit dedupe --preset crawl --rules learned.json links.txt",
  );
}

async function run(files: string[], flags: ListFlags): Promise<void> {
  const learner = new Learner();
  const file = await learnWith(learner, filesOf(files, flags), flags.output ?? "-", jobOptionsOf(flags));
  if (!flags.quiet) for (const line of reportOn(file, learner.leftovers)) reporter.line(redact(line));
  const count = file.sites.reduce((sum, { rules }) => sum + rules.length, 0);
  reporter.line(
    count === 0
      ? "the evidence supports no rule beyond --preset crawl"
      : `learned ${plural(count, "rule")}, to be used with --preset crawl`,
  );
}
