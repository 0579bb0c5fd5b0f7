/** A test for names that match any of the patterns, in which `*` stands for any text. It never backtracks. */
export function matcherOf(patterns: readonly string[]): (name: string) => boolean {
  const globs = patterns.map((pattern) => pattern.split("*"));
  return (name) => globs.some((pieces) => matches(pieces, name));
}

function matches(pieces: readonly string[], name: string): boolean {
  const [first = "", ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined || !name.startsWith(first)) return name === first && last === undefined;
  let index = first.length;
  for (const piece of middle) {
    index = name.indexOf(piece, index);
    if (index < 0) return false;
    index += piece.length;
  }
  return name.slice(index).endsWith(last);
}
