const EIGHTHS = " ▏▎▍▌▋▊▉";
/** The scripts and symbols that terminals draw two cells wide. */
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\u30FC\uFF01-\uFF60]/u;

/** A bar for a share from 0 to 1, padded to its full width. Any share above 0 can be seen. */
export function barOf(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(8 * width * Math.min(1, share))) : 0;
  return ("█".repeat(eighths >> 3) + EIGHTHS[eighths & 7]).trimEnd().padEnd(width);
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += WIDE.test(character) ? 2 : 1;
  return width;
}

function startWithin(characters: readonly string[], width: number): string[] {
  let room = width;
  return characters.filter((character) => {
    room -= widthOf(character);
    return room >= 0;
  });
}

/**
 * A text shortened to at most `width` cells of a terminal. What does not fit is cut from the middle, or from the end.
 */
export function fitted(text: string, width: number, cut: "middle" | "end" = "middle"): string {
  if (text.length <= width && widthOf(text) <= width) return text;
  const room = Math.max(0, width - 1);
  const tailWidth = cut === "end" ? 0 : Math.floor(0.6 * room);
  const head = startWithin([...text.slice(0, 2 * room)], room - tailWidth);
  const tail = startWithin([...text.slice(-2 * room)].reverse(), tailWidth).reverse();
  return `${head.join("")}…${tail.join("")}`;
}
