import { type Command, Option } from "commander";
import type { DocumentLink } from "../../find/values/stream.js";
import { formatsWhere } from "../../lists/formats/index.js";
import { jsonLine } from "../../lists/writer.js";
import { type ExtractOptions, extract } from "../../node/extract.js";
import {
  addFileFlags,
  addInvalidFlag,
  addOutputFormatFlag,
  commaSeparated,
  type FileFlags,
  filesOf,
} from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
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
  addOutputFormatFlag(
    addInvalidFlag(
      addFileFlags(command),
      "keep or drop links that are invalid, or relative without --base, and exit 0 (default: keep them, and exit 1)",
    ),
    "plain lines",
  )
    .summary("print the links in text, Markdown, HTML, XML, JSON or tables")
    .description("Print the links in text, Markdown, HTML, XML, JSON or tables, one on each line.")
    .argument("[files...]", "the documents to search (default: standard input)")
    .addOption(
      new Option(
        "--format <format>",
        "the format of the input (default: detected from its extension or content; failing that, markdown or html with --base, and text without)",
      ).choices(formatsWhere(({ isDocument }) => isDocument)),
    )
    .option("--base <url>", "the URL of the document, against which its relative links are resolved")
    .option("--column <name|number>", "search only this column or JSON path (default: all of them)")
    .option(
      "--sheet <name|number>",
      "the sheet of a workbook, or the file in a zip, to read (default: the first that has URLs)",
    )
    .option("--no-urls", "leave out URLs that start with a scheme")
    .option("--no-domains", "leave out bare domains, such as example.com")
    .option("--no-emails", "leave out e-mail addresses that lack mailto:")
    .option("--schemes <schemes>", "also find URLs with these schemes, such as ssh,s3 (repeatable)", commaSeparated)
    .option("--ips", "also find bare IP addresses")
    .option("--www", "find bare domains only if they start with www.")
    .option(
      "--no-tailoring",
      "follow Unicode's link detection (UTS #58) exactly, without urikit's extra rules for languages written without spaces",
    )
    .action((files: string[], flags: Flags) => {
      const domains = flags.domains && flags.www ? ("www" as const) : flags.domains;
      const options = { ...flags, domains, charset: flags.encoding, ...reporter.hooks(flags) };
      return extract(filesOf(files, flags), flags.output ?? "-", options, (link, file) => lineOf(link, file, flags));
    });
  groupFlags(command, ["--base", "--format", "--output", "--json"], {
    "Links in plain text (links made by markup are not affected):": [
      "--schemes",
      "--ips",
      "--www",
      "--no-urls",
      "--no-domains",
      "--no-emails",
      "--no-tailoring",
    ],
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
