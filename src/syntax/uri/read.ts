import type { ProblemCode } from "../core/codes.js";
import { fail } from "../core/error.js";
import { MAX_LENGTH } from "../core/limits.js";
import { type Problem, Report } from "../core/problem.js";
import { underDefaultScheme } from "./default-scheme.js";
import type { Encoding } from "./encoding.js";
import { type Identifier, textOf, tryTextOf } from "./identifier.js";
import { schemeOf } from "./split.js";
import type { StandardId } from "./standard-id.js";
import { type Standard, Uri } from "./uri.js";

/**
 * How to read an identifier.
 *
 * @example
 * parse("../b", { standard: "rfc3986", base: "http://example.com/a/x" }).href; // => "http://example.com/b"
 */
export interface Options {
  /** The definition to read by. */
  standard?: StandardId | undefined;
  /** What a relative reference is resolved against. It must have a scheme. */
  base?: Identifier | undefined;
  /** A scheme, such as `"https"`, to put before input that starts with a host name or `//`. It comes before `base`. */
  defaultScheme?: string | undefined;
  /** The input itself must have a scheme, or get the default one. */
  absolute?: boolean | undefined;
  /** Warnings count as errors, except those that docs/reference/problems.md says stay warnings. */
  strict?: boolean | undefined;
  /** The charset of the input's page, for the queries of `whatwg` and `html5-2008`, and `html4`'s recovery. */
  encoding?: Encoding | undefined;
  /** Longer input is refused at once. The default is 16 Mi characters. */
  maxLength?: number | undefined;
}

/** Adds warnings that come from outside the standard, such as those of the identifier's scheme. */
export interface Advisor {
  advise(uri: Uri, input: string, report: Report): void;
  /** Whether `strict` makes an error of a warning. Without an advisor it always does. */
  failsStrict(warning: Problem): boolean;
}

const SCHEME_CODES: readonly ProblemCode[] = ["scheme-missing", "missing-scheme-non-relative-URL"];

/** Parses under the options that all standards share. Null is failure, and then a given report holds an error. */
export function read(named: Standard, input: string, options: Options, report?: Report, advisor?: Advisor): Uri | null {
  if (!isWithinLimits(input, options, report)) return null;
  if (options.defaultScheme !== undefined) return readCompleted(named, input, options, report, advisor);
  return readAsWritten(named, input, options, report, advisor);
}

// Apart from read, where the closure would cost every call a context.
function readCompleted(
  named: Standard,
  input: string,
  options: Options,
  report?: Report,
  advisor?: Advisor,
): Uri | null {
  return underDefaultScheme(input, options.defaultScheme, report, (text, found) =>
    readAsWritten(named, text, options, found, advisor),
  );
}

/** `read` for input that is within the limits, and without `defaultScheme`. */
export function readAsWritten(
  named: Standard,
  input: string,
  options: Options,
  report?: Report,
  advisor?: Advisor,
): Uri | null {
  const standard = named.choose?.(input) ?? named;
  const base = options.base == null || standard.ignoresBase ? null : readBase(standard, options.base, options, report);
  if (base === undefined) return null;

  const findings = report ?? (options.strict ? new Report() : undefined);
  const uri = standard.parse(input, base, findings, options.encoding);
  if (uri === null) {
    // A missing scheme is a problem of its own, unless the standard has said so already.
    const isNews = options.absolute && report?.errors.every(({ code }) => !SCHEME_CODES.includes(code));
    if (isNews && !/^[^/?#]*:/.test(input)) requireScheme(null, input, report);
    return null;
  }
  if (findings !== undefined) advisor?.advise(uri, input, findings);

  // A resolved reference always has a scheme, so then the input is asked.
  if (
    options.absolute &&
    !requireScheme(base === null ? uri.scheme : schemeOf(input.replace(/^[\0- ]+|[\t\n\r]/g, "")), input, report)
  )
    return null;
  if (!options.strict || findings === undefined) return uri;
  let result: Uri | null = uri;
  for (const warning of findings.warnings.splice(0)) {
    if (advisor?.failsStrict(warning) !== false) [warning.severity, result] = ["error", null];
    findings.add(warning);
  }
  return result;
}

export function readOrThrow(standard: Standard, input: Identifier, options: Options): Uri {
  const text = textOf(input);
  return read(standard, text, options) ?? fail(text, (report) => read(standard, text, options, report));
}

export function isWithinLimits(input: string, { maxLength = MAX_LENGTH }: Options, report?: Report): boolean {
  if (input.length <= maxLength) return true;
  report?.error("too-long", maxLength, input.length, `the input is longer than ${maxLength} (maxLength)`);
  return false;
}

/** The parsed base, or undefined if it cannot serve as one. */
export function readBase(standard: Standard, base: Identifier, options: Options, report?: Report): Uri | undefined {
  if (base instanceof Uri && base.definition === standard && base.scheme !== null) return base;
  const text = tryTextOf(base, report);
  if (text === null) return undefined;
  const cause = report && new Report();
  const reader = standard.inEncoding?.(options.encoding) ?? standard;
  const uri = isWithinLimits(text, options, cause) ? reader.parse(text, null, cause) : null;
  if (uri !== null && (standard.allowsRelativeBase || requireScheme(uri.scheme, text, cause))) return uri;
  report?.error("invalid-base", 0, 0, `the base is invalid: ${cause?.problems()[0]?.message}`);
  return undefined;
}

export function requireScheme(scheme: string | null, input: string, report?: Report): boolean {
  if (scheme === null) report?.error("scheme-missing", 0, input.length, "a scheme is required");
  return scheme !== null;
}
