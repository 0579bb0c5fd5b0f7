import { redact } from "../meaning/display/redact.js";
import { visible } from "../meaning/display/visible.js";
import type { Problem } from "../syntax/core/problem.js";
import { paint } from "./terminal.js";

const CONTEXT = 48;
// Roughly the characters that take two columns in a terminal (UAX #11). Regexes have no property for them.
const WIDE =
  /\uFE0F|[\p{Emoji_Presentation}\u1100-\u115F\u2E80-\u303E\u3041-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF01-\uFF60\uFFE0-\uFFE6\u{20000}-\u{3FFFD}]/u;

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    width += WIDE.test(segment) ? 2 : segment.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "") === "" ? 0 : 1;
  }
  return width;
}

/** Two lines: the text around a problem, and a mark under its span. */
export function excerptOf(text: string, { start, end, severity, fix }: Problem): string {
  const markEnd = Math.min(end, start + 2 * CONTEXT);
  const from = Math.max(0, start - CONTEXT);
  const to = markEnd + CONTEXT;
  const before = (from > 0 ? "…" : "") + visible(text.slice(from, start));
  const marked = visible(text.slice(start, markEnd));
  const after = visible(text.slice(markEnd, to)) + (to < text.length ? "…" : "");
  const mark = paint(severity, "^".padEnd(widthOf(marked), "~"));
  const advice =
    fix === undefined || /^\*+$/.test(marked)
      ? ""
      : paint("fix", fix === "" ? " remove" : ` write ${visible(redact(fix).slice(0, to - from))}`);
  return `  ${before}${marked}${after}\n  ${" ".repeat(widthOf(before))}${mark}${advice}`;
}
