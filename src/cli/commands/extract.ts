import { type Command, Option } from "commander";
import { encoding } from "../../syntax/charsets/encoding.js";
import { addExamples, addFileFlags, addInvalidFlag, type ListFlags, optionsOf } from "../flags.js";
import { nameOfFile } from "../input/bytes.js";
import { extensionOf } from "../input/format.js";
import { readText } from "../input/text.js";
import { type Found, linksInHtml, linksInText } from "../link-streams.js";
import { Run } from "../run.js";

interface Flags extends Pick<ListFlags, "file" | "encoding" | "json" | "invalid"> {
  format?: "text" | "markdown" | "html";
  base?: string;
  urls: boolean;
  domains: boolean;
  emails: boolean;
  tailoring: boolean;
}

const HTML_EXTENSIONS = ["html", "htm", "xhtml", "shtml", "svg"];
const TEXT_EXTENSIONS = ["txt", "md", "markdown"];

export function define(command: Command): void {
  addInvalidFlag(addFileFlags(command))
    .description("print the links in text, Markdown or HTML")
    .argument("[files...]")
    .addOption(
      new Option(
        "--format <format>",
        "default: html by extension, or with --base unless .txt or .md; else text",
      ).choices(["text", "markdown", "html"]),
    )
    .option("--base <url>", "the address of an HTML page, for its relative links")
    .option("--no-urls", "leave out URLs with a scheme")
    .option("--no-domains", "leave out bare domains")
    .option("--no-emails", "leave out bare e-mail addresses")
    .option("--no-tailoring", "follow UTS #58 alone, without the rules for text that has no spaces")
    .action(extract);
  addExamples(
    command,
    "urikit extract notes.md",
    "urikit extract page.html --base https://example.com/ | urikit dedupe --preset crawl",
  );
}

async function extract(files: string[], { format, ...flags }: Flags): Promise<void> {
  const { base } = optionsOf(flags);
  const run = new Run(flags);
  for (const path of run.pathsOf(files)) {
    const extension = extensionOf(path);
    const seemsHtml =
      HTML_EXTENSIONS.includes(extension) || (base !== undefined && !TEXT_EXTENSIONS.includes(extension));
    const isHtml = format ? format === "html" : seemsHtml;
    const chunks = readText(path, flags.encoding);
    const links = isHtml
      ? linksInHtml(chunks, { base, encoding: flags.encoding ? encoding(flags.encoding) : undefined })
      : linksInText(chunks, flags);
    await run.consume(links, (batch) => {
      run.rows += batch.length;
      for (const link of batch) write(run, nameOfFile(path), link, flags);
    });
  }
}

function write(
  { output }: Run,
  file: string,
  link: Found,
  { json, invalid, base }: Pick<Flags, "json" | "invalid" | "base">,
): void {
  if (link.href === null) {
    const reason = base === undefined ? "it is invalid, or relative and needs --base" : "it is not a valid URL";
    output.note(`${file}:${link.line}:${link.column}: link-unresolved: the link is left as written: ${reason}`);
    if (invalid === undefined) process.exitCode = 1;
    if (invalid === "drop") return;
  }
  if (json) output.json({ file, ...link });
  else output.result(link.href ?? link.text.replace(/[\t\n\r]/g, ""));
}
