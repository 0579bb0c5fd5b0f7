import { UriError } from "../../syntax/core/error.js";
import type { Audit } from "../audit.js";
import type { RowContext, RowProblem } from "../context.js";
import { isPassive } from "../keys/keyer.js";
import type { Row } from "../row.js";
import type { Line, RowWriter } from "../writer.js";
import type { Entry, Job, Result } from "./job.js";

/** What is done to each row of a list. `F` is the type of what it may report about a row, which must be JSON. */
export interface Visitor<F = never> {
  readonly context: RowContext;
  /** Gives the output for a row, whose identifier goes to a parser as `input`. A `UriError` makes the row invalid. */
  visit(row: Row, input: string, writer: RowWriter, onFound: (finding: F) => void): Line;
  /** The line that a report writes for a row that is invalid or has no identifier. */
  readonly placeholder?: string | undefined;
}

/** A stateless visitor as plain data. Each thread imports `module`, and calls its `visitorOf` with `settings`. */
export interface VisitorSpec {
  readonly module: string;
  readonly settings: object;
}

export interface RewriteSettings<F> {
  readonly writer: RowWriter;
  /** Undefined on a worker thread, since only the main thread counts and reports rows. */
  readonly audit?: Audit | undefined;
  readonly spec?: VisitorSpec | undefined;
  /** Called after each valid row has been visited, in order and on the main thread. */
  readonly onVisited?: ((finding: F | undefined) => void) | undefined;
}

const PASSIVE = 0;
const VALID = 1;

/** What has become of a row. Most need only a number, which is quick to pass between threads. */
type Outcome<F> = typeof PASSIVE | typeof VALID | { finding?: F; problem?: RowProblem };

type Results = Iterable<Result<Row, Line>>;

export async function visitorFrom({ module, settings }: VisitorSpec): Promise<Visitor<unknown>> {
  return (await import(module)).visitorOf(settings);
}

/** Visits each row that has an identifier. It needs no keys, and finds out itself which rows are invalid. */
export function rewriteJob<F>(
  { context, visit, placeholder }: Visitor<F>,
  { writer, audit, spec, onVisited }: RewriteSettings<F>,
): Job<Row, Line> {
  /** What has become of the row that is being visited, if it is valid. */
  let outcome: Outcome<F>;

  function onFound(finding: F): void {
    outcome = { finding };
  }

  /** Reports the problem before making the line, since some output formats throw for an invalid row. */
  function* refuse(row: Row, order: number, problem: RowProblem): Results {
    yield { value: undefined, order, told: { problem } };
    yield { value: writer.invalid(row, () => problem) ?? placeholder, order };
  }

  function resultsOf(row: Row, order: number): Results {
    if (isPassive(row)) return [{ value: writer.passive(row) ?? placeholder, order, told: PASSIVE }];
    const problem = context.problemOf(row);
    if (problem !== undefined) return refuse(row, order, problem);
    const input = context.inputOf(row.url);
    outcome = VALID;
    try {
      return [{ value: visit(row, input, writer, onFound), order, told: outcome }];
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      const { code, message, start, end } = error;
      if (error.input === row.url) return refuse(row, order, { code, message, start, end });
      if (error.input === input) return refuse(row, order, context.locate(row.url, { code, message, start, end }));
      return refuse(row, order, { code, message, start: 0, end: row.url.length });
    }
  }

  function hear(told: Outcome<F>, entry: Entry<Row>): void {
    if (audit === undefined) return;
    audit.read++;
    if (told === PASSIVE) return;
    if (told !== VALID && told.problem !== undefined) {
      audit.refuse(entry.record, told.problem);
      return;
    }
    onVisited?.(told === VALID ? undefined : told.finding);
    audit.accept((entry.origin as Row["origin"]).file);
  }

  return {
    needs: {},
    spec: spec && { name: "rewrite", options: spec, ranks: 0 },
    start: () => ({
      // Without keys, only a blank line is known to be passive.
      take: ({ kind, record, order }) => kind === "passive" || resultsOf(record, order),
      hear,
    }),
  };
}
