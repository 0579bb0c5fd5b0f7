import type { Command } from "commander";
import { encode } from "../../lists/bytes.js";
import { jsonLine } from "../../lists/writer.js";
import { type StandardInfo, standards } from "../../meaning/standards/catalogue.js";
import { standardOutput } from "../../node/sink.js";
import { addExamples, groupFlags } from "../help.js";
import { paint } from "../terminal.js";

export function define(command: Command): void {
  command
    .summary("list the standards that --standard accepts")
    .description("List the standards that --standard accepts, each with its aliases.")
    .option("--json", "write JSON Lines: one JSON object on each line")
    .action(list);
  groupFlags(command, ["--json"]);
  addExamples(command, "urikit standards");
}

function describe({ id, title, link, aliases }: StandardInfo): string[] {
  const wrapped = aliases.join(", ").match(/\S.{0,80}(?= |$)/g) ?? [];
  return [
    `${paint("bold", id.padEnd(15))}${title}  ${paint("dim", link)}`,
    ...wrapped.map((line) => " ".repeat(17) + line),
  ];
}

function list({ json }: { json?: true }): Promise<void> {
  const lines = json ? standards.map(jsonLine) : standards.flatMap(describe);
  return standardOutput([], true).write(encode(`${lines.join("\n")}\n`));
}
