import { isFlawless } from "../meaning/check/shortcut.js";
import { adviseOnSurroundings } from "../meaning/check/surroundings.js";
import { fail } from "../syntax/core/error.js";
import { type Problem, Report } from "../syntax/core/problem.js";
import { type Identifier, textOf, tryTextOf } from "../syntax/uri/identifier.js";
import { isWithinLimits, type Options, read } from "../syntax/uri/read.js";
import { relativizeWith } from "../syntax/uri/relativize.js";
import { hasShortcut } from "../syntax/uri/standard-id.js";
import type { Uri } from "../syntax/uri/uri.js";
import type { Edition } from "./edition.js";

export function tryParseIn(edition: Edition, input: Identifier, options: Options, report?: Report): Uri | null {
  const standard = edition.standard(options.standard);
  const text = tryTextOf(input, report);
  return text === null ? null : read(standard, text, options, report, edition.advisor);
}

export function parseIn(edition: Edition, input: Identifier, options: Options): Uri {
  return tryParseIn(edition, input, options) ?? failToParse(edition, textOf(input), options);
}

// Apart from parseIn, where the closure would cost every call a context.
function failToParse(edition: Edition, input: string, options: Options): never {
  return fail(input, (report) => tryParseIn(edition, input, options, report));
}

export function checkIn(edition: Edition, input: Identifier, options: Options): Problem[] {
  const { base, defaultScheme, maxLength } = options;
  const isPlain =
    base === undefined && defaultScheme === undefined && maxLength === undefined && typeof input === "string";
  if (isPlain && hasShortcut(edition.standard(options.standard)) && isFlawless(input)) return [];
  const report = new Report();
  const uri = tryParseIn(edition, input, options, report);
  const text = tryTextOf(input);
  if (text === null) return report.problems();
  if (uri === null) edition.adviseOnInvalid?.(text, report, defaultScheme);
  if (isWithinLimits(text, options)) adviseOnSurroundings(text, report);
  return report.problems();
}

export function relativizeIn(edition: Edition, target: Identifier, base: Identifier, options: Options): string {
  const text = textOf(target);
  const attempt = (report?: Report): string | null =>
    relativizeWith(edition.standard(options.standard), text, { ...options, base }, report, edition.advisor);
  return attempt() ?? fail(text, attempt);
}
