import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn, tryParseIn } from "../../api/parsing.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { orUndefined } from "../../syntax/core/error.js";
import type { Options } from "../../syntax/uri/read.js";
import { appending, type Edit, removing, setting } from "../edits.js";
import {
  addExamples,
  addReadingFlags,
  addResultFlags,
  addStrictFlag,
  addThreadsFlag,
  type ReadingFlags,
  usageError,
} from "../flags.js";
import { changing, visitRows } from "../rows.js";

const EDITS = { set: setting, append: appending, remove: removing };

interface Flags extends ReadingFlags {
  /** One list for all three flags, since their order matters. */
  edits: [flag: keyof typeof EDITS, text: string][];
}

export function define(command: Command): void {
  const edits: Flags["edits"] = [];
  const adding = (flag: keyof typeof EDITS) => (text: string) => {
    // This throws for an edit that is written wrongly.
    EDITS[flag](text);
    edits.push([flag, text]);
    return edits;
  };
  addThreadsFlag(addResultFlags(addStrictFlag(addReadingFlags(command))))
    .description("change parts of identifiers, and no other byte")
    .argument("[identifiers...]")
    .option(
      "--set <target=value>",
      "a component, query:NAME or segment:N (repeatable, like the next two)",
      adding("set"),
    )
    .option("--append <target=value>", "path, segment or query:NAME", adding("append"))
    .option("--remove <target>", "a component, query:NAME (with * for any text) or segment:N", adding("remove"))
    .action((identifiers: string[], given: ReadingFlags) => {
      if (edits.length === 0) throw usageError("edit needs --set, --append or --remove");
      const flags = { ...given, edits };
      return visitRows(identifiers, flags, visitorOf(flags), { module: import.meta.url });
    });
  addExamples(
    command,
    "urikit edit --set query:p=2 --remove 'query:utm_*' 'https://example.com/?p=1&utm_source=x'",
    "urikit edit --set host=example.org --append path=a/b -f links.txt",
  );
}

export function visitorOf(flags: Flags): Visitor {
  const edits = flags.edits.map(([flag, text]) => EDITS[flag](text));
  const apply: Edit = (uri) => edits.reduce((current, next) => next(current), uri);
  return changing(flags, (input, options, written) => edit(input, apply, options) ?? written);
}

/** Undefined if the edits change nothing. */
function edit(input: string, apply: Edit, options: Options): string | undefined {
  const uri = parseIn(AUTO, input, options);
  const edited = apply(uri);
  if (edited.href === uri.href) return undefined;
  if ((options.standard ?? "auto") !== "auto" || uri.href === input) return edited.href;
  // The URL Standard's parser has respelled the input. An edit of the text as written is better, if it means the same.
  const asWritten = tryParseIn(AUTO, input, { standard: "leiri" });
  const candidate = asWritten && orUndefined(() => apply(asWritten).href);
  return candidate && tryParseIn(AUTO, candidate, options)?.href === edited.href ? candidate : edited.href;
}
