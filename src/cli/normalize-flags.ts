import { type Command, Option } from "commander";
import type { NormalizeOptions } from "../normalize/options.js";
import { addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags } from "./flags.js";

export interface NormalizeFlags extends ReadingFlags {
  level?: "syntax" | "scheme";
  idna?: true;
}

export function addNormalizeFlags(command: Command): Command {
  return addInvalidFlag(addReadingFlags(command))
    .addOption(
      new Option("--level <level>", "how far the safe steps go (default: scheme)").choices(["syntax", "scheme"]),
    )
    .option("--idna", "turn non-ASCII hosts into Punycode under every standard");
}

export function normalizeOptionsOf(flags: NormalizeFlags): NormalizeOptions {
  return { ...optionsOf(flags), level: flags.level, idna: flags.idna };
}
