import { isAbsolute, join } from "node:path";
import { type Command, Option } from "commander";
import { type ConvertOptions, toIriIn, toUriIn } from "../../api/converting.js";
import { AUTO } from "../../api/full-edition.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { file } from "../../meaning/schemes/file.js";
import type { PathOptions } from "../../meaning/schemes/file-path.js";
import { needsOwnSyntax } from "../../meaning/standards/own-syntax.js";
import {
  addReadingFlags,
  addResultFlags,
  addStrictFlag,
  addThreadsFlag,
  IDENTIFIERS_HELP,
  type ReadingFlags,
} from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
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

/** `uri` and `iri` parse by RFC 3987 by default, which rejects schemes such as ed2k. Those are parsed by `auto`. */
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
    .summary("convert URLs to URIs, IRIs, SURT keys or file paths")
    .description("Convert each URL to another form.")
    .argument("[identifiers...]", IDENTIFIERS_HELP)
    .addOption(
      new Option(
        "--to <form>",
        "the form to write: uri (ASCII only), iri (with Unicode), display (for people to read), surt (the key of web archives), path (of a file: URL), or file-url (from a path); required",
      )
        .choices(Object.keys(FORMS))
        .makeOptionMandatory(),
    )
    .option("--charset <charset>", "first convert %XX escapes from this charset to UTF-8")
    .option("--idna", "also convert host names to Punycode (for uri) or from it (for iri)")
    .addOption(
      new Option(
        "--platform <platform>",
        "whether paths are in the posix or the windows style (default: this system's)",
      ).choices(["posix", "windows"]),
    )
    .action(convert);
  groupFlags(command, ["--to", "--file", "--idna", "--charset", "--platform"]);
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
  // Nearly all rows have the same options. Merging them again for each row would double the time.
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
