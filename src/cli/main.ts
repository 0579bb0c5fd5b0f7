#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError, Option } from "commander";
import { ListError } from "../lists/error.js";
import { withFlags } from "../lists/flag-names.js";
import { redact } from "../meaning/display/redact.js";
import { visible } from "../meaning/display/visible.js";
import { isClosedPipe, unwritable } from "../node/errors.js";
import { runToEnd } from "../node/run-to-end.js";
import { UriError } from "../syntax/core/error.js";
import { refuseRepeats } from "./flags.js";
import { HELP_STYLE, OTHER_FLAGS } from "./help.js";
import { reporter } from "./reporter.js";
import { colors } from "./terminal.js";

/** The commands, under the headings that the help shows. */
const COMMANDS: Record<string, Record<string, () => Promise<{ define(command: Command): void }>>> = {
  "Lists of URLs:": {
    report: () => import("./commands/report.js"),
    dedupe: () => import("./commands/dedupe.js"),
    filter: () => import("./commands/filter.js"),
    count: () => import("./commands/count.js"),
    diff: () => import("./commands/diff.js"),
    join: () => import("./commands/join.js"),
  },
  "Single URLs, or each URL of a list:": {
    parse: () => import("./commands/parse.js"),
    check: () => import("./commands/check.js"),
    normalize: () => import("./commands/normalize.js"),
    resolve: () => import("./commands/resolve.js"),
    edit: () => import("./commands/edit.js"),
    convert: () => import("./commands/convert.js"),
    compare: () => import("./commands/compare.js"),
    encode: () => import("./commands/encode.js"),
    decode: () => import("./commands/decode.js"),
  },
  "Documents and crawls:": {
    extract: () => import("./commands/extract.js"),
    redirects: () => import("./commands/redirects.js"),
    learn: () => import("./commands/learn.js"),
  },
  "Help:": {
    standards: () => import("./commands/standards.js"),
    completion: () => import("./commands/completion.js"),
  },
};

/** Without a listener, a stream's error would crash the process. A closed pipe, as with `| head`, is not an error. */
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
  .version(createRequire(import.meta.url)("../../package.json").version, "-V, --version", "print the version of urikit")
  .helpOption("-h, --help", "show this help")
  .configureHelp(HELP_STYLE)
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

function addCommand(name: string, heading: string): Command {
  const helpFlag = new Option("-h, --help", "show this help").helpGroup(OTHER_FLAGS);
  return program.command(name).helpGroup(heading).addHelpOption(helpFlag);
}

const requested = process.argv[2] ?? "";

/** Only the command that runs is loaded. The help, completion and "Did you mean" need them all. */
async function defineCommands(): Promise<void> {
  const needsAll =
    requested === "completion" || !Object.values(COMMANDS).some((group) => Object.hasOwn(group, requested));
  for (const [heading, group] of Object.entries(COMMANDS)) {
    for (const [name, load] of Object.entries(group))
      if (needsAll || name === requested) (await load()).define(addCommand(name, heading));
  }
  program.commandsGroup("Help:").helpCommand("help [command]", "show the help of a command");
  for (const command of program.commands) refuseRepeats(command);
}

async function main(): Promise<void> {
  await defineCommands();
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else if (isClosedPipe(error)) {
      // A closed pipe, as with `| head`, is a success. But `check` still exits 1 for the errors that it has found.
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
}

runToEnd(main);
