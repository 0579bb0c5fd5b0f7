import type { Command } from "commander";
import type { Suggest } from "./outline.js";

/** The words for values that commander does not check against a list of choices. */
export async function suggestionsFor(program: Command): Promise<Suggest> {
  // These bring large tables, which `urikit --help` should not load.
  const { KEY_NAMES } = await import("../../lists/keys/by.js");
  const { FACTORIES, PRESETS } = await import("../../meaning/rules/spec.js");
  const { standards } = await import("../../meaning/standards/catalogue.js");
  const presets = await Promise.all(Object.values(PRESETS).map((load) => load()));
  const rules = [...new Set(presets.flat().map(({ name }) => name))];
  // A key is "COMMAND NAME", or NAME alone for every command.
  const words = new Map<string, readonly string[]>([
    ["standard", ["auto", ...standards.flatMap(({ id, aliases }) => [id, ...aliases])]],
    ["rule", [...rules, ...[...FACTORIES.keys()].map((name) => `${name}=`)]],
    ["skip-rule", rules],
    ["by", KEY_NAMES],
    ["count by", [...KEY_NAMES, "param"]],
    ["count sort", ["count", "key"]],
    ["dedupe prefer", ["first", "last", "shortest", "max:", "min:"]],
    ["help command", program.commands.map((command) => command.name())],
  ]);
  return (command, taker) => words.get(`${command.name()} ${taker.name()}`) ?? words.get(taker.name());
}
