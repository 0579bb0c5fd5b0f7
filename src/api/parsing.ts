import { isFlawless } from "../meaning/check/shortcut.js";
import { fail } from "../syntax/core/error.js";
import { type Problem, Report } from "../syntax/core/problem.js";
import { type Options, read } from "../syntax/uri/read.js";
import { relativizeWith } from "../syntax/uri/relativize.js";
import { hasShortcut } from "../syntax/uri/standard-id.js";
import type { Uri } from "../syntax/uri/uri.js";
import type { Edition } from "./edition.js";

export function tryParseIn(edition: Edition, input: string, options: Options, report?: Report): Uri | null {
  const own =
    edition.ownReader && options.standard === undefined && typeof input === "string" && edition.ownReader(input);
  // An input that has its own reader has a scheme, so it needs no base.
  if (own) return read(own, input, { ...options, base: undefined }, report, edition.advise);
  return read(edition.standard(options.standard), input, options, report, edition.advise);
}

export function parseIn(edition: Edition, input: string, options: Options): Uri {
  return tryParseIn(edition, input, options) ?? failToParse(edition, input, options);
}

// Apart from parseIn, where the closure would cost every call a context.
function failToParse(edition: Edition, input: string, options: Options): never {
  return fail(input, (report) => tryParseIn(edition, input, options, report));
}

export function checkIn(edition: Edition, input: string, options: Options): Problem[] {
  const isPlain = options.base === undefined && options.maxLength === undefined && typeof input === "string";
  if (isPlain && hasShortcut(edition.standard(options.standard)) && isFlawless(input)) return [];
  const report = new Report();
  tryParseIn(edition, input, options, report);
  return report.problems();
}

export function relativizeIn(edition: Edition, target: string, base: string | Uri, options: Options): string {
  const attempt = (report?: Report): string | null =>
    relativizeWith(edition.standard(options.standard), target, { ...options, base }, report, edition.advise);
  return attempt() ?? fail(target, attempt);
}
