import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn, tryParseIn } from "../../api/parsing.js";
import { orUndefined } from "../../syntax/core/error.js";
import type { Options } from "../../syntax/uri/read.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { appending, type Edit, removing, setting } from "../edits.js";
import { UsageError } from "../errors.js";
import { addExamples, addInvalidFlag, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import { rewrite } from "../run.js";

export function define(command: Command): void {
  // One list for all three flags, since their order matters.
  const edits: Edit[] = [];
  const adding = (read: (text: string) => Edit) => (text: string) => edits.push(read(text));
  addInvalidFlag(addReadingFlags(command))
    .description("change parts of identifiers, and no other byte")
    .argument("[identifiers...]")
    .option(
      "--set <target=value>",
      "a component, query:NAME or segment:N (repeatable, like the next two)",
      adding(setting),
    )
    .option("--append <target=value>", "path, segment or query:NAME", adding(appending))
    .option("--remove <target>", "a component, query:NAME (with * for any text) or segment:N", adding(removing))
    .action((identifiers: string[], flags: ReadingFlags) => {
      if (edits.length === 0) throw new UsageError("edit needs --set, --append or --remove");
      const options = optionsOf(flags);
      return rewrite(identifiers, flags, (input) => edit(input, edits, options));
    });
  addExamples(
    command,
    "urikit edit --set query:p=2 --remove 'query:utm_*' 'https://example.com/?p=1&utm_source=x'",
    "urikit edit --set host=example.org --append path=a/b -f links.txt",
  );
}

function edit(input: string, edits: readonly Edit[], options: Options): string {
  const apply = (uri: Uri): Uri => edits.reduce((current, next) => next(current), uri);
  const uri = parseIn(AUTO, input, options);
  const edited = apply(uri);
  if (options.standard !== undefined || uri.href === input) return edited.href;
  // The URL Standard's parser has respelled the input. An edit of the text as written is better, if it means the same.
  const asWritten = tryParseIn(AUTO, input, { standard: "leiri" });
  const candidate = asWritten && orUndefined(() => apply(asWritten).href);
  return candidate && tryParseIn(AUTO, candidate, options)?.href === edited.href ? candidate : edited.href;
}
