import type { Command } from "commander";
import type { Decimal } from "../../lists/figures.js";
import type { Tally } from "../../lists/keys/tallies.js";
import { count } from "../../node/count.js";
import { addExamples, filesOf, jobOptionsOf, wholeNumber } from "../flags.js";
import { addByFlag, addDecimalFlag, addKeyFlags, addMemoryFlag, type KeyFlags, keyOptionsOf } from "../key-flags.js";

interface Flags extends KeyFlags {
  sum?: string;
  decimal?: Decimal;
  top?: number;
}

const BAR_WIDTH = 20;
const EIGHTHS = " ▏▎▍▌▋▊▉";

export function define(command: Command): void {
  addDecimalFlag(addMemoryFlag(addByFlag(addKeyFlags(command))))
    .description("count the rows of each key, most first")
    .argument("[files...]")
    .option("--sum <column>", "put this column's total between the count and the key")
    .option("--top <count>", "print only so many keys", wholeNumber)
    .action(run);
  addExamples(
    command,
    "urikit count --by site --top 20 links.txt",
    "urikit count --preset crawl --sum Views export.csv",
  );
}

/** For a person: each count with a bar, as long as its share of the first and greatest. */
function withBars(): (tally: Tally) => string {
  let first: Tally | undefined;
  return (tally) => {
    first ??= tally;
    const eighths = Math.max(1, Math.round((8 * BAR_WIDTH * tally.count) / first.count));
    const bar = ("█".repeat(eighths >> 3) + EIGHTHS[eighths & 7]).trimEnd().padEnd(BAR_WIDTH);
    const sum = tally.sum === undefined ? "" : `${`${tally.sum}`.padStart(`${first.sum}`.length + 2)}  `;
    return `${`${tally.count}`.padStart(`${first.count}`.length)}  ${bar}  ${sum}${tally.key || "(invalid or empty)"}`;
  };
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { sum, decimal, top, json, output = "-" } = flags;
  const show = output === "-" && !json && process.stdout.isTTY ? withBars() : undefined;
  await count(filesOf(files, flags), output, {
    ...jobOptionsOf(flags),
    ...(await keyOptionsOf(flags)),
    sum,
    decimal,
    top,
    show,
  });
}
