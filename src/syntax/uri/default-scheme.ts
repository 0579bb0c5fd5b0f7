import { type Problem, Report } from "../core/problem.js";
import { schemeOf } from "./split.js";

// A name with a dot, localhost or an IP literal, perhaps with a port. "N/A", "tel:112" and text in quotes are none of these.
const HOST_FIRST = /^(?![<"'`«‘-‟])(?:[^\s:/?#@.]+\.[^\s:/?#@]+|localhost|\[[\da-f:.]+\])(?::\d+)?(?:[/?#]|$)/i;
// A number, a date, a version or a DOI. The URL Standard would read "10.1000/182" as a path on the host 10.0.3.232.
const NUMBER_FIRST = /^\d+\.\d+(?:\.\d+)?\.?(?:[:/?#]|$)/;

export function startsWithHost(text: string): boolean {
  return HOST_FIRST.test(text) && !NUMBER_FIRST.test(text);
}

export function checkDefaultScheme(scheme: string | undefined): void {
  if (scheme !== undefined && schemeOf(`${scheme}:`) !== scheme)
    throw new TypeError('defaultScheme must be a scheme, such as "https"');
}

/** `input` with the scheme before it, if it starts with a host. White space around it stays, for the standard to judge. */
export function withDefaultScheme(input: string, scheme: string | undefined): string {
  if (scheme === undefined) return input;
  const text = input.trim();
  const slashes = text.startsWith("//") ? "" : "//";
  return slashes === "" || startsWithHost(text) ? input.replace(/(?=\S)/, `${scheme}:${slashes}`) : input;
}

/** Moves a span in `text`, which `withDefaultScheme` made of `input`, to where it is in `input`. */
export function spanInInput<T extends Pick<Problem, "start" | "end">>(input: string, text: string, span: T): T {
  const schemeStart = input.search(/\S/);
  const move = (index: number): number => Math.max(Math.min(index, schemeStart), index + input.length - text.length);
  return { ...span, start: move(span.start), end: move(span.end) };
}

/** Runs `operation` on `input` with the default scheme, and reports its problems at their places in `input`. */
export function underDefaultScheme<T>(
  input: string,
  scheme: string | undefined,
  report: Report | undefined,
  operation: (text: string, report?: Report) => T,
): T {
  checkDefaultScheme(scheme);
  const text = withDefaultScheme(input, scheme);
  const found = report && new Report();
  const result = operation(text, found);
  for (const problem of found?.problems() ?? []) report?.add(spanInInput(input, text, problem));
  return result;
}
