import { type Command, Option } from "commander";
import type { ConvertOptions } from "../../api/converting.js";
import { toIri, toUri } from "../../api/full.js";
import { addExamples, addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import { Run } from "../run.js";

type Convert = (input: string, options: ConvertOptions) => string;

// Each form loads its own tables, so only the chosen one is imported.
const FORMS = {
  uri: async () => toUri,
  iri: async () => toIri,
} satisfies Record<string, (flags: { platform?: never }) => Promise<Convert>>;

interface Flags extends ReadingFlags {
  to: keyof typeof FORMS;
  charset?: string;
  idna?: true;
}

export function define(command: Command): void {
  addInvalidFlag(addReadingFlags(command, "rfc3987 for uri and iri, else whatwg"))
    .description("write identifiers in another form")
    .argument("[identifiers...]")
    .addOption(new Option("--to <form>", "the form to write").choices(Object.keys(FORMS)).makeOptionMandatory())
    .option("--charset <charset>", "first re-encode escapes from this charset as UTF-8")
    .option("--idna", "convert hosts to or from Punycode")
    .action(convert);
  addExamples(
    command,
    "urikit convert --to uri 'https://example.com/résumé'",
    "urikit convert --to iri --charset shift_jis 'https://example.com/%93%FA%96%7B'",
  );
}

async function convert(identifiers: string[], flags: Flags): Promise<void> {
  const options = { ...optionsOf(flags), idna: flags.idna };
  const toForm: Convert = await FORMS[flags.to]();
  const reencode = await reencoder(flags.charset);
  await new Run(flags).rewrite(identifiers, (input) => toForm(reencode(input), options));
}

async function reencoder(from: string | undefined): Promise<(input: string) => string> {
  if (from === undefined) return (input) => input;
  const { encoding, transcode } = await import("../../charsets.js");
  encoding(from);
  return (input) => transcode(input, { from });
}
