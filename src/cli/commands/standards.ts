import type { Command } from "commander";
import { standards } from "../../meaning/standards/catalogue.js";
import { addExamples } from "../flags.js";
import { Output } from "../output.js";
import { paint } from "../terminal.js";

export function define(command: Command): void {
  command.description("list the values of --standard").option("--json", "write JSON Lines").action(list);
  addExamples(command, "urikit standards");
}

function list({ json }: { json?: true }): Promise<void> {
  const output = new Output();
  for (const info of standards) {
    if (json) {
      output.json(info);
      continue;
    }
    output.shown(`${paint("bold", info.id.padEnd(15))}${info.title}  ${paint("dim", info.link)}`);
    for (const line of info.aliases.join(", ").match(/\S.{0,80}(?= |$)/g) ?? []) output.shown(" ".repeat(17) + line);
  }
  return output.flush();
}
