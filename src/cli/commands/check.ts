import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { checkIn } from "../../api/parsing.js";
import { RowContext } from "../../lists/context.js";
import { FORMAT_NAMES } from "../../lists/formats/index.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import type { Note } from "../../lists/list.js";
import type { Row } from "../../lists/row.js";
import { jsonLine, recordOf } from "../../lists/writer.js";
import { ADVISOR } from "../../meaning/check/advisor.js";
import { checkStatement } from "../../meaning/check/n-triples.js";
import { repair } from "../../meaning/check/repair.js";
import { redact } from "../../meaning/display/redact.js";
import { visible } from "../../meaning/display/visible.js";
import type { Problem } from "../../syntax/core/problem.js";
import { adviceOn } from "../advice.js";
import { excerptOf } from "../excerpt.js";
import {
  addReadingFlags,
  addResultFlags,
  addThreadsFlag,
  IDENTIFIERS_HELP,
  type ReadingFlags,
  rowOptionsOf,
  usageError,
} from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { placeOf, plural, reporter } from "../reporter.js";
import { visitRows } from "../rows.js";
import { aligned, colors, hasColors, paint } from "../terminal.js";

interface Flags extends ReadingFlags {
  absolute?: true;
  fix?: true;
  /** Only the main thread can tell whether the output is a terminal. */
  isColored?: boolean;
}

/** The problems of one row, and the lines to print about them on stderr. */
interface Finding {
  problems: { severity: Problem["severity"]; code: string }[];
  notes: string[];
}

const NOTHING: Finding = { problems: [], notes: [] };

const isError = ({ severity }: Pick<Problem, "severity">): boolean => severity === "error";

export function define(command: Command): void {
  addThreadsFlag(addResultFlags(addReadingFlags(command, "auto; for N-Triples, rfc3987", [...FORMAT_NAMES, "nt"])))
    .summary("say what is wrong with URLs, and where")
    .description("Say what is wrong with each URL, and where. Exit 1 if there is an error.")
    .argument("[identifiers...]", IDENTIFIERS_HELP)
    .option("--strict", "treat warnings as errors")
    .option("--absolute", "treat a URL without a scheme as an error")
    .option("--fix", "print the input, with the problems that have a certain fix corrected")
    .action(check);
  groupFlags(command, ["--file", "--standard", "--fix", "--strict", "--absolute"]);
  addExamples(command, "urikit check --standard rfc3986 'https://example.com/a b?ids[]=4'", "urikit check -f dump.nt");
}

async function check(identifiers: string[], given: Flags): Promise<void> {
  const { fix, quiet } = given;
  if (given.addColumn !== undefined && !fix) throw usageError("--add-column needs --fix, whose result goes in it");
  const flags = { ...given, isColored: hasColors() };
  const tally = new Tally();
  const onFault = (note: Note): void => {
    tally.add([{ severity: "error", code: note.code }]);
    process.exitCode = 1;
    if (!quiet) reporter.note(note);
  };
  const onVisited = ({ problems, notes }: Finding = NOTHING): void => {
    tally.add(problems);
    if (problems.some(isError)) process.exitCode = 1;
    for (const note of notes) reporter.line(note);
  };
  const options = { module: import.meta.url, isReport: !fix, isShown: !fix, readsStatements: true, onFault, onVisited };
  await visitRows(identifiers, flags, visitorOf(flags), options);
  if (identifiers.length === 1 && flags.file === undefined && !quiet) return;
  for (const line of tally.lines()) reporter.line(line);
}

export function visitorOf(flags: Flags): Visitor<Finding> {
  const { fix, json, quiet, strict } = flags;
  colors.isOn = flags.isColored;
  const context = new RowContext({ ...rowOptionsOf(flags), absolute: flags.absolute }, fix ? "fixed" : "text");
  const rdfOptions = {
    ...context.options,
    defaultScheme: undefined,
    standard: flags.standard ?? "rfc3987",
    absolute: true,
    strict: false,
  };
  // RDF compares strings, so the fix for a mere warning would turn a valid IRI into another. White space
  // at an IRI's end stays too, since removing it could merge two resources.
  const forRdf = ({ fix: mend, ...problem }: Problem): Problem =>
    problem.severity === "error"
      ? { ...problem, fix: mend === "" && problem.start > 0 ? undefined : mend }
      : { ...problem, severity: strict && ADVISOR.failsStrict(problem) ? "error" : "warning" };
  const examinerOf = (row: Row): ((text: string) => Problem[]) =>
    row.origin.layout.format === "nt"
      ? (line) => checkStatement(line, (iri) => checkIn(AUTO, iri, rdfOptions).map(forRdf))
      : (url) => checkIn(AUTO, url, context.optionsOf(row));
  const visit: Visitor<Finding>["visit"] = (row, _, writer, onFound) => {
    const examine = examinerOf(row);
    const { text, problems } = fix ? repair(row.url, examine) : { text: row.url, problems: examine(row.url) };
    if (problems.length > 0) onFound(findingOf(row, problems, Boolean(fix && !json && !quiet)));
    if (json)
      return jsonLine({ ...recordOf(row), ...(fix && { result: text }), valid: !problems.some(isError), problems });
    if (fix) return writer.result(row, text);
    return problems.length === 0 || quiet ? undefined : describe(row, problems);
  };
  return { context, visit };
}

function findingOf(row: Row, problems: readonly Problem[], isNoted: boolean): Finding {
  return {
    problems: problems.map(({ severity, code }) => ({ severity, code })),
    notes: isNoted ? problems.map(({ start, code, message }) => `${placeOf(row, start)}: ${code}: ${message}`) : [],
  };
}

function describe(row: Row, problems: readonly Problem[]): string {
  const text = redact(row.url);
  const lines = problems.flatMap((problem) => {
    const { severity, code, start, message } = problem;
    const advice = severity === "error" ? adviceOn(row, code) : "";
    const place = paint("bold", visible(placeOf(row, start)));
    return [`${place}: ${paint(severity, severity)}: ${code}: ${visible(message + advice)}`, excerptOf(text, problem)];
  });
  return lines.join("\n");
}

/** Counts the rows checked, and their problems by severity and code. */
class Tally {
  #rows = 0;
  readonly #counts = new Map<string, number>();

  add(problems: Finding["problems"]): void {
    this.#rows++;
    for (const { severity, code } of problems) {
      const key = `${severity} ${code}`;
      this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
  }

  lines(): string[] {
    const heading = `${plural(this.#rows, "row")} checked`;
    if (this.#counts.size === 0) return [`${heading}, no problems`];
    const counts = [...this.#counts].sort(([, a], [, b]) => b - a);
    return [
      `${heading}:`,
      ...aligned(counts.map(([key, count]) => ["", String(count), ...key.split(" ")])).split("\n"),
    ];
  }
}
