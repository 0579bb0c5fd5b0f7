import type { Command } from "commander";
import { normalize } from "../../api/full.js";
import { SCHEME_AWARE } from "../../api/full-edition.js";
import { keyIn } from "../../api/normalizing.js";
import { addExamples } from "../flags.js";
import { addNormalizeFlags, type NormalizeFlags, normalizeOptionsOf } from "../normalize-flags.js";
import { Run } from "../run.js";

interface Flags extends NormalizeFlags {
  normalized?: true;
}

export function define(command: Command): void {
  addNormalizeFlags(command)
    .description("keep the first of each group of equivalent rows, as written")
    .argument("[files...]")
    .option("--normalized", "print normal forms")
    .action(dedupe);
  addExamples(command, "urikit dedupe links.txt", "cat *.txt | urikit dedupe --normalized --invalid drop");
}

async function dedupe(files: string[], flags: Flags): Promise<void> {
  const options = normalizeOptionsOf(flags);
  const paths = [...files, ...(flags.file ?? [])];
  const run = new Run({ ...flags, file: paths.length > 0 ? paths : ["-"] });
  const seen = new Set<string>();
  await run.each([], (row, input) => {
    const key = keyIn(SCHEME_AWARE, input, options);
    if (key === null) {
      run.attempt(row, () => normalize(input, options));
      run.passThrough(row);
    } else if (!seen.has(key)) {
      seen.add(key);
      run.write(row, flags.normalized ? normalize(input, options) : row.text);
    }
  });
}
