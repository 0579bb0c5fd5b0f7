import type { CharSet } from "../core/char-set.js";
import { MAX_PROBLEMS } from "../core/limits.js";
import type { Report } from "../core/problem.js";
import { matchEnd, nameOf } from "../core/text.js";
import { escapeUnit } from "../percent/escape.js";
import { runOf } from "../percent/runs.js";

/** Whether `input[start, end)`, the component called `name`, has only characters of `set` and escapes. */
export function scanCharacters(
  input: string,
  start: number,
  end: number,
  set: CharSet,
  name: string,
  report?: Report,
): boolean {
  const run = runOf(set);
  let isValid = true;
  for (let index = start; index < end; ) {
    const next = matchEnd(run, input, index);
    if (next > index) {
      index = next;
      continue;
    }
    if (report === undefined || report.errors.length === MAX_PROBLEMS) return false;
    isValid = false;
    index = reportCharacter(input, index, name, report);
  }
  return isValid;
}

/** The limit keeps a long run from being read again for each of its characters. */
const isBlank = (text: string): boolean => text.length <= 256 && text.trim() === "";

/** Reports the character at `start`, and gives the index after it. */
function reportCharacter(input: string, start: number, name: string, report: Report): number {
  const character = String.fromCodePoint(input.codePointAt(start) ?? 0);
  const end = start + character.length;
  // Userinfo may be a password, of which not even one character is shown.
  const notAllowed = `${name === "userinfo" ? "this character" : nameOf(character)} is not allowed in the ${name}`;
  // In a host, or as white space at either end, it is more likely a slip than data to escape.
  const isSlip = name === "host" ? character < "\x80" : isBlank(input.slice(0, end)) || isBlank(input.slice(start));
  const fix = isSlip ? undefined : escapeUnit(character);

  if (character === "%") {
    report.error("invalid-percent-encoding", start, end, '"%" must be followed by two hex digits', fix);
  } else if (!character.isWellFormed()) {
    report.error("lone-surrogate", start, end, "half of a surrogate pair is not a character");
  } else if (/[\u200E\u200F\u202A-\u202E]/.test(character)) {
    report.error("bidi-formatting-character", start, end, notAllowed, fix);
  } else if (/\p{Co}/u.test(character)) {
    report.error("private-use-character", start, end, notAllowed, fix);
  } else {
    report.error("invalid-character", start, end, notAllowed, fix);
  }
  return end;
}
