import { type Command, InvalidArgumentError, Option } from "commander";
import type { KeyOptions } from "../lists/keys/keyer.js";
import type { MachineOptions } from "../node/pool.js";
import type { RuleOptions } from "../node/rules.js";
import { addReadingFlags, addStrictFlag, addThreadsFlag, type ReadingFlags, repeated, rowOptionsOf } from "./flags.js";
import { reporter } from "./reporter.js";

export interface KeyFlags extends ReadingFlags, RuleOptions, MachineOptions {
  level?: "syntax" | "scheme";
  idna?: true;
  by?: KeyOptions["by"];
}

export function addKeyFlags(command: Command, invalidHelp?: string): Command {
  addStrictFlag(addReadingFlags(command), invalidHelp)
    .addOption(
      new Option(
        "--level <level>",
        "how far to normalise without rules: syntax applies only what holds for every URI, and scheme also what the URL's scheme allows (default: scheme)",
      ).choices(["syntax", "scheme"]),
    )
    .option("--idna", "convert non-ASCII host names to Punycode, even under a --standard that would not")
    .addOption(
      new Option(
        "--preset <name>",
        "also apply a set of rules: crawl drops tracking parameters, session ids and fragments, and sorts the query; clean adds rules for links that people have shared; loose adds guesses to crawl, such as dropping www., so its URLs may not load (default: no rules)",
      ).choices(["crawl", "clean", "loose"]),
    )
    .option(
      "--rule <rule>",
      "also apply one rule: its name, drop-params=a,b* or keep-params=a,b; append @HOST,… to apply it only to those hosts (repeatable)",
      repeated,
    )
    .option(
      "--rules <file>",
      "also apply the rules in a file, in the format of urikit, ClearURLs or Brave (repeatable)",
      repeated,
    )
    .option(
      "--follow <map>",
      "treat each URL as the one that it finally redirects to, according to this redirect map or crawler's export (repeatable)",
      repeated,
    )
    .option("--skip-rule <name>", "leave out this rule of the preset (repeatable)", repeated);
  return addThreadsFlag(command);
}

export function addByFlag(command: Command, moreKeys = ""): Command {
  return command.option(
    "--by <key>",
    `the key that rows are grouped by: url (the normal form), host, site (the registrable domain), path (the URL without its query), params (path, and the parameters' names), pattern (params, with placeholders for ids and dates), folder, folder:N, ext (the file extension), surt (the key of web archives), ${moreKeys}or a template such as '{host} {query:id}' (default: url)`,
  );
}

/** Adds `--memory`, for the commands that keep the keys of all rows. */
export function addMemoryFlag(command: Command): Command {
  return command.option(
    "--memory <size>",
    "the memory to use for keys, such as 512M; the rest go to temporary files (default: half of the machine's)",
    size,
  );
}

function size(value: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([KMGT]?)(?:i?B)?$/i.exec(value) ?? [];
  const bytes = Number(amount) * 1024 ** ["", "K", "M", "G", "T"].indexOf(unit.toUpperCase());
  if (!(bytes >= 1024)) throw new InvalidArgumentError("Give a size with its unit, such as 512M or 4G.");
  return bytes;
}

export async function keyOptionsOf(flags: KeyFlags): Promise<KeyOptions & MachineOptions> {
  const { level, idna, by, threads, memory } = flags;
  const rules =
    (flags.preset ?? flags.rule ?? flags.rules ?? flags.skipRule ?? flags.follow) === undefined
      ? undefined
      : await (await import("../node/rules.js")).rulesOf({ ...flags, encoding: undefined }, (note) =>
          reporter.note(note),
        );
  return { ...rowOptionsOf(flags), level, idna, ...(by !== undefined && { by }), rules, threads, memory };
}
