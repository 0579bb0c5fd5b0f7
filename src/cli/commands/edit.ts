import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn, tryParseIn } from "../../api/parsing.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { orUndefined } from "../../syntax/core/error.js";
import { COMPONENT_NAMES } from "../../syntax/uri/components.js";
import type { Options } from "../../syntax/uri/read.js";
import { appending, type Edit, removing, setting } from "../edits.js";
import {
  addReadingFlags,
  addResultFlags,
  addStrictFlag,
  addThreadsFlag,
  IDENTIFIERS_HELP,
  type ReadingFlags,
  usageError,
} from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { changing, visitRows } from "../rows.js";

const EDITS = { set: setting, append: appending, remove: removing };

interface Flags extends ReadingFlags {
  /** One list for all three flags, since their order matters. */
  edits: [flag: keyof typeof EDITS, text: string][];
}

export function define(command: Command): void {
  const edits: Flags["edits"] = [];
  const adding = (flag: keyof typeof EDITS) => (text: string) => {
    // Parsing the edit now reports a mistake in it before any input is read.
    EDITS[flag](text);
    edits.push([flag, text]);
    return edits;
  };
  addThreadsFlag(addResultFlags(addStrictFlag(addReadingFlags(command))))
    .summary("change parts of URLs, and leave the rest as written")
    .description(
      `Change parts of each URL, and leave the rest as written. Edits apply in the order given. The components are ${COMPONENT_NAMES.join(", ")}.`,
    )
    .argument("[identifiers...]", IDENTIFIERS_HELP)
    .option(
      "--set <target=value>",
      "set a component (host=example.org), a parameter (query:NAME=VALUE), or a path segment (segment:N=VALUE, where 1 is the first and -1 the last) (repeatable)",
      adding("set"),
    )
    .option(
      "--append <target=value>",
      "add to the end: path=a/b, segment=NAME or query:NAME=VALUE (repeatable)",
      adding("append"),
    )
    .option(
      "--remove <target>",
      "remove a component (fragment), parameters (query:NAME, where * matches any text), or a path segment (segment:N) (repeatable)",
      adding("remove"),
    )
    .action((identifiers: string[], given: ReadingFlags) => {
      if (edits.length === 0) throw usageError("edit needs --set, --append or --remove");
      const flags = { ...given, edits };
      return visitRows(identifiers, flags, visitorOf(flags), { module: import.meta.url });
    });
  groupFlags(command, ["--set", "--append", "--remove", "--file"]);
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
  // The URL Standard's parser has changed the input's spelling. Edit the original text instead, if that gives the same URL.
  const asWritten = tryParseIn(AUTO, input, { standard: "leiri" });
  const candidate = asWritten && orUndefined(() => apply(asWritten).href);
  return candidate && tryParseIn(AUTO, candidate, options)?.href === edited.href ? candidate : edited.href;
}
