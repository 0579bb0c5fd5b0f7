import type { Command } from "commander";
import { equivalent, isValid } from "../../api/full.js";
import { compareStandards, type Reading } from "../../meaning/check/compare-standards.js";
import type { NormalizeOptions } from "../../meaning/normalize/options.js";
import { addExamples, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import type { Row } from "../input/row.js";
import { placeOf, Run, recordOf } from "../run.js";
import { aligned, paint, visible } from "../terminal.js";

const LEVELS = ["syntax", "scheme", "crawl", "loose"] as const;

export function define(command: Command): void {
  addReadingFlags(command)
    .summary("show how the standards differ on one identifier, or how alike two are")
    .description(
      "With one identifier, or a list, show how the standards differ on each.\n" +
        `With two, print the lowest level at which they are equivalent (string, ${LEVELS.join(", ")}), ` +
        'or print "different" and exit 1.',
    )
    .argument("[identifiers...]")
    .action((identifiers: string[], flags: ReadingFlags) =>
      identifiers.length === 2 && flags.file === undefined
        ? comparePair(identifiers, flags)
        : compareEach(identifiers, flags),
    );
  addExamples(
    command,
    "urikit compare 'http://a.example\\@b.example/'",
    "urikit compare http://example.com:80 http://example.com/",
  );
}

async function comparePair(identifiers: string[], flags: ReadingFlags): Promise<void> {
  const options = optionsOf(flags);
  const run = new Run(flags);
  const inputs: string[] = [];
  await run.each(identifiers, (row, input) => {
    if (run.attempt(row, () => equivalent(input, input, options))) inputs.push(input);
  });
  const [a, b] = inputs;
  if (a === undefined || b === undefined) return;

  const { crawl, loose } = await import("../../entries/crawl.js");
  const steps = { syntax: { level: "syntax" }, scheme: {}, crawl: { rules: crawl }, loose: { rules: loose } } as const;
  const level = a === b ? "string" : LEVELS.find((name) => areEquivalent(a, b, { ...options, ...steps[name] }));
  if (level === undefined) process.exitCode = 1;
  if (flags.json) run.output.json({ a, b, level: level ?? null });
  else run.output.result(level ?? "different");
  await run.output.flush();
}

function areEquivalent(a: string, b: string, options: NormalizeOptions): boolean {
  if (!equivalent(a, b, options)) return false;
  if (options.level !== "syntax" || options.standard !== undefined) return true;
  // The URL Standard's parser drops default ports by itself, which is not a matter of syntax. RFC 3987 can tell.
  const asIris: NormalizeOptions = { ...options, standard: "rfc3987" };
  return !isValid(a, asIris) || !isValid(b, asIris) || equivalent(a, b, asIris);
}

function compareEach(identifiers: string[], flags: ReadingFlags): Promise<void> {
  const { base, standard } = optionsOf(flags);
  const run = new Run(flags);
  return run.each(identifiers, (row: Row, input) => {
    const comparison = compareStandards(input, { base: base && flags.base, standards: standard && [standard] });
    const hint = comparison.readings[0]?.valid ? "" : run.hintFor(row, "");
    if (hint !== "") run.output.note(`${placeOf(row)}: this is read as an identifier${hint}`);
    if (flags.json) return run.output.json({ ...recordOf(row), ...comparison });

    const groups = new Map<string, string[]>();
    for (const reading of comparison.readings) {
      const text = describe(reading);
      groups.set(text, [...(groups.get(text) ?? []), reading.standard]);
    }
    for (const [text, ids] of groups) run.output.shown(`${paint("bold", ids.join(", "))}\n${text}\n`);
    const { disagreements } = comparison;
    run.output.shown(
      disagreements.length === 0 ? "The standards agree." : `They disagree on: ${disagreements.join(", ")}`,
    );
  });
}

function describe({ components, uri, problems: [error] }: Reading): string {
  if (components === null)
    return visible(`  invalid at column ${(error?.start ?? 0) + 1}: ${error?.code}: ${error?.message}`);
  const { href, ...parts } = components;
  const present = Object.entries({ ...parts, "as a URI": uri ?? "none" }).filter(([, value]) => value !== null);
  return aligned(present.map(([name, value]) => ["", name, value || '""']));
}
