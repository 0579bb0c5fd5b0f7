import { Argument, type Command } from "commander";
import { encode } from "../../lists/bytes.js";
import { standardOutput } from "../../node/sink.js";
import { bashScript } from "../completion/bash.js";
import { outlineOf } from "../completion/outline.js";
import { suggestionsFor } from "../completion/suggestions.js";
import { zshScript } from "../completion/zsh.js";
import { addExamples } from "../help.js";

const SCRIPTS = { bash: bashScript, zsh: zshScript };

export function define(command: Command): void {
  command
    .summary("print a script for Tab completion in bash or zsh")
    .description(
      "Print a script that completes commands, flags, values and file names on Tab. " +
        "Put the first example in ~/.bashrc, or the second in ~/.zshrc after compinit. " +
        "For zsh you can instead save the script as _urikit in a folder of fpath.",
    )
    .addArgument(new Argument("<shell>", "the shell that will run the script").choices(Object.keys(SCRIPTS)))
    .action(async (shell: keyof typeof SCRIPTS) => {
      const program = command.parent ?? command;
      const outline = outlineOf(program, await suggestionsFor(program));
      await standardOutput([], true).write(encode(SCRIPTS[shell](outline)));
    });
  addExamples(command, "source <(urikit completion bash)", "source <(urikit completion zsh)");
}
