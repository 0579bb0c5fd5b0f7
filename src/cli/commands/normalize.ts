import { type Command, Option } from "commander";
import { type Explanation, explainIn } from "../../api/explaining.js";
import { AUTO } from "../../api/full-edition.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { keyerFor } from "../../lists/keys/spec.js";
import { redact } from "../../meaning/display/redact.js";
import { normalize } from "../../node/files.js";
import { hasPatterns, watchRow } from "../../node/watchdog.js";
import { addResultFlags, IDENTIFIERS_HELP, jobOptionsOf, usageError } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addByFlag, addKeyFlags, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { placeOf, reporter } from "../reporter.js";
import { filesBeside, visitRows } from "../rows.js";

interface Flags extends KeyFlags {
  explain?: true;
  key?: true;
}

export function define(command: Command): void {
  addByFlag(addResultFlags(addKeyFlags(command)))
    .summary("print the normal form of each URL")
    .description("Print the normal form of each URL: the one spelling that all equivalent URLs share.")
    .argument("[identifiers...]", IDENTIFIERS_HELP)
    .option("--explain", "report each change on stderr, or in the JSON with --json")
    .addOption(
      new Option(
        "--key",
        "print the key that dedupe compares, which is the normal form as a strict URI unless --by chooses another",
      ).conflicts("explain"),
    )
    .action(run);
  groupFlags(command, ["--file", "--preset", "--explain", "--output"], { "Printing keys:": ["--key", "--by"] });
  addExamples(
    command,
    "urikit normalize --explain 'HTTP://Example.com:80/%7ea/../b'",
    "urikit normalize --preset crawl --add-column clean -f export.csv",
  );
}

async function run(identifiers: string[], flags: Flags): Promise<void> {
  if (flags.by !== undefined && !flags.key) throw usageError("--by chooses a key, so it needs --key");
  const keyer = await keyerFor(await keyOptionsOf(flags), { form: flags.key ? "key" : "normal" });
  if (!flags.explain) {
    const options = { ...jobOptionsOf(flags), identifiers, threads: flags.threads };
    return void (await normalize(filesBeside(identifiers, flags), flags.output ?? "-", keyer, options));
  }
  const isWatched = hasPatterns(keyer);
  const visit: Visitor["visit"] = (row, _, writer) => {
    const explain = (): Explanation => explainIn(AUTO, row.url, keyer.context.optionsOf(row));
    const { result, steps } = isWatched ? watchRow(row, explain) : explain();
    for (const { rule, before, after } of flags.json ? [] : steps)
      reporter.line(`${placeOf(row)}: ${rule}: ${redact(before)} -> ${redact(after)}`);
    return writer.result(row, result, { steps });
  };
  await visitRows(identifiers, flags, { context: keyer.context, visit }, {});
}
