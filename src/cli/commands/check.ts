import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { checkIn } from "../../api/parsing.js";
import type { ProblemCode } from "../../syntax/core/codes.js";
import type { Problem } from "../../syntax/core/problem.js";
import { excerptOf } from "../excerpt.js";
import { addExamples, addReadingFlags, optionsOf, type ReadingFlags } from "../flags.js";
import { type Format, LIST_FORMATS } from "../input/format.js";
import { type Row, StatementRow } from "../input/row.js";
import { checkStatement } from "../n-triples.js";
import { withoutPasswords } from "../passwords.js";
import { repair } from "../repair.js";
import { placeOf, Run, recordOf } from "../run.js";
import { aligned, paint, visible } from "../terminal.js";

interface Flags extends ReadingFlags {
  strict?: true;
  absolute?: true;
  fix?: true;
}

const FORMATS: readonly Format[] = [...LIST_FORMATS, "nt"];

export function define(command: Command): void {
  addReadingFlags(command, "whatwg; for N-Triples, rfc3987", FORMATS)
    .description("say what is wrong with identifiers, and where")
    .argument("[identifiers...]")
    .option("--strict", "count warnings as errors")
    .option("--absolute", "require a scheme")
    .option("--fix", "print the input with every certain fix applied")
    .action(check);
  addExamples(command, "urikit check --standard rfc3986 'https://example.com/a b?ids[]=4'", "urikit check -f dump.nt");
}

async function check(identifiers: string[], flags: Flags): Promise<void> {
  const tally = new Tally();
  const onInvalid = (code: ProblemCode): void => tally.add([{ severity: "error", code }]);
  const run = new Run(flags, { echoes: flags.fix, formats: FORMATS, onInvalid });
  const options = { ...optionsOf(flags), strict: flags.strict, absolute: flags.absolute };
  const rdfOptions = { ...options, standard: flags.standard ?? "rfc3987", absolute: true, strict: false };
  // RDF compares strings, so the fix for a mere warning would turn a valid IRI into another.
  const forRdf = ({ fix, ...problem }: Problem): Problem =>
    problem.severity === "error" ? { ...problem, fix } : { ...problem, severity: flags.strict ? "error" : "warning" };
  const examineStatement = (line: string): Problem[] =>
    checkStatement(line, (iri) => checkIn(AUTO, iri, rdfOptions).map(forRdf));
  const examineIdentifier = (text: string): Problem[] =>
    checkIn(AUTO, run.inputOf({ text }), options).map((problem) => run.locate({ text }, problem));

  await run.each(identifiers, (row) => {
    const examine = row instanceof StatementRow ? examineStatement : examineIdentifier;
    const { text, problems } = flags.fix ? repair(row.text, examine) : { text: row.text, problems: examine(row.text) };
    const valid = problems.every(({ severity }) => severity !== "error");
    if (!valid) process.exitCode = 1;
    tally.add(problems);

    if (flags.json) {
      run.output.json({ ...recordOf(row), ...(flags.fix && { result: text }), valid, problems });
    } else if (flags.fix) {
      run.write(row, text);
      for (const { start, code, message } of problems) run.output.note(`${placeOf(row, start)}: ${code}: ${message}`);
    } else if (problems.length > 0) {
      show(run, row, problems);
    }
  });
  if (identifiers.length === 1 && flags.file === undefined) return;
  for (const line of tally.lines()) run.output.note(line);
  await run.output.flush();
}

function show(run: Run, row: Row, problems: readonly Problem[]): void {
  const text = withoutPasswords(row.text);
  for (const problem of problems) {
    const { severity, code, start, message } = problem;
    const hint = severity === "error" ? run.hintFor(row, code) : "";
    const place = paint("bold", visible(placeOf(row, start)));
    run.output.shown(`${place}: ${paint(severity, severity)}: ${code}: ${visible(message + hint)}`);
    run.output.shown(excerptOf(text, problem));
  }
}

/** The count for each code. */
class Tally {
  #rows = 0;
  readonly #counts = new Map<string, number>();

  add(problems: readonly Pick<Problem, "severity" | "code">[]): void {
    this.#rows++;
    for (const { severity, code } of problems) {
      const key = `${severity} ${code}`;
      this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
  }

  lines(): string[] {
    const heading = `${this.#rows} ${this.#rows === 1 ? "row" : "rows"} checked`;
    if (this.#counts.size === 0) return [`${heading}, no problems`];
    const counts = [...this.#counts].sort(([, a], [, b]) => b - a);
    return [
      `${heading}:`,
      ...aligned(counts.map(([key, count]) => ["", String(count), ...key.split(" ")])).split("\n"),
    ];
  }
}
