import { type Command, Option } from "commander";
import { COMPONENTS, type Component } from "../syntax/percent/encode.js";
import { addInvalidFlag, addListFlags, addResultFlags, addThreadsFlag, type ListFlags } from "./flags.js";

export interface CodingFlags extends ListFlags {
  component?: Component;
  charset?: string;
}

export function addCodingFlags(command: Command, componentHelp: string): Command {
  return addThreadsFlag(addResultFlags(addInvalidFlag(addListFlags(command))))
    .argument("[texts...]", "the texts themselves; for a file of them, use -f (default: read standard input)")
    .addOption(new Option("--component <name>", componentHelp).choices(COMPONENTS))
    .option("--charset <charset>", "the charset of the bytes that %XX escapes stand for (default: utf-8)");
}
