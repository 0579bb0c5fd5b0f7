#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { ListError } from "../lists/error.js";
import { withFlags } from "../lists/flag-names.js";
import { redact } from "../meaning/display/redact.js";
import { visible } from "../meaning/display/visible.js";
import { isClosedPipe, unwritable } from "../node/errors.js";
import { UriError } from "../syntax/core/error.js";
import { refuseRepeats } from "./flags.js";
import { reporter } from "./reporter.js";
import { colors } from "./terminal.js";

const COMMANDS: Record<string, () => Promise<{ define(command: Command): void }>> = {
  parse: () => import("./commands/parse.js"),
  check: () => import("./commands/check.js"),
  resolve: () => import("./commands/resolve.js"),
  normalize: () => import("./commands/normalize.js"),
  report: () => import("./commands/report.js"),
  dedupe: () => import("./commands/dedupe.js"),
  diff: () => import("./commands/diff.js"),
  count: () => import("./commands/count.js"),
  filter: () => import("./commands/filter.js"),
  join: () => import("./commands/join.js"),
  redirects: () => import("./commands/redirects.js"),
  learn: () => import("./commands/learn.js"),
  compare: () => import("./commands/compare.js"),
  convert: () => import("./commands/convert.js"),
  edit: () => import("./commands/edit.js"),
  encode: () => import("./commands/encode.js"),
  decode: () => import("./commands/decode.js"),
  extract: () => import("./commands/extract.js"),
  standards: () => import("./commands/standards.js"),
};

/** Without a listener, a stream's error would crash the process. A reader that has seen enough is no fault. */
function writeHelp(stream: NodeJS.WriteStream, text: string): void {
  stream.off("error", onWriteError).on("error", onWriteError).write(text);
}

function onWriteError(cause: unknown): void {
  const error = unwritable("the output", cause);
  if (isClosedPipe(error) || process.exitCode === 2) return;
  process.exitCode = 2;
  reporter.line(`urikit: ${error.message}`);
  void reporter.flush();
}

const program = new Command("urikit")
  .description("Read, check and clean URLs, URIs and IRIs.")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .configureOutput({
    writeOut: (text) => writeHelp(process.stdout, text),
    writeErr: (text) => writeHelp(process.stderr, text),
    outputError: (message, write) => write(visible(redact(message), "\n")),
  })
  .addHelpText("after", "\nExample:\n  urikit dedupe links.txt\n\nEach command has its own --help.")
  .hook("preAction", (_, command) => {
    if ((command.opts().output ?? "-") !== "-") colors.isOn = false;
  })
  .exitOverride();

// Only the command that runs is loaded; help and suggestions need them all.
const requested = process.argv[2] ?? "";
for (const [name, load] of Object.entries(COMMANDS)) {
  if (name === requested || !Object.hasOwn(COMMANDS, requested)) (await load()).define(program.command(name));
}

for (const command of program.commands) refuseRepeats(command);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (isClosedPipe(error)) {
    // The reader has seen enough, as with `| head`. But what `check` has found still stands.
    if (requested !== "check") process.exitCode = 0;
  } else if (error instanceof ListError || error instanceof UriError) {
    await reporter.close(true);
    reporter.line(
      `urikit: ${redact(error instanceof ListError ? withFlags(error.message, process.argv.slice(2)) : error.message)}`,
    );
    process.exitCode = 2;
  } else {
    throw error;
  }
}
await reporter.close();
