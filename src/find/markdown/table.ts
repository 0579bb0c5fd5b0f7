// GFM §4.10.

/** Where the cells of a row lie. An unescaped bar ends one, even within a code span or a link. */
export function* cellsOf(row: string): Generator<[start: number, end: number]> {
  let start = row.startsWith("|") ? 1 : 0;
  for (let bar = row.indexOf("|", start); bar >= 0; bar = row.indexOf("|", bar + 1)) {
    if (row[bar - 1] === "\\") continue;
    yield [start, bar];
    start = bar + 1;
  }
  if (row.slice(start).trim() !== "") yield [start, row.length];
}

/** Whether `row` is a delimiter row with as many cells as `header`. */
export function isDelimiterRow(row: string, header: string): boolean {
  if (!row.includes("|") || /[^-:| \t]/.test(row)) return false;
  const cells = Array.from(cellsOf(row), (cell) => row.slice(...cell).trim());
  return (
    cells.length > 0 && cells.every((cell) => /^:?-+:?$/.test(cell)) && cells.length === [...cellsOf(header)].length
  );
}
