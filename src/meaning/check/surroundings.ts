// What comes along when a URL is copied. RFC 3986 Appendix C: "These wrappers do not form part of the URI."
import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import type { Report } from "../../syntax/core/problem.js";
import { startsWithHost } from "../../syntax/uri/default-scheme.js";
import { schemeOf } from "../../syntax/uri/split.js";

/** Each is an opening mark and its closing mark. */
const WRAPPERS = ["<>", '""', "''", "``", "“”", "‘’", "„“", "„”", "””", "«»", "»«", "‹›", "「」", "『』"];
/** As in `"<https://example.com/>"`. */
const MAX_WRAPPERS = 4;
/** Another URL, on a line or in a wrapper of its own. */
const NEXT_URL = /(?:[\n\r][ \t]{0,64}|[\s,;][<"'`«‘-‟])\w{1,32}:\/\//;

/** Whether the first mark is closed before the last, as in `"a", "b"` and `<a>b</a>`. A URL may hold quotes itself. */
function holdsSeveral(inside: string, [open = "", close = ""]: string): boolean {
  const [first = "", ...rest] = inside.split(close);
  if (open !== close) return rest.length > 0 && !first.includes(open) && inside.includes(open);
  return rest.slice(0, -1).some((between) => /^[\s,;]/.test(between) && /[\s,;]$/.test(between));
}

/** The URL inside angle brackets or quotes, or undefined if `input` is no such thing. */
function unwrapped(input: string): string | undefined {
  let text = input;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    // The sentence or list around the URL may have left its punctuation.
    const wrapped = text.replace(/[.,;]$/, "");
    const marks = wrapped.charAt(0) + wrapped.slice(-1);
    if (!WRAPPERS.includes(marks)) return undefined;
    const inside = wrapped
      .replace(/^<URL:/i, "<")
      .slice(1, -1)
      .trim();
    if (holdsSeveral(inside, marks) || NEXT_URL.test(inside)) return undefined;
    // A long URL may have been broken across lines.
    const lines = inside.split(/[\n\r]/);
    text = lines.map((line) => line.trim()).join("");
    if (schemeOf(text) !== null || /^\.{0,2}\//.test(text) || startsWithHost(text)) return text;
  }
  return undefined;
}

/** Withdraws the fixes in a span, which would escape what is to be removed, and offers `fix` for the whole of it. */
function offer(report: Report, start: number, end: number, what: string, fix: string): void {
  const inside = [...report.errors, ...report.warnings].filter((found) => found.start >= start && found.end <= end);
  for (const problem of inside) delete problem.fix;
  // Where the standard objects to just this white space, its own problem carries the fix.
  const own = fix === "" ? inside.find((found) => found.start === start && found.end === end) : undefined;
  if (own === undefined) report.warning("surrounding-text", start, end, `${what} not part of the URL`, fix);
  else own.fix = fix;
}

/** Leaves room for two more problems. In a full report the fixes for the ends would never be seen. */
function makeRoom(report: Report): void {
  const kept = report.problems().slice(0, MAX_PROBLEMS - 2);
  report.errors.length = 0;
  report.warnings.length = 0;
  for (const problem of kept) report.add(problem);
}

/** Adds to a standard's problems the fixes that remove white space, angle brackets or quotes from around a URL. */
export function adviseOnSurroundings(input: string, report: Report): void {
  const text = input.trim();
  const url = unwrapped(text);
  if (url === undefined && (text === input || text === "")) return;
  makeRoom(report);
  if (url !== undefined) {
    // One fix removes both marks, since a closing mark that was left alone would pass for data.
    offer(report, 0, input.length, "the brackets or quotes are", url);
    return;
  }
  const end = input.trimEnd().length;
  const start = end - text.length;
  if (start > 0) offer(report, 0, start, "leading white space is", "");
  if (end < input.length) offer(report, end, input.length, "trailing white space is", "");
}
