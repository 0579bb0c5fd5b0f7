import type { Argument, Command, Option } from "commander";

/** What a shell offers for a value: the names of files, or these words. A word that ends in = or : is only a start. */
export type Values = "files" | readonly string[];

export interface FlagOutline {
  /** The short name, if there is one, and the long name. */
  names: string[];
  description: string;
  isRepeatable: boolean;
  /** Undefined if the flag takes no value. */
  value: { name: string; values: Values } | undefined;
}

/** What a shell needs to know of the program, or of one of its commands. */
export interface Outline {
  name: string;
  description: string;
  flags: FlagOutline[];
  operands: { name: string; values: Values; isVariadic: boolean }[];
  commands: Outline[];
}

/** Words to offer for a flag that takes more than a fixed set of choices, or for a command's arguments. */
export type Suggest = (command: Command, taker: Option | Argument) => readonly string[] | undefined;

/** The names that the help gives to values that are paths. */
const FILE_NAMES = new Set(["file", "files", "[host=]file", "map", "old", "new"]);

export function outlineOf(command: Command, suggest: Suggest): Outline {
  const help = command.createHelp();
  const valuesOf = (taker: Option | Argument, name: string): Values =>
    FILE_NAMES.has(name) ? "files" : (taker.argChoices ?? suggest(command, taker) ?? []);
  const flagOf = (option: Option): FlagOutline => {
    const name = option.flags.slice(option.flags.indexOf("<") + 1, -1);
    return {
      names: [option.short, option.long].filter((flag) => flag !== undefined),
      description: option.description,
      isRepeatable: option.description.includes("(repeatable)"),
      value: option.required ? { name, values: valuesOf(option, name) } : undefined,
    };
  };
  return {
    name: command.name(),
    description: help.subcommandDescription(command),
    flags: help.visibleOptions(command).map(flagOf),
    operands: command.registeredArguments.map((argument) => ({
      name: argument.name(),
      values: valuesOf(argument, argument.name()),
      isVariadic: argument.variadic,
    })),
    commands: help.visibleCommands(command).map((each) => outlineOf(each, suggest)),
  };
}

/** One word of bash or zsh that stands for exactly this text. */
export function quoted(text: string): string {
  return /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
