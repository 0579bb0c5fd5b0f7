/** Where a match of a sticky regex at `start` ends, or `start` if there is none. */
export function matchEnd(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : start;
}

/** The index of `search` in `text[start, end)`, or `end`. */
export function indexBefore(text: string, search: string, start: number, end: number): number {
  const index = text.indexOf(search, start);
  return index < 0 || index > end ? end : index;
}

/** The text on either side of the first `separator`; the second is null when there is no separator. */
export function cut(text: string, separator: string): [before: string, after: string | null] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, null] : [text.slice(0, index), text.slice(index + separator.length)];
}

/** Strips trailing characters in linear time, which a regex such as `/x+$/` does not. */
export function trimEnd(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7F]/.test(text);
}

/** Lowercases A to Z only: `toLowerCase` would also turn the Kelvin sign into `k`. */
export function lowerAscii(text: string): string {
  return isAscii(text) ? text.toLowerCase() : text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
}

/** Names the first character of `text` in a way that is safe to print. */
export function nameOf(text: string): string {
  const codePoint = text.codePointAt(0) ?? 0;
  if (codePoint === 0x20) return "a space";
  if (codePoint > 0x20 && codePoint < 0x7f) return `"${text[0]}"`;
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;
}
