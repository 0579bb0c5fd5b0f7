import type { Command } from "commander";
import type { MachineOptions } from "../../node/pool.js";
import { report } from "../../node/report.js";
import { addReadingFlags, addThreadsFlag, FILES_HELP, filesOf, jobOptionsOf, type ReadingFlags } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addMemoryFlag } from "../key-flags.js";
import { paint } from "../terminal.js";

interface Flags extends ReadingFlags, MachineOptions {
  html?: true;
}

/** The report stays within this size even on a larger terminal, so that it can be read at a glance. */
const MAX_ROWS = 60;
const MAX_COLUMNS = 140;

export function define(command: Command): void {
  addMemoryFlag(addThreadsFlag(addReadingFlags(command)))
    .summary("summarise a list: duplicates, sites, parameters and problems")
    .description("Summarise a list: its duplicates, sites, folders, parameters and problems.")
    .argument("[files...]", FILES_HELP)
    .option("--html", "write an HTML page; this is implied if the name of --output ends in .html")
    .action(run);
  groupFlags(command, ["--output", "--html", "--column", "--base"]);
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
