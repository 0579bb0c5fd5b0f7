import type { Command } from "commander";
import { equivalent, isValid, normalize } from "../../api/full.js";
import { RowContext } from "../../lists/context.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { jsonLine, recordOf } from "../../lists/writer.js";
import { compareStandards, type Reading } from "../../meaning/check/compare-standards.js";
import { visible } from "../../meaning/display/visible.js";
import type { NormalizeOptions } from "../../meaning/normalize/options.js";
import { fileAdvice } from "../advice.js";
import { addReadingFlags, IDENTIFIERS_HELP, type ReadingFlags, rowOptionsOf } from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { placeOf, reporter } from "../reporter.js";
import { visitRows } from "../rows.js";
import { aligned, paint } from "../terminal.js";

const LEVELS = ["syntax", "scheme", "crawl", "loose"] as const;

export function define(command: Command): void {
  addReadingFlags(command)
    .summary("show how the standards differ on one URL, or how alike two are")
    .description(
      "With one URL, or a list, show how the standards differ on each.\n" +
        `With two, print the lowest level at which they are equivalent (string, ${LEVELS.join(", ")}), ` +
        'or print "different" and exit 1.',
    )
    .argument("[identifiers...]", IDENTIFIERS_HELP)
    .action((identifiers: string[], flags: ReadingFlags) =>
      identifiers.length === 2 && flags.file === undefined
        ? comparePair(identifiers, flags)
        : compareEach(identifiers, flags),
    );
  groupFlags(command, ["--standard", "--base", "--json"]);
  addExamples(
    command,
    "urikit compare 'http://a.example\\@b.example/'",
    "urikit compare http://example.com:80 http://example.com/",
  );
}

async function comparePair(identifiers: string[], flags: ReadingFlags): Promise<void> {
  const context = new RowContext(rowOptionsOf(flags));
  const { options } = context;
  const [{ crawl }, { loose }] = [
    await import("../../meaning/rules/safe-rules.js"),
    await import("../../meaning/rules/loose-rules.js"),
  ];
  const steps = { syntax: { level: "syntax" }, scheme: {}, crawl: { rules: crawl }, loose: { rules: loose } } as const;
  const valid: string[] = [];
  const visit: Visitor["visit"] = (_, input) => {
    // This throws if the URL is invalid.
    normalize(input, options);
    valid.push(input);
    const [a, b] = valid;
    if (a === undefined || b === undefined) return undefined;
    const level = a === b ? "string" : LEVELS.find((name) => areEquivalent(a, b, { ...options, ...steps[name] }));
    if (level === undefined) process.exitCode = 1;
    return flags.json ? jsonLine({ a, b, level: level ?? null }) : (level ?? "different");
  };
  await visitRows(identifiers, flags, { context, visit }, { isReport: true, isShown: true });
}

function areEquivalent(a: string, b: string, options: NormalizeOptions): boolean {
  if (!equivalent(a, b, options)) return false;
  if (options.level !== "syntax" || (options.standard ?? "auto") !== "auto") return true;
  // The URL Standard's parser drops default ports, which goes beyond syntax. RFC 3987's keeps them, so ask it too.
  const { base, strict, level } = options;
  const asIris: NormalizeOptions = { standard: "rfc3987", base, strict, level };
  return !isValid(a, asIris) || !isValid(b, asIris) || equivalent(a, b, asIris);
}

async function compareEach(identifiers: string[], flags: ReadingFlags): Promise<void> {
  const context = new RowContext(rowOptionsOf(flags), "text");
  const standards = flags.standard && [flags.standard];
  const visit: Visitor["visit"] = (row) => {
    // The base is passed unparsed, so that each standard parses it in its own way.
    const base = (flags.baseColumn && row.cell(flags.baseColumn)) || flags.base;
    const comparison = compareStandards(row.url, { base, defaultScheme: flags.defaultScheme, standards });
    const advice = comparison.readings[0]?.valid ? "" : fileAdvice(row);
    if (advice !== "") reporter.line(`${placeOf(row)}: this is read as an identifier${advice}`);
    if (flags.json) return jsonLine({ ...recordOf(row), ...comparison });

    const groups = new Map<string, string[]>();
    for (const reading of comparison.readings) {
      const text = describe(reading);
      groups.set(text, [...(groups.get(text) ?? []), reading.standard]);
    }
    const { disagreements } = comparison;
    const verdict =
      disagreements.length === 0 ? "The standards agree." : `They disagree on: ${disagreements.join(", ")}`;
    return [...[...groups].map(([text, ids]) => `${paint("bold", ids.join(", "))}\n${text}\n`), verdict].join("\n");
  };
  await visitRows(identifiers, flags, { context, visit }, { isReport: true, isShown: true });
}

function describe({ components, uri, problems: [error] }: Reading): string {
  if (components === null)
    return visible(`  invalid at column ${(error?.start ?? 0) + 1}: ${error?.code}: ${error?.message}`);
  const { href, ...parts } = components;
  const present = Object.entries({ ...parts, "as a URI": uri ?? "none" }).filter(([, value]) => value !== null);
  return aligned(present.map(([name, value]) => ["", name, value || '""']));
}
