import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn } from "../../api/parsing.js";
import { schemeFor } from "../../meaning/schemes/parse-scheme.js";
import { orUndefined } from "../../syntax/core/error.js";
import { componentsOf } from "../../syntax/uri/components.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { addExamples, addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import { Run, recordOf } from "../run.js";
import { compileTemplate } from "../template.js";
import { aligned, visible } from "../terminal.js";

interface Flags extends ReadingFlags {
  get?: string;
}

export function define(command: Command): void {
  addInvalidFlag(addReadingFlags(command))
    .description("show the components of identifiers, and their schemes' fields")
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
  // An empty line for an invalid row keeps a picked column in step with the input.
  const keepsPlace = template && !flags.json && flags.invalid !== "drop";
  const run: Run = new Run(flags, { onInvalid: () => keepsPlace && run.output.shown("") });
  let separator = "";
  await run.each(identifiers, (row, input) => {
    const uri = run.attempt(row, () => parseIn(AUTO, input, options));
    if (uri === undefined) return;
    if (template) {
      if (flags.json) run.write(row, template(uri));
      else run.output.shown(visible(template(uri), "\t"));
    } else if (flags.json) {
      const fields = fieldsOf(uri) ?? null;
      run.output.json({ ...recordOf(row), href: uri.href, standard: uri.standard, ...componentsOf(uri), fields });
    } else {
      run.output.shown(separator + describe(uri));
      separator = "\n";
    }
  });
}

/** The fields of the identifier's scheme, if we know it and it reads them. Bytes are given in base64. */
function fieldsOf({ href }: Uri): object | undefined {
  const fields = orUndefined(() => schemeFor(href)?.parse(href));
  return fields?.scheme === "data" ? { ...fields, bytes: Buffer.from(fields.bytes).toString("base64") } : fields;
}

function describe(uri: Uri): string {
  const components = Object.entries({ href: uri.href, ...componentsOf(uri) }).filter(([, value]) => value !== null);
  const fields = Object.entries(fieldsOf(uri) ?? {})
    .map(([name, value]) => [`  ${name}`, JSON.stringify(value)])
    .filter(([name, value]) => name !== "  scheme" && !/^(?:null|\[\]|\{\})$/.test(value ?? ""));
  const heading = fields.length > 0 ? [["fields"]] : [];
  return aligned([...components.map(([name, value]) => [name, value || '""']), ...heading, ...fields]);
}
