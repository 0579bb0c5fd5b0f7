import type { ProblemCode } from "./codes.js";
import { MAX_PROBLEMS } from "./limits.js";

/**
 * Something wrong with an identifier, as `check` reports it.
 *
 * @example
 * const [{ start, end, fix }] = check("http://example.com/a b");
 * [start, end, fix]; // => [20, 21, "%20"]
 */
export interface Problem {
  /** Stable across releases; docs/reference/problems.md lists them all. */
  code: ProblemCode;
  /** An error makes parsing fail. */
  severity: "error" | "warning";
  /** UTF-16 offset into the input as given. */
  start: number;
  /** Exclusive. Equal to `start` when something is missing. */
  end: number;
  message: string;
  /** The text to put in place of the span, where that is certain. */
  fix?: string;
}

/**
 * Collects problems. Parsers take an optional report and call `report?.error(…)`,
 * so that without one no message is ever built.
 */
export class Report {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];

  error(code: ProblemCode, start: number, end: number, message: string, fix?: string): void {
    this.add({ code, severity: "error", start, end, message }, fix);
  }

  warning(code: ProblemCode, start: number, end: number, message: string, fix?: string): void {
    this.add({ code, severity: "warning", start, end, message }, fix);
  }

  add(problem: Problem, fix?: string): void {
    const list = problem.severity === "error" ? this.errors : this.warnings;
    if (list.length < MAX_PROBLEMS) list.push(fix === undefined ? problem : { ...problem, fix });
  }

  /** Errors first, each kind in the order of the input. */
  problems(): Problem[] {
    const byPosition = (a: Problem, b: Problem): number => a.start - b.start;
    return this.errors.sort(byPosition).concat(this.warnings.sort(byPosition)).slice(0, MAX_PROBLEMS);
  }
}
