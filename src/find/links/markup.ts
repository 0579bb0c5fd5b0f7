import type { Surroundings } from "./termination.js";

// What the Markdown or the quotes around a link say of its end. UTS #58 alone would take a closing mark into the link.

/** How far back on its line a mark may open. */
export const MAX_MARKED_LENGTH = 256;

// Rare enough in a URL that, while one is open, the next must close it.
const PAIRED_MARKS = ["**", "~~", "`", '"'];

/** The marks that are open at `start`, and so end a link that starts there. */
function marksOpenAt(text: string, start: number): string[] {
  const before = text.slice(Math.max(0, start - MAX_MARKED_LENGTH), start);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const open = PAIRED_MARKS.filter((mark) => line.split(mark).length % 2 === 0);
  return line.endsWith("|") ? [...open, "|"] : open;
}

export function surroundingsAt(text: string, start: number): Surroundings {
  // Few links hold a mark, so the line is read only for those that do.
  let marks: string[] | undefined;
  return {
    isClosedAt(index) {
      if (!'*~`"|'.includes(text.charAt(index))) return false;
      marks ??= marksOpenAt(text, start);
      return marks.some((mark) => text.startsWith(mark, index));
    },
    terminator: isMarkdownTarget(text, start) ? ")" : undefined,
  };
}

/** The mark of emphasis just before `start`, or "". These are common within URLs, so only a final one closes. */
export function emphasisAt(text: string, start: number): string {
  const mark = text.charAt(start - 1);
  return "*_~".includes(mark) ? mark : "";
}

/** Whether `start` is the start of the target in `[text](target)`. */
export function isMarkdownTarget(text: string, start: number): boolean {
  return text.endsWith("](", start);
}
