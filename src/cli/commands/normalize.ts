import type { Command } from "commander";
import { normalize } from "../../api/full.js";
import { addExamples } from "../flags.js";
import { addNormalizeFlags, type NormalizeFlags, normalizeOptionsOf } from "../normalize-flags.js";
import { Run } from "../run.js";

export function define(command: Command): void {
  addNormalizeFlags(command).description("print normal forms").argument("[identifiers...]").action(run);
  addExamples(command, "urikit normalize 'HTTP://Example.com:80/%7ea/../b'", "urikit normalize -f links.txt");
}

function run(identifiers: string[], flags: NormalizeFlags): Promise<void> {
  const options = normalizeOptionsOf(flags);
  return new Run(flags).rewrite(identifiers, (input) => normalize(input, options));
}
