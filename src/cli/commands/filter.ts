import type { Command } from "commander";
import { doubtAboutSite } from "../../lists/filter/scope-entries.js";
import { batchesOf, entryIn, type NamedText } from "../../lists/filter/texts.js";
import type { Row } from "../../lists/row.js";
import { redact } from "../../meaning/display/redact.js";
import { type FileConditions, readEntries, requireOneStdin } from "../../node/condition-files.js";
import { filter } from "../../node/files.js";
import { addUrlsFlag, commaSeparated, FILES_HELP, filesOf, jobOptionsOf, repeated } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { addKeyFlags, type KeyFlags, keyOptionsOf } from "../key-flags.js";
import { placeOf, reporter } from "../reporter.js";

interface Flags extends KeyFlags, Omit<FileConditions, "scope" | "noTraps"> {
  scope?: string[];
  traps: boolean;
  invert?: true;
  explain?: true;
}

export function define(command: Command): void {
  addUrlsFlag(
    addKeyFlags(
      command,
      "keep or drop all invalid rows, and exit 0 (default: they fail every condition, and the exit status is 1)",
    ),
  )
    .summary("keep the rows whose URLs meet conditions")
    .description(
      "Print the rows whose URLs meet all the conditions. Where one condition has several values, such as two hosts, any of them is enough.",
    )
    .argument("[files...]", FILES_HELP)
    .option("--scheme <schemes>", "keep these schemes, such as http,https (repeatable)", commaSeparated)
    .option(
      "--host <hosts>",
      "keep these hosts, separated by commas; * matches any text, as in *.example.com (repeatable)",
      commaSeparated,
    )
    .option(
      "--site <domains>",
      "keep these registrable domains and their subdomains, such as example.com,example.org (repeatable)",
      commaSeparated,
    )
    .option("--ext <extensions>", "keep these file extensions, such as pdf,docx (repeatable)", commaSeparated)
    .option("--prefix <url|surt>", "keep URLs whose normal form or SURT key starts with this (repeatable)", repeated)
    .option(
      "--scope <file>",
      "keep URLs that match a line of this file: a host, a site or a prefix (repeatable)",
      repeated,
    )
    .option(
      "--match <regex>",
      "keep URLs whose normal form contains a match of this JavaScript regex (repeatable)",
      repeated,
    )
    .option(
      "--public",
      "keep http(s) URLs with a public IP address or a public top-level domain; names are not looked up in DNS",
    )
    .option(
      "--no-traps",
      "drop likely crawler traps: URLs with repeating path segments, over 20 segments, or over 2048 characters",
    )
    .option(
      "--block <file>",
      "drop URLs that this blocklist names: a hosts file, or a list of domains, URLs or ||host^ rules (repeatable)",
      repeated,
    )
    .option(
      "--robots <[host=]file>",
      "keep URLs that this robots.txt allows; without host=, all rows must have the same host (repeatable)",
      repeated,
    )
    .option("--agent <name>", "the crawler whose rules in the robots.txt apply (default: *)")
    .option("--invert", "print the rows that fail the conditions instead")
    .option("--explain", "for each dropped row, report the condition that it failed")
    .action(run);
  groupFlags(command, ["--site", "--host", "--prefix", "--match", "--invert", "--explain"], {
    "More conditions:": ["--scheme", "--ext", "--scope", "--public", "--no-traps", "--block", "--robots", "--agent"],
  });
  addExamples(
    command,
    "urikit filter --site example.com --no-traps links.txt",
    "urikit filter --scope scope.txt --public --explain crawl.cdx.gz",
    "urikit filter --robots robots.txt --agent Googlebot --invert sitemap.xml",
    "urikit filter --block hosts --block easylist.txt links.txt",
  );
}

async function readScopes(paths: readonly string[]): Promise<NamedText[]> {
  const files: NamedText[] = [];
  for (const path of paths) {
    const file = await readEntries(path);
    for (const { lines, firstLine } of batchesOf(file.text)) {
      for (const [index, line] of lines.entries()) {
        const doubt = doubtAboutSite(entryIn(line));
        if (doubt !== undefined) reporter.line(`${file.name}:${firstLine + index}:1: ${doubt}`);
      }
    }
    files.push(file);
  }
  return files;
}

function showDrop(row: Row, reason: string): void {
  reporter.line(`${placeOf(row)}: dropped: ${redact(row.url)} (${reason})`);
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { scheme, host, site, prefix, ext, match, traps, block, robots, agent, invert, explain } = flags;
  const paths = filesOf(files, flags);
  // With this flag, V8 moves most regexes that backtrack too much to an engine that takes linear time.
  if (match)
    (await import("node:v8")).setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");
  requireOneStdin([paths.find((path) => path === "-"), flags.scope, block, robots].flat());
  const scope = flags.scope && (await readScopes(flags.scope));
  for (const doubt of [site ?? []].flat().map(doubtAboutSite)) if (doubt) reporter.line(`--site: ${doubt}`);
  const conditions = { scheme, host, site, prefix, scope, ext, match, public: flags.public, noTraps: !traps };
  const options = {
    ...jobOptionsOf(flags),
    ...(await keyOptionsOf(flags)),
    ...conditions,
    block,
    robots,
    agent,
    invert,
    onDrop: explain && showDrop,
  };
  await filter(paths, flags.output ?? "-", options);
}
