import { isFlawless } from "../meaning/check/shortcut.js";
import { fail } from "../syntax/core/error.js";
import { type Problem, Report } from "../syntax/core/problem.js";
import { type Identifier, textOf, tryTextOf } from "../syntax/uri/identifier.js";
import { type Options, read } from "../syntax/uri/read.js";
import { relativizeWith } from "../syntax/uri/relativize.js";
import { hasShortcut } from "../syntax/uri/standard-id.js";
import type { Uri } from "../syntax/uri/uri.js";
import type { Edition } from "./edition.js";

export function tryParseIn(edition: Edition, input: Identifier, options: Options, report?: Report): Uri | null {
  const standard = edition.standard(options.standard);
  const text = tryTextOf(input, report);
  return text === null ? null : read(standard, text, options, report, edition.advise);
}

export function parseIn(edition: Edition, input: Identifier, options: Options): Uri {
  return tryParseIn(edition, input, options) ?? failToParse(edition, textOf(input), options);
}

// Apart from parseIn, where the closure would cost every call a context.
function failToParse(edition: Edition, input: string, options: Options): never {
  return fail(input, (report) => tryParseIn(edition, input, options, report));
}

export function checkIn(edition: Edition, input: Identifier, options: Options): Problem[] {
  const isPlain = options.base === undefined && options.maxLength === undefined && typeof input === "string";
  if (isPlain && hasShortcut(edition.standard(options.standard)) && isFlawless(input)) return [];
  const report = new Report();
  const text = tryParseIn(edition, input, options, report) === null ? tryTextOf(input) : null;
  if (text !== null) edition.adviseOnInvalid?.(text, report);
  return report.problems();
}

export function relativizeIn(edition: Edition, target: Identifier, base: Identifier, options: Options): string {
  const text = textOf(target);
  const attempt = (report?: Report): string | null =>
    relativizeWith(edition.standard(options.standard), text, { ...options, base }, report, edition.advise);
  return attempt() ?? fail(text, attempt);
}
