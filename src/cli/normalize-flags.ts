import { type Command, Option } from "commander";
import type { NormalizeOptions } from "../meaning/normalize/options.js";
import { addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags, repeated } from "./flags.js";
import type { RuleFlags } from "./rules.js";

export interface NormalizeFlags extends ReadingFlags, RuleFlags {
  level?: "syntax" | "scheme";
  idna?: true;
  explain?: true;
}

export function addNormalizeFlags(command: Command): Command {
  return addInvalidFlag(addReadingFlags(command))
    .addOption(
      new Option("--level <level>", "how far the safe steps go (default: scheme)").choices(["syntax", "scheme"]),
    )
    .option("--idna", "turn non-ASCII hosts into Punycode under every standard")
    .addOption(new Option("--preset <name>", "also apply this list of lossy rules").choices(["crawl", "loose"]))
    .option(
      "--rule <rule>",
      "add a rule: NAME, drop-params=a,b* or keep-params=a,b; end it with @HOST,… to confine it (repeatable)",
      repeated,
    )
    .option("--skip-rule <name>", "leave out a rule of the preset (repeatable)", repeated);
}

export async function normalizeOptionsOf(flags: NormalizeFlags): Promise<NormalizeOptions> {
  const rules = (flags.preset ?? flags.rule ?? flags.skipRule) && (await (await import("./rules.js")).rulesOf(flags));
  return { ...optionsOf(flags), level: flags.level, idna: flags.idna, rules };
}
