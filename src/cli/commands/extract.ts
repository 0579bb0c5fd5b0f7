import { type Command, Option } from "commander";
import type { DocumentLink } from "../../find/values/stream.js";
import { formatsWhere } from "../../lists/formats/index.js";
import { jsonLine } from "../../lists/writer.js";
import { type ExtractOptions, extract } from "../../node/extract.js";
import {
  addExamples,
  addFileFlags,
  addInvalidFlag,
  addOutputFormatFlag,
  commaSeparated,
  type FileFlags,
  filesOf,
} from "../flags.js";
import { reporter } from "../reporter.js";

interface Flags extends FileFlags {
  format?: ExtractOptions["format"];
  base?: string;
  column?: string;
  sheet?: string;
  urls: boolean;
  domains: boolean;
  emails: boolean;
  tailoring: boolean;
  schemes?: string[];
  ips?: true;
  www?: true;
}

export function define(command: Command): void {
  addOutputFormatFlag(addInvalidFlag(addFileFlags(command)))
    .description("print the links in text, Markdown, HTML, XML, JSON or tables")
    .argument("[files...]")
    .addOption(
      new Option(
        "--format <format>",
        "default: by extension, else by content; else markdown with --base, and text without",
      ).choices(formatsWhere(({ isDocument }) => isDocument)),
    )
    .option("--base <url>", "the address of the document, for its relative links")
    .option("--column <name|number>", "only the links in this column or JSON path")
    .option(
      "--sheet <name|number>",
      "the sheet of a workbook, or the member of a zip (default: the first that has URLs)",
    )
    .option("--no-urls", "leave out URLs with a scheme")
    .option("--no-domains", "leave out bare domains")
    .option("--no-emails", "leave out bare e-mail addresses")
    .option("--schemes <schemes>", "also URLs of these schemes, such as ssh,s3 (repeatable)", commaSeparated)
    .option("--ips", "also bare IP addresses")
    .option("--www", "bare domains only if they start with www.")
    .option("--no-tailoring", "follow UTS #58 alone, without the rules for text that has no spaces")
    .action((files: string[], flags: Flags) => {
      const domains = flags.domains && flags.www ? ("www" as const) : flags.domains;
      const options = { ...flags, domains, charset: flags.encoding, ...reporter.hooks(flags) };
      return extract(filesOf(files, flags), flags.output ?? "-", options, (link, file) => lineOf(link, file, flags));
    });
  addExamples(
    command,
    "urikit extract notes.md",
    "urikit extract page.html --base https://example.com/ | urikit dedupe --preset crawl",
  );
}

function lineOf(link: DocumentLink, file: string, flags: Flags): string | undefined {
  if (link.href === null) {
    const reason = flags.base === undefined ? "it is invalid, or relative and needs --base" : "it is not a valid URL";
    reporter.invalid(
      { file, ...link, code: "link-unresolved", message: `the link is left as written: ${reason}` },
      flags,
    );
    if (flags.invalid === "drop") return undefined;
  }
  return flags.json ? jsonLine({ file, ...link }) : (link.href ?? link.text.replace(/[\t\n\r]/g, ""));
}
