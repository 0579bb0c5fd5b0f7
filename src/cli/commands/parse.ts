import type { Command } from "commander";
import { FULL } from "../../api/full-edition.js";
import { parseIn } from "../../api/parsing.js";
import { componentsOf } from "../../uri/components.js";
import { addExamples, addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import { Run, recordOf } from "../run.js";
import { compileTemplate } from "../template.js";
import { aligned, visible } from "../terminal.js";

interface Flags extends ReadingFlags {
  get?: string;
}

export function define(command: Command): void {
  addInvalidFlag(addReadingFlags(command))
    .description("show the components of identifiers")
    .argument("[identifiers...]")
    .option("--get <template>", "print only these, such as '{host} {query:id}'")
    .action(parse);
  addExamples(
    command,
    "urikit parse 'https://example.com:8443/a?id=7#top'",
    "urikit parse --get '{host}' -f links.txt",
  );
}

async function parse(identifiers: string[], flags: Flags): Promise<void> {
  const options = optionsOf(flags);
  const template = flags.get === undefined ? undefined : compileTemplate(flags.get);
  const run = new Run(flags);
  let separator = "";
  await run.each(identifiers, (row, input) => {
    const uri = run.attempt(row, () => parseIn(FULL, input, options));
    if (uri === undefined) {
      // An empty line keeps the output in step with the input.
      if (template && !flags.json && flags.invalid !== "drop") run.output.shown("");
    } else if (template) {
      if (flags.json) run.write(row, template(uri));
      else run.output.shown(visible(template(uri), "\t"));
    } else if (flags.json) {
      run.output.json({ ...recordOf(row), href: uri.href, standard: uri.standard, ...componentsOf(uri) });
    } else {
      const present = Object.entries({ href: uri.href, ...componentsOf(uri) }).filter(([, value]) => value !== null);
      run.output.shown(separator + aligned(present.map(([name, value]) => [name, value || '""'])));
      separator = "\n";
    }
  });
}
