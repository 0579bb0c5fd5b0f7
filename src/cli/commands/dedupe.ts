import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { failToNormalize, keepsNormalUrls, keyIn, tryNormalizeIn } from "../../api/normalizing.js";
import { KeySet } from "../../lists/key-set.js";
import { dedupeLines } from "../dedupe-shortcut.js";
import { addExamples } from "../flags.js";
import type { Row } from "../input/row.js";
import { rulesBetween } from "../merges.js";
import { addNormalizeFlags, type NormalizeFlags, normalizeOptionsOf } from "../normalize-flags.js";
import { withoutPasswords } from "../passwords.js";
import { type Handler, placeOf, Run, recordOf } from "../run.js";
import { aligned } from "../terminal.js";

interface Flags extends NormalizeFlags {
  normalized?: true;
  stats?: true;
}

export function define(command: Command): void {
  addNormalizeFlags(command)
    .description("keep the first of each group of equivalent rows, as written")
    .argument("[files...]")
    .option("--normalized", "print normal forms")
    .option("--explain", "for each dropped row, note the row it was merged into and the rules that did it")
    .option("--stats", "count rows and merges on stderr")
    .action(dedupe);
  addExamples(command, "urikit dedupe links.txt", "urikit dedupe --preset crawl --explain --stats export.csv.gz");
}

async function dedupe(files: string[], flags: Flags): Promise<void> {
  const options = await normalizeOptionsOf(flags);
  const run = new Run(flags, { echoes: true });
  const seen = new KeySet();
  const merges = new Map<string, number>();
  const isAccounting = flags.explain || flags.stats;
  let merged = 0;

  /** Like `seen.add`, but it remembers each first row, to account for those that follow it. */
  const addAndAccount = (key: string, row: Row, input: string): boolean => {
    const note = seen.addNoted(key, JSON.stringify([row.file, row.line, row.text === key ? null : row.text]));
    if (note === undefined) return true;
    const [file, line, written] = JSON.parse(note) as [string, number, string | null];
    const text = written ?? key;
    const rules = rulesBetween(run.inputOf({ text }), input, options);
    merged++;
    for (const rule of rules) merges.set(rule, (merges.get(rule) ?? 0) + 1);
    if (flags.explain && flags.json) {
      run.output.json({ ...recordOf(row), mergedInto: { file, line, input: text }, rules });
    } else if (flags.explain) {
      run.output.note(
        `${placeOf(row)}: merged: ${withoutPasswords(row.text)} into ${file}:${line} ${withoutPasswords(text)} (${rules.join(", ")})`,
      );
    }
    return false;
  };

  const handle: Handler = (row, input) => {
    const key = keyIn(AUTO, input, options) ?? run.attempt(row, () => failToNormalize(AUTO, input, options));
    if (key === undefined || !(isAccounting ? addAndAccount(key, row, input) : seen.add(key))) return;
    run.write(row, (flags.normalized ? tryNormalizeIn(AUTO, input, options) : null) ?? row.text);
  };

  const isPlain =
    !isAccounting && !flags.json && (flags.column ?? flags.encoding) === undefined && keepsNormalUrls(AUTO, options);
  for (const path of run.pathsOf(files)) {
    await (isPlain && run.formatOf(path) === "lines" ? dedupeLines(run, path, seen, handle) : run.eachIn(path, handle));
  }
  if (flags.stats) await showStats(run, flags, merged, merges);
}

function showStats(
  { rows, invalidRows, output }: Run,
  flags: Flags,
  merged: number,
  merges: Map<string, number>,
): Promise<void> {
  const dropped = flags.invalid === "drop" ? invalidRows : 0;
  const counts = { read: rows, kept: rows - merged - dropped, merged, invalid: invalidRows };
  const byRule = [...merges].sort(([, a], [, b]) => b - a);
  const table = [
    ...Object.entries(counts).map(([name, count]) => [
      name,
      String(count),
      name === "invalid" && count > 0 ? (dropped ? "dropped" : "among those kept") : "",
    ]),
    ...byRule.map(([rule, count]) => [`merged by ${rule}`, String(count)]),
  ];
  const text = flags.json ? JSON.stringify({ ...counts, merges: Object.fromEntries(byRule) }) : aligned(table);
  for (const line of text.split("\n")) output.note(line);
  return output.flush();
}
