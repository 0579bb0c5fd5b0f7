import type { ProblemCode } from "../../syntax/core/codes.js";
import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import type { Report } from "../../syntax/core/problem.js";
import { isAscii, nameOf } from "../../syntax/core/text.js";
import { hasPunycodeLabel } from "../../syntax/host/domain.js";
import { split, startsOf } from "../../syntax/uri/split.js";
import type { Uri } from "../../syntax/uri/uri.js";
import { MISLEADING } from "../display/characters.js";
import { labelsOf } from "../display/host.js";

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

/** Warns of what `display` would not show as it is. */
export function adviseOnDisplay({ host }: Uri, input: string, report: Report): void {
  const mayBeInternational = host !== null && (hasPunycodeLabel(host) || /[%\x80-\uFFFF]/.test(host));
  if (!mayBeInternational && isAscii(input)) return;
  const written = split(input);
  const starts = startsOf(written);

  const faults = mayBeInternational ? (labelsOf(host)?.map(({ fault }) => fault) ?? []) : [];
  const [start, end] = written.host ? [starts.host, starts.host + written.host.length] : [0, input.length];
  if (faults.includes("mixed-script-host")) {
    report.warning(
      "mixed-script-host",
      start,
      end,
      "a label of the host mixes scripts, or has characters that names do not use",
    );
  }
  if (faults.includes("look-alike-host"))
    report.warning("look-alike-host", start, end, "a label of the host imitates Latin letters");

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
