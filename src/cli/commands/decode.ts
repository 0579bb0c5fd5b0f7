import type { Command } from "commander";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { decode } from "../../syntax/charsets/coding.js";
import { encoding } from "../../syntax/charsets/encoding.js";
import { decode as decodeUtf8 } from "../../syntax/percent/decode.js";
import { addCodingFlags, type CodingFlags } from "../coding-flags.js";
import { addExamples, groupFlags } from "../help.js";
import { changing, visitRows } from "../rows.js";

export function define(command: Command): void {
  addCodingFlags(
    command,
    'the part of a URL that the text is from (default: "+" is left alone; with form it becomes a space)',
  )
    .summary("percent-decode text")
    .description("Replace the %XX escapes in text with the characters that they stand for.")
    .action(run);
  groupFlags(command, ["--component", "--charset", "--file"]);
  addExamples(command, "urikit decode 'caf%C3%A9'", "urikit decode --charset windows-1251 '%CC%E8%F0'");
}

function run(texts: string[], flags: CodingFlags): Promise<void> {
  return visitRows(texts, flags, visitorOf(flags), { module: import.meta.url, holdsText: true });
}

export function visitorOf(flags: CodingFlags): Visitor {
  const charset = flags.charset && encoding(flags.charset).name;
  return changing(
    flags,
    (input) => {
      const text = flags.component === "form" ? input.replaceAll("+", " ") : input;
      return charset ? decode(text, { charset }) : decodeUtf8(text);
    },
    true,
  );
}
