import { type Command, Option } from "commander";
import { COMPONENTS, type Component } from "../syntax/percent/encode.js";
import { addInvalidFlag, addListFlags, addResultFlags, addThreadsFlag, type ListFlags } from "./flags.js";

export interface CodingFlags extends ListFlags {
  component?: Component;
  charset?: string;
}

export function addCodingFlags(command: Command, componentHelp: string): Command {
  return addThreadsFlag(addResultFlags(addInvalidFlag(addListFlags(command))))
    .argument("[texts...]")
    .addOption(new Option("--component <name>", componentHelp).choices(COMPONENTS))
    .option("--charset <charset>", "the charset of the escaped bytes (default: utf-8)");
}
