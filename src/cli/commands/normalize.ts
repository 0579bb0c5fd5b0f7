import { type Command, Option } from "commander";
import { explainIn } from "../../api/explaining.js";
import { AUTO } from "../../api/full-edition.js";
import { failToNormalize, keyIn, tryNormalizeIn } from "../../api/normalizing.js";
import { addExamples } from "../flags.js";
import { addNormalizeFlags, type NormalizeFlags, normalizeOptionsOf } from "../normalize-flags.js";
import { withoutPasswords } from "../passwords.js";
import { placeOf, Run, rewrite } from "../run.js";

interface Flags extends NormalizeFlags {
  key?: true;
}

export function define(command: Command): void {
  addNormalizeFlags(command)
    .description("print normal forms")
    .argument("[identifiers...]")
    .option("--explain", "note each step on stderr, or in the JSON")
    .addOption(new Option("--key", "print what dedupe compares: the normal form as a strict URI").conflicts("explain"))
    .action(normalize);
  addExamples(
    command,
    "urikit normalize --explain 'HTTP://Example.com:80/%7ea/../b'",
    "urikit normalize --preset crawl -f export.csv",
  );
}

async function normalize(identifiers: string[], flags: Flags): Promise<void> {
  const options = await normalizeOptionsOf(flags);
  if (!flags.explain) {
    const formOf = flags.key ? keyIn : tryNormalizeIn;
    return rewrite(
      identifiers,
      flags,
      (input) => formOf(AUTO, input, options) ?? failToNormalize(AUTO, input, options),
    );
  }
  const run = new Run(flags, { echoes: true });
  await run.each(identifiers, (row, input) => {
    const explanation = run.attempt(row, () => explainIn(AUTO, input, options));
    if (explanation === undefined) return;
    const { result, steps } = explanation;
    run.write(row, result, { steps });
    if (flags.json) return;
    for (const { rule, before, after } of steps)
      run.output.note(`${placeOf(row)}: ${rule}: ${withoutPasswords(before)} -> ${withoutPasswords(after)}`);
  });
}
