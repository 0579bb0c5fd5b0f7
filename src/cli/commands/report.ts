import type { Command } from "commander";
import type { MachineOptions } from "../../node/pool.js";
import { report } from "../../node/report.js";
import { addExamples, addReadingFlags, addThreadsFlag, filesOf, jobOptionsOf, type ReadingFlags } from "../flags.js";
import { addMemoryFlag } from "../key-flags.js";
import { paint } from "../terminal.js";

interface Flags extends ReadingFlags, MachineOptions {
  html?: true;
}

/** More would no longer be a glance. */
const MAX_ROWS = 60;
const MAX_COLUMNS = 140;

export function define(command: Command): void {
  addMemoryFlag(addThreadsFlag(addReadingFlags(command)))
    .description("show a list at a glance: its duplicates, sites, folders, parameters and problems")
    .argument("[files...]")
    .option("--html", "write a page, as -o does for a name that ends in .html")
    .action(run);
  addExamples(
    command,
    "urikit report crawl.csv",
    "urikit report access.log.gz --base https://example.com -o report.html",
  );
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { standard, base, baseColumn, defaultScheme, threads, memory, html, output = "-" } = flags;
  const { isTTY, rows, columns } = process.stdout;
  const screen =
    output === "-" && isTTY
      ? { rows: Math.min(rows || 24, MAX_ROWS), columns: Math.min(columns || 80, MAX_COLUMNS), paint }
      : undefined;
  const reading = { standard, base, baseColumn, defaultScheme };
  await report(filesOf(files, flags), output, { ...jobOptionsOf(flags), ...reading, threads, memory, html, screen });
}
