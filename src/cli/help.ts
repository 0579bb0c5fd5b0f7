import type { Command, HelpConfiguration, Option } from "commander";

/** For each heading of the help, the long names of the flags under it, in order. */
type FlagGroups = Readonly<Record<string, readonly string[]>>;

export const OTHER_FLAGS = "Other options:";

/** The flags that several commands have. */
const SHARED_GROUPS: FlagGroups = {
  "Normalising URLs:": ["--preset", "--rule", "--rules", "--skip-rule", "--follow", "--level", "--idna"],
  "Input:": ["--file", "--column", "--where", "--format", "--sheet", "--encoding", "--decimal"],
  "Output:": ["--output", "--output-format", "--json", "--urls", "--add-column", "--quiet"],
  "Parsing URLs:": ["--base", "--base-column", "--default-scheme", "--standard", "--strict", "--invalid"],
  [OTHER_FLAGS]: ["--threads", "--memory"],
};

/**
 * Puts a command's flags under headings: first the `common` ones, then the command's `own` groups, and then the shared
 * groups. A flag goes into the first group that names it. Call this after adding the last flag.
 */
export function groupFlags(command: Command, common: readonly string[], own: FlagGroups = {}): void {
  const ordered: Option[] = [];
  for (const [heading, names] of [{ "Common options:": common }, own, SHARED_GROUPS].flatMap(Object.entries)) {
    for (const name of names) {
      const option = command.options.find(({ long }) => long === name);
      if (option !== undefined && !ordered.includes(option)) ordered.push(option.helpGroup(heading));
    }
  }
  // commander shows groups and flags in the order of this array.
  (command.options as Option[]).sort((a, b) => ordered.indexOf(a) - ordered.indexOf(b));
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`);
}

/** Lists a flag's choices before its default, unless the description already explains each of them. */
function optionDescription({ description, argChoices = [] }: Option): string {
  const words = description.split(/[^\w-]+/);
  if (argChoices.every((choice) => words.includes(choice))) return description;
  return description.replace(/(?= \(default: )|$/, `: ${argChoices.join(", ")}`);
}

/** Leaves more of an 80-column line to the descriptions than commander does. */
export const HELP_STYLE: HelpConfiguration = { optionDescription, subcommandTerm: (command) => command.name() };
