import { isAbsolute, join } from "node:path";
import { type Command, Option } from "commander";
import { type ConvertOptions, toIriIn, toUriIn } from "../../api/converting.js";
import { AUTO } from "../../api/full-edition.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { file } from "../../meaning/schemes/file.js";
import type { PathOptions } from "../../meaning/schemes/file-path.js";
import { needsOwnSyntax } from "../../meaning/standards/own-syntax.js";
import {
  addExamples,
  addReadingFlags,
  addResultFlags,
  addStrictFlag,
  addThreadsFlag,
  type ReadingFlags,
} from "../flags.js";
import { changing, visitRows } from "../rows.js";

type Convert = (input: string, options: ConvertOptions & PathOptions) => string;

// Some forms need tables, so only the chosen one is imported.
const FORMS = {
  uri: async () => (input, options) => toUriIn(AUTO, input, withStandard(input, options)),
  iri: async () => (input, options) => toIriIn(AUTO, input, withStandard(input, options)),
  display: async () => (await import("../../meaning/display/display.js")).display,
  surt: async () => (await import("../../meaning/sites/surt.js")).surt,
  path: async () => file.toPath,
  "file-url": async () => (path, options) =>
    file.fromPath(options.platform === PLATFORM ? absolute(path) : path, options),
} satisfies Record<string, () => Promise<Convert>>;

/** These two read by RFC 3987, which refuses an ed2k link as the URL Standard does. */
function withStandard(input: string, options: ConvertOptions): ConvertOptions {
  return options.standard === undefined && needsOwnSyntax(input) ? { ...options, standard: "auto" } : options;
}

const PLATFORM = process.platform === "win32" ? "windows" : "posix";

function absolute(path: string): string {
  return isAbsolute(path) ? path : join(process.cwd(), path);
}

interface Flags extends ReadingFlags {
  to: keyof typeof FORMS;
  charset?: string;
  idna?: true;
  platform?: PathOptions["platform"];
}

export function define(command: Command): void {
  addThreadsFlag(addResultFlags(addStrictFlag(addReadingFlags(command, "rfc3987 for uri and iri, else auto"))))
    .description("write identifiers in another form")
    .argument("[identifiers...]")
    .addOption(new Option("--to <form>", "the form to write").choices(Object.keys(FORMS)).makeOptionMandatory())
    .option("--charset <charset>", "first re-encode escapes from this charset as UTF-8")
    .option("--idna", "convert hosts to or from Punycode")
    .addOption(
      new Option("--platform <platform>", "whose paths (default: this system's)").choices(["posix", "windows"]),
    )
    .action(convert);
  addExamples(
    command,
    "urikit convert --to uri 'https://example.com/résumé'",
    "urikit convert --to iri --charset shift_jis 'https://example.com/%93%FA%96%7B'",
  );
}

async function convert(identifiers: string[], flags: Flags): Promise<void> {
  await visitRows(identifiers, flags, await visitorOf(flags), { module: import.meta.url, holdsText: holdsText(flags) });
}

const holdsText = ({ to }: Flags): boolean => to === "file-url";

export async function visitorOf(flags: Flags): Promise<Visitor> {
  const own = { idna: flags.idna, platform: flags.platform ?? PLATFORM };
  const toForm: Convert = await FORMS[flags.to]();
  const reencode = await reencoder(flags.charset);
  // Nearly all rows have the same options, and a copy for each would take half the time.
  let last: { given: ConvertOptions; all: ConvertOptions & PathOptions } | undefined;
  const convertOne = (input: string, given: ConvertOptions): string => {
    if (last?.given !== given) last = { given, all: { ...given, ...own } };
    return toForm(reencode(input), last.all);
  };
  return changing(flags, convertOne, holdsText(flags));
}

async function reencoder(from: string | undefined): Promise<(input: string) => string> {
  if (from === undefined) return (input) => input;
  const { encoding, transcode } = await import("../../entries/charsets.js");
  encoding(from);
  return (input) => transcode(input, { from });
}
