import type { ProblemCode } from "./codes.js";
import { type Problem, Report } from "./problem.js";

/**
 * Thrown for invalid input. It describes the first error that `check` would report.
 *
 * @example
 * try {
 *   parse("http://example.com:8o80/");
 * } catch (error) {
 *   error instanceof UriError && [error.code, error.start, error.end]; // => ["port-invalid", 19, 23]
 * }
 */
export class UriError extends TypeError {
  override readonly name = "UriError";
  declare readonly code: ProblemCode;
  declare readonly start: number;
  declare readonly end: number;
  /** Not enumerable, so that logging the error prints no password. */
  declare readonly input: string;

  // A program's own rule may throw one, with a code of its own.
  constructor(input: string, problem: Pick<Problem, "start" | "end" | "message"> & { code: string }) {
    super(problem.message);
    this.code = problem.code as ProblemCode;
    this.start = problem.start;
    this.end = problem.end;
    Object.defineProperty(this, "input", { value: input });
  }
}

/** An error about a span of `input`, by default the whole. */
export function errorIn(input: string, code: ProblemCode, message: string, start = 0, end = input.length): UriError {
  return new UriError(input, { code, start, end, message });
}

/** Repeats an operation that has just failed, this time with a report, and throws what it finds. */
export function fail(input: string, operation: (report: Report) => unknown): never {
  const report = new Report();
  operation(report);
  throw new UriError(input, report.problems()[0] as Problem);
}

/** The result of `read`, or undefined if it refuses its input. */
export function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UriError) return undefined;
    throw error;
  }
}

/** For a text, as opposed to an identifier, from a caller without types. */
export function requireString(input: string): void {
  if (typeof input !== "string") throw errorIn("", "not-a-string", `expected a string, got ${typeof input}`);
}
