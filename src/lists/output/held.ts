// The line of a row that is held back until all rows are known, since they decide the columns of the output.
// Only urikit reads it (src/node/output/held-table.ts).
// Each field ends with a tab. The first field is the names in JSON, or a lone "[" for the header's names. Each later
// field is a letter for the value's type, and then its text. The same values in JSON take five times as long to read.
import { type Cells, type Typed, textIn, type Value } from "./values.js";

const NULL = "-";
const UNTYPED = "=";
const LETTERS = { string: "s", number: "n", boolean: "b", nested: "j" } as const;
const TYPES = new Map(Object.entries(LETTERS).map(([type, letter]) => [letter as string, type as Typed["type"]]));

/** A text that matches is stored as a JSON string, so that it cannot be mistaken for the end of a field. */
const NEEDS_QUOTES = /^"|[\t\n\r]/;

/** Most rows have the names of the row before. */
let last = { json: "", names: [] as readonly string[] };

/** A row that has the names of the output's `header` does not repeat them. */
export function heldLine({ names, values }: Cells, header: readonly string[] | undefined): string {
  let line = names === header ? "[\t" : `${JSON.stringify(names)}\t`;
  for (const value of values) {
    const letter = value === null ? NULL : typeof value === "string" ? UNTYPED : LETTERS[value.type];
    const text = textIn(value);
    line += `${letter}${NEEDS_QUOTES.test(text) ? JSON.stringify(text) : text}\t`;
  }
  return line;
}

export function readHeldLine(line: string, header: readonly string[]): Cells {
  let start = line.indexOf("\t") + 1;
  const names = start === 2 ? header : namesIn(line.slice(0, start));
  const values: Value[] = [];
  for (let end = line.indexOf("\t", start); end >= 0; start = end + 1, end = line.indexOf("\t", start)) {
    const letter = line.charAt(start);
    const written = line.slice(start + 1, end);
    const text: string = line.charAt(start + 1) === '"' ? JSON.parse(written) : written;
    values.push(
      letter === UNTYPED ? text : letter === NULL ? null : { type: TYPES.get(letter) as Typed["type"], text },
    );
  }
  return { names, values };
}

function namesIn(json: string): readonly string[] {
  if (json !== last.json) last = { json, names: JSON.parse(json) };
  return last.names;
}
