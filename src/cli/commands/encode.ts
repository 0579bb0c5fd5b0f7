import type { Command } from "commander";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { encode } from "../../syntax/charsets/coding.js";
import { encoding } from "../../syntax/charsets/encoding.js";
import { addCodingFlags, type CodingFlags } from "../coding-flags.js";
import { addExamples, groupFlags } from "../help.js";
import { changing, visitRows } from "../rows.js";

export function define(command: Command): void {
  addCodingFlags(command, "the part of a URL that the text is for (default: escape enough for any part)")
    .summary("percent-encode text")
    .description("Percent-encode text, so that it can be put into a URL.")
    .action(run);
  groupFlags(command, ["--component", "--charset", "--file"]);
  addExamples(command, "urikit encode --component path 'reports/50% off'", "urikit encode --charset shift_jis 日本");
}

function run(texts: string[], flags: CodingFlags): Promise<void> {
  return visitRows(texts, flags, visitorOf(flags), { module: import.meta.url, holdsText: true });
}

export function visitorOf(flags: CodingFlags): Visitor {
  const options = { component: flags.component, charset: encoding(flags.charset ?? "utf-8").name };
  return changing(flags, (text) => encode(text, options), true);
}
