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
      new Option("--level <level>", "how far the safe steps go (default: scheme)").choices(["syntax", "scheme"]),
    )
    .option("--idna", "turn non-ASCII hosts into Punycode under every standard")
    .addOption(
      new Option("--preset <name>", "also apply this list of lossy rules").choices(["crawl", "clean", "loose"]),
    )
    .option(
      "--rule <rule>",
      "add a rule: NAME, drop-params=a,b* or keep-params=a,b; end it with @HOST,… to confine it (repeatable)",
      repeated,
    )
    .option("--rules <file>", "add the rules of a file: ours, ClearURLs' or Brave's (repeatable)", repeated)
    .option(
      "--follow <map>",
      "give each URL the key of its final target, by a redirect map or a crawl's export (repeatable)",
      repeated,
    )
    .option("--skip-rule <name>", "leave out a rule of the preset (repeatable)", repeated);
  return addThreadsFlag(command);
}

export function addByFlag(command: Command): Command {
  return command.option(
    "--by <key>",
    "url, surt, host, site, path, params, pattern, folder, folder:N, ext, for count also param, or a template such as '{host} {query:id}' (default: url)",
  );
}

/** For the commands that hold keys. */
export function addMemoryFlag(command: Command): Command {
  return command.option(
    "--memory <size>",
    "past this, such as 512M, keys go to a temporary folder (default: half the machine's)",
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
