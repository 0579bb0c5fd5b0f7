import type { Command } from "commander";
import { decode, encode } from "../../lists/bytes.js";
import { isSameName } from "../../lists/formats/columns.js";
import type { Tally } from "../../lists/jobs/count.js";
import { count } from "../../node/files.js";
import { standardOutput, type Target } from "../../node/sink.js";
import { addOutputFormatFlag, FILES_HELP, filesOf, jobOptionsOf, repeated, wholeNumber } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addByFlag, addKeyFlags, addMemoryFlag, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { optimizeOnlyHotCode } from "../optimizer.js";

interface Flags extends KeyFlags {
  sum?: string[];
  sort?: string;
  header?: true;
  top?: number;
}

const BAR_WIDTH = 20;
const COUNT_WIDTH = 7;
const EIGHTHS = " ▏▎▍▌▋▊▉";

export function define(command: Command): void {
  addOutputFormatFlag(addMemoryFlag(addByFlag(addKeyFlags(command), "param (each parameter's name), ")), "plain lines")
    .summary("count rows by URL, host, site or another key")
    .description("Count the rows that have each key, and print the largest counts first.")
    .argument("[files...]", FILES_HELP)
    .option("--sum <column>", "also print this column's total for each key (repeatable)", repeated)
    .option(
      "--sort <order>",
      "sort by count, by key, or by a column of --sum (default: the first column of --sum, else count)",
    )
    .option("--header", "start with a line of column names, as a table written with --output always does")
    .option("--top <count>", "print only this many keys (default: every key)", wholeNumber)
    .action(run);
  groupFlags(command, ["--by", "--top", "--sum", "--sort", "--header"]);
  addExamples(
    command,
    "urikit count --by site --top 20 links.txt",
    "urikit count --preset crawl --sum Views export.csv",
  );
}

/** Formats each line for a terminal, with a bar for the number that it is sorted by. The first line's bar is full. */
function withBars({ sum: columns = [], sort = columns[0] }: Flags): (tally: Tally) => string {
  const sumsOf = ({ sum, sums }: Tally): string[] => columns.map((column) => `${(sums ? sums[column] : sum) ?? ""}`);
  const place = sort === "count" ? -1 : columns.findIndex((column) => isSameName(column, sort ?? ""));
  const sizeOf = (tally: Tally): number => (place < 0 ? tally.count : Number(sumsOf(tally)[place]));
  let first: Tally | undefined;
  return (tally) => {
    first ??= tally;
    const share = sizeOf(tally) > 0 ? Math.min(1, sizeOf(tally) / sizeOf(first)) : 0;
    const eighths = share > 0 ? Math.max(1, Math.round(8 * BAR_WIDTH * share)) : 0;
    const bar = ("█".repeat(eighths >> 3) + EIGHTHS[eighths & 7]).trimEnd().padEnd(BAR_WIDTH);
    const widths = sumsOf(first).map(({ length }) => length + 2);
    const sums = sumsOf(tally).map((sum, index) => `${sum.padStart(widths[index] ?? 0)}  `);
    // The first line has the widest count only if the lines are sorted by count.
    const count = `${tally.count}`.padStart(place < 0 && sort !== "key" ? `${first.count}`.length : COUNT_WIDTH);
    return `${count}  ${sort === "key" ? "" : `${bar}  `}${sums.join("")}${tally.key || "(invalid or empty)"}`;
  };
}

/** Takes tallies as JSON Lines, and draws them on the terminal. */
function chart(inputs: readonly string[], flags: Flags): Target {
  const terminal = standardOutput(inputs, false);
  const show = withBars(flags);
  const draw = (line: string): string => `${show(JSON.parse(line))}\n`;
  return { write: (bytes) => terminal.write(encode(decode(bytes).trimEnd().split("\n").map(draw).join(""))) };
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { sort, header, top, json, outputFormat, output = "-" } = flags;
  const sum = flags.sum?.length === 1 ? flags.sum[0] : flags.sum;
  const inputs = filesOf(files, flags);
  const options = { ...jobOptionsOf(flags), ...(await keyOptionsOf(flags)), sum, sort, header, top };
  if (flags.by === "host" || flags.by === "site") await optimizeOnlyHotCode(inputs);
  if (output === "-" && !json && !outputFormat && !header && process.stdout.isTTY)
    await count(inputs, chart(inputs, flags), { ...options, json: true });
  else await count(inputs, output, options);
}
