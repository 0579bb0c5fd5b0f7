import { HEXDIG, PCHAR } from "../core/char-set.js";
import { MAX_PROBLEMS } from "../core/limits.js";
import type { Report } from "../core/problem.js";
import { nameOf } from "../core/text.js";
import { escapeUnit } from "../percent/escape.js";

// URL Standard §4.3: what is neither a URL code point nor a percent-encoded byte.
const NOT_A_URL_UNIT = new RegExp(
  `%(?![${HEXDIG}]{2})|[^${PCHAR}/?%\\xA0-\\u{10FFFD}]|\\p{Noncharacter_Code_Point}`,
  "gu",
);

/** Warns of each code point in `text`, at `offset`, that is not a URL unit. */
export function checkUnits(text: string, offset: number, report: Report, backslashIsSlash = false): void {
  for (const { 0: unit, index } of text.matchAll(NOT_A_URL_UNIT)) {
    if (report.warnings.length === MAX_PROBLEMS) return;
    const start = offset + index;
    if (unit === "\\" && backslashIsSlash) {
      warnOfBackslash(start, report);
      continue;
    }
    const message = unit === "%" ? '"%" must be followed by two hex digits' : `${nameOf(unit)} must be escaped`;
    // Escaping the bar of "C|" would make it a name, where the parser reads a drive.
    const mayBeDrive = unit === "|" && index < 4 && /^[/\\]?[a-z]\|(?:[/\\]|$)/i.test(text);
    report.warning("invalid-URL-unit", start, start + unit.length, message, mayBeDrive ? undefined : escapeUnit(unit));
  }
}

export function warnOfBackslash(index: number, report?: Report): void {
  report?.warning("invalid-reverse-solidus", index, index + 1, '"\\" is read as "/"', "/");
}
