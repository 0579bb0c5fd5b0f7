import type { Command } from "commander";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { encode } from "../../syntax/charsets/coding.js";
import { encoding } from "../../syntax/charsets/encoding.js";
import { addCodingFlags, type CodingFlags } from "../coding-flags.js";
import { addExamples } from "../flags.js";
import { changing, visitRows } from "../rows.js";

export function define(command: Command): void {
  addCodingFlags(command, "where the text is to go (default: safe anywhere)")
    .description("percent-encode text")
    .action(run);
  addExamples(command, "urikit encode --component path 'reports/50% off'", "urikit encode --charset shift_jis 日本");
}

function run(texts: string[], flags: CodingFlags): Promise<void> {
  return visitRows(texts, flags, visitorOf(flags), { module: import.meta.url, holdsText: true });
}

export function visitorOf(flags: CodingFlags): Visitor {
  const options = { component: flags.component, charset: encoding(flags.charset ?? "utf-8").name };
  return changing(flags, (text) => encode(text, options), true);
}
