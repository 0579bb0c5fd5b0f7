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
  readonly code: string;
  readonly start: number;
  readonly end: number;
  /** Not enumerable, so that logging the error prints no password. */
  declare readonly input: string;

  constructor(input: string, problem: Pick<Problem, "code" | "start" | "end" | "message">) {
    super(problem.message);
    this.code = problem.code;
    this.start = problem.start;
    this.end = problem.end;
    Object.defineProperty(this, "input", { value: input });
  }
}

/** An error about the whole of `input`. */
export function errorIn(input: string, code: string, message: string): UriError {
  return new UriError(input, { code, start: 0, end: input.length, message });
}

/** Repeats an operation that has just failed, this time with a report, and throws what it finds. */
export function fail(input: unknown, operation: (report: Report) => unknown): never {
  const report = new Report();
  operation(report);
  throw new UriError(typeof input === "string" ? input : "", report.problems()[0] as Problem);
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

/** For callers without types, where there is no report to tell. */
export function requireString(input: string): void {
  if (typeof input !== "string") throw errorIn("", "not-a-string", `expected a string, got ${typeof input}`);
}
