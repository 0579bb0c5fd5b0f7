import type { ProblemCode } from "../../syntax/core/codes.js";
import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import type { Report } from "../../syntax/core/problem.js";
import { isAscii, nameOf } from "../../syntax/core/text.js";
import { split, startsOf } from "../../syntax/uri/split.js";
import { MISLEADING } from "../display/characters.js";

// The standards speak of the ASCII space themselves, and U+FE0F only colours an emoji.
const MISLEADING_CHARACTER = new RegExp(`(?![ \\uFE0F])[${MISLEADING}]`, "gu");

// Any other warning that starts at a character already says that it should not stand there.
const SAYS_SOMETHING_ELSE = new Set<ProblemCode>([
  "not-nfkc",
  "mixed-script-host",
  "look-alike-host",
  "escape-in-host",
  "file-invalid-Windows-drive-letter-host",
]);

/** Warns of the characters that `display` would not show as they are. */
export function adviseOnDisplay(input: string, report: Report): void {
  if (isAscii(input)) return;
  const written = split(input);
  const starts = startsOf(written);

  for (const { 0: character, index } of input.matchAll(MISLEADING_CHARACTER)) {
    if (report.warnings.length === MAX_PROBLEMS) return;
    if (report.warnings.some(({ code, start }) => start === index && !SAYS_SOMETHING_ELSE.has(code))) continue;
    const isInPath = written.host !== null && index >= starts.path;
    const message = `${isInPath || written.userinfo === null ? nameOf(character) : "this character"} is invisible, or looks like something else`;
    report.warning(
      "misleading-character",
      index,
      index + character.length,
      message,
      isInPath ? encodeURI(character) : undefined,
    );
  }
}
